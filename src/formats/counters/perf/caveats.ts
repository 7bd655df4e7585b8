// What the user should know about counts that perf could not take, or only estimate.
import type { RunBuilder } from '../../shared/runBuilder';
import type { Uncounted } from './row';

/** An event that had a counter for less of the time than this is worth a warning on its row. */
const HEAVILY_MULTIPLEXED = 25;
const MOST_NAMES = 8;

const MESSAGES = {
  'not counted': '{n} {row is|rows are} <not counted>, and so missing from the figures, not 0',
  'not supported': '{n} {row is|rows are} <not supported> by the machine, and so missing from the figures, not 0',
  multiplexed:
    `{n} {count is|counts are} scaled up from under ${HEAVILY_MULTIPLEXED}% of the time, and may be far off. ` +
    'Count fewer events at once',
};

export class Caveats {
  /** By subject. */
  private readonly leastRunning: number[] = [];
  private readonly repeats = new Map<number, string>();
  private readonly named = new Map<keyof typeof MESSAGES, { subjects: Set<number>; message: string }>();

  constructor(private readonly out: RunBuilder) {}

  uncounted(subject: number, why: Uncounted, line: number): void {
    this.out.problem(why.replace(' ', '-'), 'loss', this.messageFor(why, subject), line);
    if (why === 'not supported') this.out.subjects[subject].note = 'not supported by the machine';
  }

  multiplexed(subject: number, running: number, line: number): void {
    if (!(running >= this.leastRunning[subject])) this.leastRunning[subject] = running;
    if (running < HEAVILY_MULTIPLEXED) {
      this.out.problem('multiplexed', 'info', this.messageFor('multiplexed', subject), line);
    }
  }

  repeated(subject: number, noise: number | undefined): void {
    const error = noise && !this.repeats.has(subject) ? `, with a standard error of ${noise}%` : '';
    this.repeats.set(subject, `perf’s figure for repeated runs${error} (perf 6.1 prints the last count, not the mean)`);
  }

  finish(): void {
    this.out.subjects.forEach((subject, id) => {
      const running = this.leastRunning[id];
      const estimate = running === undefined ? undefined : `estimate: counted as little as ${running}% of the time`;
      subject.note = [estimate, this.repeats.get(id)].filter(Boolean).join('; ') || subject.note;
    });
  }

  private messageFor(kind: keyof typeof MESSAGES, subject: number): string {
    let entry = this.named.get(kind);
    if (!entry) this.named.set(kind, (entry = { subjects: new Set(), message: '' }));
    if (!entry.subjects.has(subject) && entry.subjects.size <= MOST_NAMES) {
      const names = [...entry.subjects.add(subject)].map((id, i) =>
        i < MOST_NAMES ? this.out.subjects[id].name : 'and more',
      );
      entry.message = `${MESSAGES[kind]}: ${[...new Set(names)].join(', ')}.`;
    }
    return entry.message;
  }
}

export function unreadableRow(out: RunBuilder, line: number, ended: boolean): void {
  if (ended) {
    const message = '{n} {row|rows} of perf stat could not be read, and {is|are} left out of the figures.';
    out.problem('row-unreadable', 'error', message, line);
  } else out.problem('cut-off', 'error', 'The file ends in the middle of a row, which is left out.', line);
}

export const METRIC_ONLY =
  'It holds no counts. Output of `perf stat --metric-only` has none: run perf stat again without that option.';
