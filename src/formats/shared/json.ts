import { UserError } from '../../protocol';
import type { Input } from './input';
import { MAX_JSON_CONTAINERS } from './limits';
import type { RunBuilder } from './runBuilder';

/** Lines are noted in files up to this size, which is also the most that the language server reads. */
export const MAX_EDITOR_CHARS = 2 * 2 ** 20;

/** What is known of a document's objects and arrays. */
export interface JsonNotes {
  lineOf(container: unknown): number | undefined;
  /** Those that the text never closed. */
  cut?: Set<unknown>;
}

/** A value of unknown shape. Asking for what is not there gives undefined, NaN or nothing, and never throws. */
export class Json {
  constructor(
    readonly value: unknown,
    private readonly notes?: JsonNotes,
  ) {}

  /** The member at a path of keys and array indexes. */
  get(...path: (string | number)[]): Json {
    let value = this.value;
    for (const key of path) value = isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;
    return new Json(value, this.notes);
  }

  /** Neither absent nor null. */
  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get string(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  /** NaN for anything but a finite number, which may be in quotes, as tools that convert results write it. */
  get number(): number {
    return finiteNumber(this.value);
  }

  /** The elements of an array, each in its place, with NaN for those that are not finite numbers. */
  numbers(): number[] {
    return Array.isArray(this.value) ? this.value.map(finiteNumber) : [];
  }

  /** The elements of an array, without one in which the file breaks off. */
  items(): Json[] {
    return this.itemsEvenIfCut().filter((item) => !item.cut);
  }

  /** For arrays of containers, where one that breaks off still holds whole entries. */
  itemsEvenIfCut(): Json[] {
    return Array.isArray(this.value) ? this.value.map((item) => new Json(item, this.notes)) : [];
  }

  /** The members of an object. */
  entries(): [key: string, value: Json][] {
    if (!isContainer(this.value) || Array.isArray(this.value)) return [];
    return Object.entries(this.value).map(([key, value]) => [key, new Json(value, this.notes)]);
  }

  /** This object or array breaks off before its end. */
  get cut(): boolean {
    return this.notes?.cut?.has(this.value) ?? false;
  }

  /** The line on which this object or array opens; unknown in a file too big for an editor. */
  get line(): number | undefined {
    return this.notes?.lineOf(this.value);
  }
}

const isContainer = (value: unknown): value is Record<string | number, unknown> =>
  typeof value === 'object' && value !== null;

export function finiteNumber(value: unknown): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : NaN;
}

/**
 * Every top-level object or array of a file: one as a rule, several in JSON Lines or where outputs were appended.
 * Log text, bare NaN and Infinity, and damage are reported to `out`.
 */
export async function readJson(input: Input, out: RunBuilder): Promise<Json[]> {
  const text = await input.text();
  checkContainers(text);
  const isSmall = text.length <= MAX_EDITOR_CHARS;
  const isOneLine = !text.trimEnd().includes('\n');
  // JSON.parse is several times as fast, but tells no lines.
  const whole = isSmall && !isOneLine ? undefined : parseStrictly(text);
  if (whole !== undefined) return [new Json(whole, { lineOf: () => (isOneLine ? 1 : undefined) })];

  const { TolerantParser } = await import('./jsonTolerant');
  return new TolerantParser(text, out, isSmall, parseStrictly)
    .documents()
    .map(([value, notes]) => new Json(value, notes));
}

function checkContainers(text: string): void {
  let count = 0;
  for (const opening of '[{') {
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) {
      if (++count <= MAX_JSON_CONTAINERS) continue;
      throw new UserError(`It holds more than ${MAX_JSON_CONTAINERS / 1e6} million JSON objects and arrays.`);
    }
  }
}

/** Undefined for text that is not valid JSON. */
export function parseStrictly(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
