import {
  type Button,
  type HostCommand,
  type Outcome,
  type Problem,
  type Query,
  type Remedy,
  type Report,
  showsFunctions,
} from '../protocol';
import type { ResultTab } from './resultTab';
import { isEnabled } from './settings';

const REMEDY_LABELS: Record<Remedy, string> = { pickFormat: 'Choose the format…', loadLess: 'Load part of it…' };

/** Adds what only the editor can offer to the engine's answer. */
export function withTabButtons(outcome: Outcome<Report>, query: Query, tab: ResultTab): Outcome<Report> {
  // A remedy stays on offer once it is used, or a wrong choice could not be taken back.
  const remedies = [
    ...new Set<Remedy | false | undefined>([
      outcome.status === 'failed' && outcome.remedy,
      query.inputFormat !== undefined && 'pickFormat',
      query.load !== undefined && 'loadLess',
    ]),
  ].flatMap((remedy) => (remedy ? button(REMEDY_LABELS[remedy], remedy) : []));
  if (outcome.status === 'failed') return { ...outcome, buttons: remedies };
  if (outcome.status !== 'ready') return outcome;
  const report = outcome.value;
  const offered = new Set(report.buttons.map(({ action }) => JSON.stringify(action)));
  const buttons = [
    ...report.buttons,
    ...[...buttonsOf(tab, report), ...remedies].filter(({ action }) => !offered.has(JSON.stringify(action))),
  ];
  return { status: 'ready', value: { ...report, buttons, problems: [...staleness(tab), ...report.problems] } };
}

function buttonsOf({ sides, reloads }: ResultTab, report: Report): Button[] {
  const isSummary = sides.length === 1;
  return [
    isSummary && reloads > 0 && { ...button('Compare with previous', 'compareWithPrevious'), primary: true },
    isSummary ? button('Compare with…', 'compareWith') : button('Add runs…', 'addRuns'),
    report.blocks.some(showsFunctions) &&
      button(`${isEnabled('sourceHints.enabled') ? 'Hide' : 'Show'} source timings`, 'toggleSourceHints'),
  ].filter((each) => each !== false);
}

function staleness({ reloadFailure }: ResultTab): Problem[] {
  if (!reloadFailure) return [];
  const message = `These figures are of an earlier version, since the present one cannot be read. ${reloadFailure}`;
  return [{ code: 'reload-failed', severity: 'loss', message, count: 1, lines: [] }];
}

function button(label: string, command: HostCommand): Button {
  return { label, action: { kind: 'command', command } };
}
