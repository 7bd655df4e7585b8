// perf stat -j: one object per line. In a locale with a decimal comma the lines are not valid JSON.
import { UserError } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { METRIC_ONLY, unreadableRow } from './caveats';
import { Counts } from './counts';
import { eventLabel, type PerfRow, plainNumber, STARTED_ON, uncountedOf } from './row';

const COUNT_KEY = '"counter-value"';
const PLACE_KEYS = ['core', 'cache', 'cluster', 'die', 'socket', 'node', 'thread'];
/** A row spread over more lines than this has lost its end. */
const MOST_LINES_OF_A_ROW = 30;

export const perfStatJson: FileFormat = {
  id: 'perf-stat-json',
  title: 'perf stat -j output',
  sniff: ({ text }) =>
    text.includes(COUNT_KEY) &&
    /"counter-value"\s*:[^{}]{1,200}"(event|unit)"|"event"\s*:[^{}]{1,400}"pcnt-running"/.test(text)
      ? 3
      : 0,

  async read(input, out) {
    const counts = new Counts(out, input.source.size);
    const add = (text: string, line: number, ended: boolean): void => {
      if (!text.includes(COUNT_KEY)) return void (!ended && !text.endsWith('}') && unreadableRow(out, line, ended));
      const fields = parseObject(text);
      if (fields && !fields.event) return;
      const row = fields && rowOf(fields);
      if (row) counts.add(row, line);
      else unreadableRow(out, line, ended);
    };
    // A formatter such as jq spreads each object over several lines.
    let open: { lines: string[]; first: number } | undefined;
    const close = (ended: boolean): void => {
      if (open) add(open.lines.join(' '), open.first, ended);
      open = undefined;
    };
    await input.forEachLine((line, number, ended) => {
      let start = line.indexOf('{');
      if (open) {
        const end = line.indexOf('}');
        if (start < 0 || (end >= 0 && end < start)) open.lines.push(end < 0 ? line : line.slice(0, end + 1));
        if (start >= 0 || end >= 0 || open.lines.length > MOST_LINES_OF_A_ROW) close(ended || end >= 0);
      }
      if (start < 0 && line.includes(STARTED_ON)) counts.startInvocation();
      while (start >= 0) {
        const end = line.indexOf('}', start);
        if (end < 0) return void (open = { lines: [line.slice(start)], first: number });
        add(line.slice(start, end + 1), number, true);
        start = line.indexOf('{', end);
      }
    });
    close(false);
    if (counts.isEmpty) throw new UserError(METRIC_ONLY);
    counts.finish();
  },
};

type Fields = Record<string, unknown>;

function parseObject(text: string): Fields | undefined {
  const valid = /\d,\d|: ?-?(nan|inf)/.test(text)
    ? text.replace(/("\s*:\s*-?\d+),(?=\d)/g, '$1.').replace(/"\s*:\s*-?(nan|inf)\b/g, '":null')
    : text;
  try {
    return JSON.parse(valid) as Fields;
  } catch {
    return undefined;
  }
}

function rowOf(fields: Fields): PerfRow | undefined {
  const printed = fields['counter-value'];
  const value = typeof printed === 'string' && printed[0] === '<' ? uncountedOf(printed) : numberOf(printed);
  const time = numberOf(fields.interval);
  if (typeof fields.event !== 'string' || value === undefined) return undefined;
  const cpu = numberOf(fields.cpu);
  return {
    time: time === undefined ? undefined : Math.round(time * 1e9),
    place: cpu === undefined ? textOf(fields[PLACE_KEYS.find((key) => key in fields) ?? '']) || undefined : `CPU${cpu}`,
    label: eventLabel(fields.event, textOf(fields.unit), textOf(fields.cgroup)),
    value,
    noise: numberOf(fields.variance),
    running: numberOf(fields['pcnt-running']) ?? 100,
  };
}

function numberOf(field: unknown): number | undefined {
  const value = typeof field === 'string' && field.trim() ? plainNumber(field) : field;
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

function textOf(field: unknown): string {
  return typeof field === 'string' ? field : '';
}
