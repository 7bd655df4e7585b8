import { Range } from 'vscode-languageserver';

const MEMBERS_TO_SEARCH = 30;
/** Every result of minified JSON is looked for in the same line. */
const CHARS_TO_SEARCH = 200_000;

/** A text's lines, from 0. A result takes up one line or, in indented JSON, the block that opens on it. */
export class Lines {
  private readonly texts: string[];
  private readonly ends = new Map<number, number>();

  constructor(text: string) {
    this.texts = text.split(/\r\n?|\n/);
  }

  text(line: number): string {
    return this.texts[line] ?? '';
  }

  /** The last line of the result that starts on `line`. */
  endOf(line: number): number {
    let end = this.ends.get(line);
    if (end === undefined) {
      end = line;
      if (this.text(line).trimEnd().endsWith('{')) {
        const indent = this.indentOf(line);
        while (end + 1 < this.texts.length && this.indentOf(++end) > indent);
      }
      this.ends.set(line, end);
    }
    return end;
  }

  /** All of the result that starts on `line`. */
  block(line: number): Range {
    const end = this.endOf(line);
    return Range.create(line, 0, end, this.text(end).length);
  }

  /** What to point at for the result that starts on `line`: in JSON, the place of its name, or else its first member. */
  mark(line: number, name?: string): Range {
    const end = this.endOf(line);
    const text = this.text(line);
    const quoted = name && JSON.stringify(name);
    if (end > line && text.trim().length <= 3) {
      const inside = this.texts.slice(line + 1, Math.min(end, line + MEMBERS_TO_SEARCH));
      const named = quoted ? inside.findIndex((each) => each.includes(quoted)) : 0;
      return this.content(line + 1 + Math.max(0, named));
    }
    const at = quoted && /^[{[]/.test(text) && text.length <= CHARS_TO_SEARCH ? text.indexOf(quoted) : -1;
    return quoted && at >= 0 ? Range.create(line, at + 1, line, at + quoted.length - 1) : this.content(line);
  }

  private content(line: number): Range {
    return Range.create(line, Math.max(0, this.text(line).search(/\S/)), line, this.text(line).trimEnd().length);
  }

  private indentOf(line: number): number {
    const indent = this.text(line).search(/\S/);
    return indent < 0 ? Infinity : indent;
  }
}
