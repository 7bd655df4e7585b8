/** What the user can do about a failure, beyond reading its message. */
export type Remedy = 'pickFormat' | 'loadLess';

/** A failure whose message is written for the user: it names the place, the cause and what to do. Any other is a bug. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}
