import { Byte } from '../../shared/byte';
import { type LineCursor } from '../lineCursor';

/** A name and a pid. */
export const TASK = String.raw`(\S.{0,15}?)-(\d+)`;
const LATENCY_FLAGS = String.raw`[.a-zA-Z][.\w]{3,5}`;
const TASK_COLUMN = new RegExp(String.raw`${TASK} +\||${LATENCY_FLAGS} +\|`, 'y');
/** What `trace-cmd report` puts before the duration: a buffer's name, the task, its group, the CPU, flags and the time. */
const TRACE_CMD_LEAD = new RegExp(
  String.raw`(?:\w+: +)?${TASK} +(?:\([- \d]+\) +)?\[?(\d+)\]?(?: *${LATENCY_FLAGS})? +(\d+)[.,](\d+): +funcgraph_e(?:ntry|xit):`,
  'y',
);
const LONGEST_LEAD = 128;
/** They stand before the durations of slow calls. */
const MARKS = Buffer.from('+!#*@$');
const MICRO_SIGN = Buffer.from('µ');

/** The columns before a line's function. Options turn each of them on or off, so each is known by its shape. */
export class Columns {
  cpu = 0;
  /** −1 when the line does not say. */
  pid = -1;
  taskName = '';
  seconds = -1;
  nanoseconds = 0;
  /** In ns; NaN on a line that opens a call. */
  duration = NaN;

  /** Leaves the cursor after the last bar. False for a line of another kind. */
  read(line: LineCursor): boolean {
    this.cpu = 0;
    this.pid = this.seconds = -1;
    this.duration = NaN;
    for (;;) {
      line.skipSpaces();
      if (line.take(Byte.Bar)) return true;
      const from = line.at;
      const whole = line.number();
      if (whole >= 0) {
        if (line.take(Byte.CloseParen)) {
          this.cpu = whole;
          continue;
        }
        line.skipSpaces();
        if (line.take(Byte.Bar)) {
          this.seconds = whole;
          this.nanoseconds = line.billionths;
          continue;
        }
        if (takeMicroseconds(line)) {
          const duration = whole * 1000 + Math.round(line.billionths / 1e6);
          if (isBeforeCpu(line)) continue;
          this.duration = duration;
          return true;
        }
      }
      line.at = from;
      if (line.bytes[from + 1] === Byte.Space && MARKS.includes(line.next)) line.at++;
      else if (!this.readTask(line)) return false;
    }
  }

  private readTask(line: LineCursor): boolean {
    // As Latin-1, a place in the text is a place in the bytes.
    const text = line.bytes.toString('latin1', line.at, Math.min(line.end, line.at + LONGEST_LEAD));
    const pattern = text.includes(' funcgraph_') ? TRACE_CMD_LEAD : TASK_COLUMN;
    pattern.lastIndex = 0;
    const match = pattern.exec(text);
    if (!match) return false;
    line.at += match[0].length;
    if (match[2] !== undefined) [this.taskName, this.pid] = [match[1], Number(match[2])];
    if (pattern === TRACE_CMD_LEAD) {
      this.cpu = Number(match[3]);
      this.seconds = Number(match[4]);
      this.nanoseconds = Number(match[5].padEnd(9, '0').slice(0, 9));
    }
    return true;
  }
}

function takeMicroseconds(line: LineCursor): boolean {
  if (!line.take(Byte.U) && !MICRO_SIGN.every((byte) => line.take(byte))) return false;
  return line.take(Byte.S) && line.skipSpaces() > 0 && line.take(Byte.Bar);
}

/** The relative time looks like a duration, but the CPU comes after it. */
function isBeforeCpu(line: LineCursor): boolean {
  if (line.decimals > 0) return false;
  const { at } = line;
  line.skipSpaces();
  const isBefore = line.number() >= 0;
  line.at = at;
  return isBefore;
}
