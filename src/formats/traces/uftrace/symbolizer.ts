import { type Files, linesOf } from './files';
import { type FunctionSymbol, type Module, rangeAt, readSymbols } from './symbolTable';
import type { Session } from './tasks';

interface Mapping extends Module {
  start: number;
  end: number;
}

/** The functions of a traced Python program are numbered from 1, as if this module were at address 0. */
const PYTHON: Module = { path: 'python.fake' };

/** Finds the function at an address. A recording has symbols for every system library, so they are read on demand. */
export class Symbolizer {
  private readonly mappings = new Map<Session, Mapping[]>();
  private readonly symbols = new Map<string, FunctionSymbol[]>();

  constructor(
    private readonly files: Files,
    private readonly symbolsAreRelative: boolean,
  ) {}

  /** `openedCount` of the session's libraries have been opened by then. */
  async symbolAt(address: number, session: Session, openedCount: number): Promise<FunctionSymbol | undefined> {
    const mapping = rangeAt(await this.mappingsOf(session), address);
    let symbol;
    if (mapping && !this.symbolsAreRelative) symbol = await this.find(mapping, address);
    if (mapping) symbol ??= await this.find(mapping, address - mapping.start);
    // A library may take the place of one that was closed.
    for (let i = openedCount - 1; i >= 0 && !symbol; i--) {
      const library = session.opened[i];
      if (address >= library.base) symbol = await this.find(library, address - library.base);
    }
    return symbol ?? (mapping ? undefined : this.find(PYTHON, address));
  }

  private async find(module: Module, offset: number): Promise<FunctionSymbol | undefined> {
    let symbols = this.symbols.get(module.path);
    if (!symbols) this.symbols.set(module.path, (symbols = await readSymbols(this.files, module)));
    return rangeAt(symbols, offset);
  }

  private async mappingsOf(session: Session): Promise<Mapping[]> {
    let mappings = this.mappings.get(session);
    if (!mappings) {
      mappings = parseMap(await linesOf(this.files.get(`sid-${session.id}.map`)));
      this.mappings.set(session, mappings);
    }
    return mappings;
  }
}

/** Lines as in /proc/PID/maps. Neighbouring lines of one file are one module. */
function parseMap(lines: string[]): Mapping[] {
  const mappings: Mapping[] = [];
  for (const line of lines) {
    const [, start, end, rest] = /^([\da-f]+)-([\da-f]+)(?: +\S+){4} +([^[\s].*)/.exec(line) ?? [];
    if (!rest) continue;
    const [path, buildId] = rest.split(' build-id:');
    const previous = mappings.at(-1);
    if (previous?.path === path) previous.end = parseInt(end, 16);
    else mappings.push({ start: parseInt(start, 16), end: parseInt(end, 16), path, buildId });
  }
  return mappings.sort((a, b) => a.start - b.start);
}
