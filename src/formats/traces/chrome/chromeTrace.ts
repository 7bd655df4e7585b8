// Chrome Trace Event JSON, from any producer. It is scanned as bytes: JSON.parse is several times slower, stops at
// 512 MB, and rounds epoch timestamps to 250 ns.
import { UserError } from '../../../protocol';
import { Byte } from '../../shared/byte';
import { ByteWindow } from '../../shared/byteWindow';
import type { FileFormat } from '../../shared/format';
import type { Input } from '../../shared/input';
import type { RunBuilder } from '../../shared/runBuilder';
import { Container } from './container';
import { Phases } from './phases';
import { TraceEvent } from './traceEvent';

const FEWEST_BYTES_PER_CALL = 64;
const KEYS_BEFORE_EVENTS =
  /"(deviceProperties|displayTimeUnit|systemTraceEvents|viztracer_metadata|enhancedTraceVersion)"\s*:|"source"\s*:\s*"DevTools"/;

export const chromeTrace: FileFormat = {
  id: 'chrome-trace',
  title: 'Chrome trace',

  sniff({ text, complete }) {
    if (!/^[ \t]*[[{]/m.test(text)) return 0;
    if (/"traceEvents"\s*:\s*\[/.test(text)) return 3;
    if (/"ph"\s*:\s*"[A-Za-z]"/.test(text) && /"(ts|pid)"\s*:/.test(text)) return 3;
    // The events may follow more metadata than the head holds.
    return !complete && KEYS_BEFORE_EVENTS.test(text) ? 2 : 0;
  },

  async read(input, out, options) {
    const event = new TraceEvent(new ByteWindow(Byte.Quote));
    const phases = new Phases(event, out, options, input.source.size / FEWEST_BYTES_PER_CALL);
    const container = new Container(event, phases);
    await event.window.feed(input.utf8(), (isLast) => container.scan(isLast));
    if (!container.foundEvents) throw new UserError('It has no array of trace events.', 'pickFormat');
    phases.finish();
    await reportDamage(container, input, out);
    if (container.hasSystemEvents) {
      out.problem('system-events', 'loss', 'The kernel events under "systemTraceEvents" are not read.');
    }
    if (event.clock.hasSecondClock) {
      const message = 'Some timestamps lie over 104 days from the others. They are taken to be on a second clock.';
      out.problem('second-clock', 'info', message);
    }
  },
};

async function reportDamage(container: Container, input: Input, out: RunBuilder): Promise<void> {
  const { damagedAt, damageCount, gaveUpAt, isCutOff } = container;
  if (isCutOff) out.problem('cut-off', 'error', 'The file is cut off. The events before that point are shown.');
  if (damageCount === 0) return;
  const message =
    `The JSON is damaged in {n} {place|places}, first at byte ${damagedAt[0]}. The events there are left out` +
    (gaveUpAt === undefined ? '.' : `, and so is everything after byte ${gaveUpAt}.`);
  for (const line of await linesAt(damagedAt, input)) out.problem('damaged', 'error', message, line);
  out.problem('damaged', 'error', message, undefined, damageCount - damagedAt.length);
}

/** Counting lines on a second reading spares whole files the cost. `offsets` ascend. */
async function linesAt(offsets: number[], input: Input): Promise<number[]> {
  const lines: number[] = [];
  let line = 1;
  let position = 0;
  for await (const chunk of input.utf8()) {
    for (let at = 0; at < chunk.length; at++, position++) {
      if (position === offsets[lines.length] && lines.push(line) === offsets.length) return lines;
      if (chunk[at] === Byte.Newline) line++;
    }
  }
  return lines;
}
