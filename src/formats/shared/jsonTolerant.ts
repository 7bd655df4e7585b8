// JSON as benchmark programs leave it: amid log text, with bare NaN, or broken off. jsonc-parser's own tree builder
// recurses on depth and keeps half-written numbers, so only its scanner is used.
import { createScanner, type JSONScanner } from 'jsonc-parser';
import { UserError } from '../../protocol';
import type { JsonNotes } from './json';
import { MAX_JSON_DEPTH } from './limits';
import type { RunBuilder } from './runBuilder';

type Container = unknown[] | Record<string, unknown>;

/** `{"` or `[{`, and so not the `[INFO]` or `[3/7]` of a log. */
const DOCUMENT_START = /(?:\[\s*)?\{\s*"/g;
const NOT_FINITE = /[-+]?(?:nan|inf(?:inity)?)\b/iy;
const LITERALS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export class TolerantParser {
  private readonly lines = new Map<unknown, number>();
  private readonly cut = new Set<unknown>();
  private readonly scanner: JSONScanner;
  private line = 1;
  private lineEnd: number;

  constructor(
    private readonly text: string,
    private readonly out: RunBuilder,
    private readonly notesLines: boolean,
    private readonly parseStrictly: (text: string) => unknown,
  ) {
    this.scanner = createScanner(text, true);
    this.lineEnd = this.endOfLine(0);
  }

  documents(): [value: unknown, JsonNotes][] {
    const documents: [unknown, JsonNotes][] = [];
    const notes: JsonNotes = { lineOf: (container) => this.lines.get(container), cut: this.cut };
    for (let at = 0, triedLine = 0; ; at = this.scanner.getPosition()) {
      DOCUMENT_START.lastIndex = at;
      const start = DOCUMENT_START.exec(this.text)?.index ?? this.text.length;
      const stray = this.text.slice(at, start).search(/[^\s,]/);
      if (stray >= 0)
        this.out.problem('json-other-text', 'info', 'Text around the JSON is ignored.', this.lineAt(at + stray));
      if (start === this.text.length) return documents;

      // JSON Lines are read at the speed of JSON.parse.
      const line = this.lineAt(start);
      const wholeLine = triedLine < line ? this.parseStrictly(this.text.slice(start, this.lineEnd)) : undefined;
      triedLine = line;
      this.scanner.setPosition(wholeLine ? this.lineEnd : start);
      documents.push(wholeLine ? [wholeLine, { lineOf: () => line }] : [this.document(), notes]);
    }
  }

  private document(): unknown {
    const { scanner, text } = this;
    const firstLine = this.line;
    const root: unknown[] = [];
    const open: Container[] = [root];
    let expects: 'key' | 'colon' | 'value' | 'comma' = 'value';
    let key = '';
    // A scalar is stored only once a comma or bracket shows that all of it was written.
    let scalar: unknown;

    do {
      scanner.scan();
      const at = scanner.getTokenOffset();
      if (at >= text.length) break;
      const char = text[at];
      const parent = open[open.length - 1];
      const inArray = Array.isArray(parent);
      const closes = char === (inArray ? ']' : '}');

      if (expects === 'comma' ? closes || char === ',' : closes && expects === (inArray ? 'value' : 'key')) {
        if (scalar !== undefined) store(parent, key, scalar);
        scalar = undefined;
        if (closes) open.pop();
        expects = closes ? 'comma' : inArray ? 'value' : 'key';
      } else if (expects === 'key' && char === '"' && !scanner.getTokenError()) {
        key = scanner.getTokenValue();
        expects = 'colon';
      } else if (expects === 'colon' && char === ':') {
        expects = 'value';
      } else if (expects === 'value' && (char === '{' || char === '[')) {
        const child: Container = char === '[' ? [] : Object.create(null);
        store(parent, key, child);
        if (open.push(child) > MAX_JSON_DEPTH) {
          throw new UserError(
            `Line ${this.lineAt(at)}: the JSON nests more than ${MAX_JSON_DEPTH / 1e6} million levels deep.`,
          );
        }
        if (this.notesLines) this.lines.set(child, this.lineAt(at));
        expects = char === '[' ? 'value' : 'key';
      } else if (expects === 'value' && (scalar = this.scalarAt(at)) !== undefined) {
        expects = 'comma';
      } else if (char === '{' && text[at - 1] === '\n') {
        scanner.setPosition(at);
        break;
      } else {
        const line = this.lineAt(at);
        scanner.setPosition(this.lineEnd);
        if (line === firstLine || this.lineEnd === text.length) break;
        const message = '{n} {line is|lines are} not valid JSON, and what could not be read there is left out.';
        this.out.problem('json-invalid', 'error', message, line);
        // Log text between two entries leaves the comma still to come; a broken member takes its comma with it.
        if (scalar === undefined && expects === 'comma' && !text.slice(at, this.lineEnd).trimEnd().endsWith(','))
          continue;
        scalar = undefined;
        expects = inArray ? 'value' : 'key';
      }
    } while (open.length > 1);

    if (open.length > 1) {
      for (const container of open) this.cut.add(container);
      const message =
        'The JSON breaks off or is damaged. Its whole entries up to there are read, and the rest is lost.';
      this.out.problem(
        'json-cut-off',
        'error',
        message,
        this.lineAt(Math.min(scanner.getTokenOffset(), text.length - 1)),
      );
    }
    return root[0];
  }

  /** Undefined when the token is no value. */
  private scalarAt(at: number): unknown {
    const { scanner, text } = this;
    NOT_FINITE.lastIndex = at;
    if (NOT_FINITE.test(text)) {
      scanner.setPosition(NOT_FINITE.lastIndex);
      this.out.problem(
        'json-not-finite',
        'info',
        '{n} {value is|values are} NaN or infinite, and left out.',
        this.lineAt(at),
      );
      return null;
    }
    if (scanner.getTokenError()) return undefined;
    if (text[at] === '"') return scanner.getTokenValue();
    const word = text.slice(at, scanner.getPosition());
    return /^-?\d/.test(word) ? Number(word) : LITERALS.get(word);
  }

  /** Offsets are asked for in rising order, so each line end is looked for once. */
  private lineAt(offset: number): number {
    for (; offset > this.lineEnd; this.line++) this.lineEnd = this.endOfLine(this.lineEnd + 1);
    return this.line;
  }

  private endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }
}

function store(parent: Container, key: string, value: unknown): void {
  if (Array.isArray(parent)) parent.push(value);
  else parent[key] = value;
}
