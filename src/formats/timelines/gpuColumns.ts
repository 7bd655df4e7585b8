// The columns of rocprof's and Nsight Systems' tables. Their order, presence and units change between versions.
import { nanosecondsIn } from '../../protocol';

export interface TimeColumn {
  index: number;
  nanoseconds: number;
}

/** A row for each kernel, copy or call. Columns are −1 where absent. */
export interface TraceColumns {
  kind: 'trace';
  name: number;
  start: TimeColumn;
  /** The duration, or else the end. */
  length: TimeColumn;
  lengthIsEnd: boolean;
  device: number;
  queue: number;
  thread: number;
  /** Set where a kernel has a row for each of its counters. */
  dispatch: number;
}

/** A row for each name. */
export interface SummaryColumns {
  kind: 'summary';
  name: number;
  count: number;
  figures: Partial<Record<keyof typeof FIGURES, TimeColumn>>;
}

const NAMES = ['kernelname', 'name', 'function', 'range', 'direction', 'operation'];
/** They tell a GPU tool's trace from any other table of times. */
const TRACE_MARKS = ['corrid', 'correlationid', 'kernelname', 'strm', 'rangeid', 'rangestack'];
const FIGURES = {
  sum: 'totaltime|totalduration',
  mean: 'avg|average',
  p50: 'med|median',
  min: 'min|minimum',
  max: 'max|maximum',
  stddev: 'stddev',
};

/** `keys` are those of a header, from `columnKey`. */
export function gpuColumns(keys: string[]): TraceColumns | SummaryColumns | undefined {
  const column = (...names: string[]): number => names.map((name) => keys.indexOf(name)).find((i) => i >= 0) ?? -1;
  const name = column(...NAMES);
  if (name < 0) return undefined;

  const start = timeColumn(keys, 'starttimestamp', 1) ?? timeColumn(keys, 'start|begin|kernelstart');
  const duration = timeColumn(keys, 'duration|kerneldur');
  const length = duration ?? timeColumn(keys, 'endtimestamp', 1) ?? timeColumn(keys, 'end');
  if (start && length && column(...TRACE_MARKS) >= 0) {
    return {
      kind: 'trace',
      name,
      start,
      length,
      lengthIsEnd: !duration,
      device: column('device', 'devid', 'agentid', 'gpuid'),
      queue: column('strm', 'queueid', 'streamid'),
      thread: column('threadid', 'tid'),
      dispatch: keys.includes('countername') ? column('dispatchid') : -1,
    };
  }

  const sum = timeColumn(keys, FIGURES.sum);
  const count = column('calls', 'numcalls', 'instances', 'count', 'operations');
  if (!sum || count < 0 || column('time%', 'percentage') < 0) return undefined;
  // Some versions state the unit only for the total.
  const figures = Object.entries(FIGURES).map(([figure, names]) => [figure, timeColumn(keys, names, sum.nanoseconds)]);
  return { kind: 'summary', name, count, figures: Object.fromEntries(figures.filter(([, found]) => found)) };
}

/** The first column that has one of `names` and then a unit of time, which may be missing if there is a usual one. */
function timeColumn(keys: string[], names: string, usualNanoseconds?: number): TimeColumn | undefined {
  for (const name of names.split('|')) {
    for (const [index, key] of keys.entries()) {
      if (!key.startsWith(name)) continue;
      const nanoseconds = key === name ? usualNanoseconds : nanosecondsIn(key.slice(name.length));
      if (nanoseconds) return { index, nanoseconds };
    }
  }
  return undefined;
}
