import { Range } from 'vscode-languageserver';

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

  /** What to point at for the result that starts on `line`: in a block, the line with its name, or else the first. */
  mark(line: number, name?: string): Range {
    const end = this.endOf(line);
    let marked = line;
    if (end > line && this.text(line).trim().length <= 3) {
      const quoted = name && JSON.stringify(name);
      const inside = this.texts.slice(line + 1, Math.min(end, line + 30));
      marked +=
        1 +
        (quoted
          ? Math.max(
              0,
              inside.findIndex((text) => text.includes(quoted)),
            )
          : 0);
    }
    return Range.create(
      marked,
      Math.max(0, this.text(marked).search(/\S/)),
      marked,
      this.text(marked).trimEnd().length,
    );
  }

  private indentOf(line: number): number {
    const indent = this.text(line).search(/\S/);
    return indent < 0 ? Infinity : indent;
  }
}
