import type { Position } from '../../../protocol';
import { baseName, type Files, linesOf } from './files';

/** A function of an executable or library, at offsets from the module's start. */
export interface FunctionSymbol {
  start: number;
  end: number;
  /** As the linker knows it. */
  name: string;
  /** A PLT entry, through which a library's function is called. */
  isStub: boolean;
  module: string;
  debug?: DebugInfo;
}

/** What uftrace took from DWARF, when it recorded with `--srcline` or with arguments. */
export interface DebugInfo {
  code?: Position;
  arguments?: string;
  returns?: string;
}

export interface Module {
  path: string;
  buildId?: string;
}

/** A module's functions in order of address, from its .sym and .dbg files. */
export async function readSymbols(files: Files, module: Module): Promise<FunctionSymbol[]> {
  const debug = parseDebugInfo(await moduleLines(files, module, 'dbg'));
  const name = baseName(module.path);
  const entries: (FunctionSymbol & { isCode: boolean })[] = [];
  for (const line of await moduleLines(files, module, 'sym')) {
    const [, address, size, type, symbol] = /^([\da-f]+) (?:([\da-f]{2,}) )?(\S) ([^\t]+)/.exec(line) ?? [];
    if (!address) continue;
    const start = parseInt(address, 16);
    const end = start + (parseInt(size, 16) || Infinity);
    const isCode = !'?Ddv'.includes(type);
    entries.push({ start, end, name: symbol, isStub: type === 'P', module: name, debug: debug.get(start), isCode });
  }
  entries.sort((a, b) => a.start - b.start);
  // Before version 0.14 a symbol has no size, and ends where the next entry of any type starts.
  for (let i = entries.length - 2, next = Infinity; i >= 0; i--) {
    if (entries[i + 1].start > entries[i].start) next = entries[i + 1].start;
    if (entries[i].end === Infinity) entries[i].end = next;
  }
  // Of several names for one address, the first counts.
  return entries.filter(({ isCode }) => isCode).filter(({ start }, i, code) => start !== code[i - 1]?.start);
}

/** The last of some ranges, in order of their starts, that starts at or before `address`, if it reaches that far. */
export function rangeAt<T extends { start: number; end: number }>(ranges: T[], address: number): T | undefined {
  let low = 0;
  for (let high = ranges.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (ranges[middle].start <= address) low = middle + 1;
    else high = middle;
  }
  return low > 0 && address < ranges[low - 1].end ? ranges[low - 1] : undefined;
}

/** Where modules share a base name, the files of all but the first have a suffix, and the header tells whose they are. */
async function moduleLines(files: Files, { path, buildId }: Module, extension: string): Promise<string[]> {
  const name = baseName(path);
  const rivals = [...files].filter(
    ([file]) => file.startsWith(name) && new RegExp(`^-[\\da-f]{4}\\.${extension}$`).test(file.slice(name.length)),
  );
  for (const [, file] of rivals) {
    const lines = await linesOf(file);
    const header = lines.slice(0, 4);
    if (header.includes(`# path name: ${path}`) || header.includes(`# build-id: ${buildId}`)) return lines;
  }
  return linesOf(files.get(`${name}.${extension}`));
}

function parseDebugInfo(lines: string[]): Map<number, DebugInfo> {
  const byOffset = new Map<number, DebugInfo>();
  let info: DebugInfo = {};
  for (const line of lines) {
    const value = line.slice('F: '.length);
    if (line.startsWith('F: ')) byOffset.set(parseInt(value, 16), (info = {}));
    else if (line.startsWith('A: @')) info.arguments = value.slice(1);
    else if (line.startsWith('R: @')) info.returns = value.slice(1);
    else if (line.startsWith('L: ')) {
      const [, number, file] = /^(\d+) (.+)/.exec(value) ?? [];
      if (file) info.code = { file, line: Number(number) };
    }
  }
  return byOffset;
}
