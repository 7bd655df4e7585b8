import { Interner } from '../shared/interner';
import type { RunBuilder } from '../shared/runBuilder';
import { skipSpaces } from './perfHeader';

export const NO_FRAME = -1;

const UNKNOWN = '[unknown]';
const isHex = (byte: number): boolean => (byte >= 48 && byte <= 57) || (byte >= 97 && byte <= 102);

/** Turns `address symbol[+0xoffset] (binary)` into a subject. Each distinct text is taken apart only once. */
export class PerfFrames {
  /** Frames end with their binary, so one that does not is cut short. */
  namesBinaries = false;
  private readonly texts = new Interner();
  private readonly subjects: number[] = [];

  constructor(private readonly out: RunBuilder) {}

  subjectOf(bytes: Uint8Array, view: DataView, start: number, end: number): number {
    const address = skipSpaces(bytes, start, end);
    let at = address;
    while (at < end && isHex(bytes[at])) at++;
    if (at === address || (at < end && bytes[at] > 32)) return NO_FRAME;
    const id = this.texts.id(view, skipSpaces(bytes, at, end), end);
    if (id === this.subjects.length) this.subjects.push(this.newSubject(this.texts.text(id)));
    return this.subjects[id];
  }

  unknown(): number {
    return this.out.subject(UNKNOWN);
  }

  /** Takes the indented `file:line` that `-F +srcline` prints below a frame. False for any other text. */
  locate(subject: number, text: string): boolean {
    const [whole, file, line] = /^ +(\S.*?)(?::(\d+|\?)|\[[\da-f]+\])(?: \([\w ]+\))*$/.exec(text.slice(0, 500)) ?? [];
    if (subject !== NO_FRAME && Number(line) > 0 && file !== '??') {
      const located = this.out.subjects[subject];
      // The earliest sampled line is the nearest to the definition.
      if (!located.code || (located.code.file === file && Number(line) < located.code.line))
        located.code = { file, line: Number(line) };
    }
    return whole !== undefined;
  }

  private newSubject(text: string): number {
    const opening = binaryOpening(text);
    this.namesBinaries ||= opening < text.length;
    const binary = text.slice(opening + 1, -1).replace(/ \(deleted\)$/, '');
    const name = text
      .slice(0, opening)
      .trimEnd()
      .replace(/\+0x[\da-f]+$/, '');
    // The map file of a JIT compiler is named after the process, which differs in every run.
    const category = binary.slice(binary.lastIndexOf('/') + 1).replace(/^perf-\d+\.map$/, 'JIT code');
    return this.out.subject(name || UNKNOWN, '', { category: category || undefined });
  }
}

/** Where the parentheses around the binary open, or the text's length. A C++ signature has no space before its own. */
function binaryOpening(text: string): number {
  let depth = 0;
  for (let at = text.length - 1; at >= 0 && text.endsWith(')'); at--) {
    if (text[at] === ')') depth++;
    else if (text[at] === '(' && --depth === 0) return at === 0 || text[at - 1] === ' ' ? at : text.length;
  }
  return text.length;
}
