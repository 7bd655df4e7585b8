import * as vscode from 'vscode';
import { type Outcome, UserError } from '../protocol';
import { withoutControls } from '../report/plainText';

/** Notifications, prompts and progress titles turn `[a](command:b)` into a link, which a name from an input must not be. */
export function inertText(text: string): string {
  return withoutControls(text).replaceAll('](', ']\u200b(');
}

/** Quick picks turn `$(name)` into an icon. */
export function pickText(text: string): string {
  return withoutControls(text).replaceAll('$(', '$\u200b(');
}

export function showFailure(error: unknown): void {
  const { message } = error as Error;
  void vscode.window.showErrorMessage(inertText(error instanceof UserError ? message : `Tracestat failed: ${message}`));
}

/** The answer, or undefined when it is no longer wanted. A failure is thrown, for `showFailure`. */
export function answerOf<T>(outcome: Outcome<T>): T | undefined {
  if (outcome.status === 'failed') throw new UserError(outcome.message);
  return outcome.status === 'ready' ? outcome.value : undefined;
}
