import { valueText } from '../../shared/jsonBytes';
import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import { forEachArgument } from './eventArguments';
import type { TraceEvent } from './traceEvent';

/** Counter events: one series for each key of `args`, in each process. */
export class CounterTracks {
  readonly table: RowTable;
  /** By name, the subject in each process. */
  private readonly subjects = new Map<string, Map<number, number>>();

  constructor(
    private readonly event: TraceEvent,
    private readonly out: RunBuilder,
  ) {
    this.table = out.rows({ grain: 'interval', metric: { metric: 'value', unit: '' }, columns: ['at'] });
  }

  take(name: string): void {
    const { event, table } = this;
    forEachArgument(event.window, event.args, (key, start, end) => {
      const text = valueText(event.window, start, end).trim();
      if (text === '' || !Number.isFinite(Number(text))) return;
      const row = table.add(this.subjectOf(`${name} ${key}`), Number(text));
      table.at[row] = event.time();
    });
  }

  /** Where several processes have a counter, each one's name tells them apart. */
  nameProcesses(nameOf: (pid: number) => string): void {
    for (const byProcess of this.subjects.values()) {
      const seen = new Map<string, number>();
      for (const [pid, subject] of byProcess) {
        const name = nameOf(pid);
        const ordinal = (seen.get(name) ?? 0) + 1;
        seen.set(name, ordinal);
        this.out.subjects[subject].param = byProcess.size === 1 ? '' : ordinal === 1 ? name : `${name} #${ordinal}`;
      }
    }
  }

  private subjectOf(name: string): number {
    const { pid } = this.event;
    let byProcess = this.subjects.get(name);
    if (!byProcess) this.subjects.set(name, (byProcess = new Map()));
    let subject = byProcess.get(pid);
    if (subject === undefined) byProcess.set(pid, (subject = this.out.subject(name, `process ${pid}`)));
    return subject;
  }
}
