import { Byte } from '../shared/byte';

/** A command's name has at most 16 characters, so the time stands near the start of the line. */
const FURTHEST_TIME = 120;

const isDigit = (byte: number): boolean => byte >= 48 && byte <= 57;

export function skipSpaces(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] <= Byte.Space) at++;
  return at;
}

/** The fields of `comm pid[/tid] [cpu] time: [period] event: rest`, for the line that was parsed last. */
export class PerfHeader {
  /** The command and its ids. */
  threadStart = 0;
  threadEnd = 0;
  isTimed = false;
  /** In ns since the second of the first sample, so that no digit is lost. */
  time = 0;
  /** −1 when it is not printed. */
  period = -1;
  eventStart = 0;
  eventEnd = 0;
  restStart = 0;
  private firstSecond = NaN;

  /** False for a line that is no header. */
  parse(bytes: Buffer, start: number, end: number): boolean {
    this.threadStart = skipSpaces(bytes, start, end);
    const last = Math.min(end, this.threadStart + FURTHEST_TIME);
    for (let colon = this.threadStart; colon < last; colon++) {
      if (bytes[colon] !== Byte.Colon || !this.parseTime(bytes, colon)) continue;
      this.parseEvent(bytes, colon + 1, end);
      return true;
    }
    return !this.isTimed && this.parseUntimed(bytes, start, end);
  }

  private parseTime(bytes: Buffer, colon: number): boolean {
    const { threadStart } = this;
    let point = colon - 1;
    while (point > threadStart && isDigit(bytes[point])) point--;
    if (bytes[point] !== Byte.Point || point === colon - 1) return false;
    let first = point;
    while (first > threadStart && isDigit(bytes[first - 1])) first--;
    if (first === point || first === threadStart || bytes[first - 1] > Byte.Space) return false;

    const second = integerAt(bytes, first, point);
    if (Number.isNaN(this.firstSecond)) this.firstSecond = second;
    let fraction = integerAt(bytes, point + 1, colon);
    for (let digits = colon - point - 1; digits < 9; digits++) fraction *= 10;
    this.time = (second - this.firstSecond) * 1e9 + fraction;
    this.isTimed = true;
    this.endThreadBefore(bytes, first);
    return true;
  }

  /** `-F` can leave the time out. */
  private parseUntimed(bytes: Buffer, start: number, end: number): boolean {
    const text = bytes.toString('latin1', start, Math.min(end, start + 200));
    const thread = /^ *\S.{0,40}? -?\d+(?:\/-?\d+)?(?: +\[-?\d+\])?(?= +(?:\d+ +)?\S+:(?: |$))/.exec(text)?.[0];
    if (!thread) return false;
    this.endThreadBefore(bytes, start + thread.length);
    this.parseEvent(bytes, start + thread.length, end);
    return true;
  }

  /** A thread is one lane on whichever CPU it runs. */
  private endThreadBefore(bytes: Buffer, end: number): void {
    const { threadStart } = this;
    while (bytes[end - 1] <= Byte.Space) end--;
    if (bytes[end - 1] === Byte.CloseBracket) {
      let bracket = end - 1;
      while (bracket > threadStart && bytes[bracket] !== Byte.OpenBracket) bracket--;
      if (bracket > threadStart) end = bracket;
      while (bytes[end - 1] <= Byte.Space) end--;
    }
    this.threadEnd = end;
  }

  private parseEvent(bytes: Buffer, from: number, end: number): void {
    let word = skipSpaces(bytes, from, end);
    let at = word;
    while (at < end && isDigit(bytes[at])) at++;
    this.period = -1;
    const afterDigits = at;
    if (at > word && (at === end || bytes[at] <= Byte.Space)) at = skipSpaces(bytes, at, end);
    const next = at;
    while (at < end && bytes[at] > Byte.Space) at++;
    const hasEvent = at > next && bytes[at - 1] === Byte.Colon;
    // Digits are the period, unless a symbol follows them: then they were an address.
    if (afterDigits > word && (afterDigits === end || (next > afterDigits && (hasEvent || next > afterDigits + 1)))) {
      this.period = integerAt(bytes, word, afterDigits);
      word = next;
    }
    this.eventStart = word;
    this.eventEnd = hasEvent ? at - 1 : word;
    this.restStart = hasEvent ? at : word;
  }
}

function integerAt(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 10 + (bytes[at] - 48);
  return value;
}
