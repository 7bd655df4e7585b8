// Works out which values uftrace recorded for a function, from the -A, -R and -a options that it was given.
import type { Info } from './info';
import { type Field, parseField } from './payload';
import { simpleName } from './simpleName';
import type { FunctionSymbol } from './symbolTable';

interface Rule {
  pattern: string | RegExp;
  /** Specs, and perhaps the name of the one module to which they apply. Without specs: the automatic ones. */
  parts: string[];
}

/** The specs of one side of a call: its arguments or its return value. */
export class ArgumentSpecs {
  private constructor(
    private readonly info: Info,
    private readonly side: 'arguments' | 'returns',
    private readonly rules: Rule[],
    private readonly wellKnown: Map<string, string>,
  ) {}

  static async read(info: Info, side: 'arguments' | 'returns'): Promise<ArgumentSpecs> {
    const entries = (key: string): string[][] =>
      (info.fields.get(key)?.split(';') ?? []).filter(Boolean).map((entry) => entry.split('@'));
    const prefix = side === 'arguments' ? 'arg' : 'ret';
    // Old recordings list return values among the arguments.
    const misplaced = side === 'returns' ? entries('argspec').filter(([, specs]) => specs?.includes('retval')) : [];
    const isGlob = info.fields.get('pattern_type') === 'glob';
    const rules: Rule[] = [];
    for (const [text, specs] of [...entries(`${prefix}spec`), ...misplaced]) {
      rules.push({ pattern: patternOf(await simpleName(text), isGlob), parts: specs?.split(',') ?? [] });
    }
    return new ArgumentSpecs(
      info,
      side,
      rules,
      new Map(entries(`${prefix}auto`).map(([name, specs]) => [name, specs])),
    );
  }

  fieldsOf(symbol: FunctionSymbol, name: string): Field[] {
    const automatic = (): Field[] =>
      this.parse((symbol.debug?.[this.side] ?? this.wellKnownSpecs(symbol, name) ?? '').split(','));
    const chosen = new Map<string, { field: Field; isExact: boolean }>();
    for (const { pattern, parts } of this.rules) {
      const isExact = typeof pattern === 'string';
      if (isExact ? pattern !== name : !pattern.test(name)) continue;
      const modules = parts.filter((part) => !/^(arg\d|fparg\d|retval)/.test(part));
      if (!modules.every((module) => (/^plt$/i.test(module) ? symbol.isStub : symbol.module.startsWith(module))))
        continue;
      for (const field of modules.length < parts.length ? this.parse(parts) : automatic()) {
        if (isExact || !chosen.get(field.place)?.isExact) chosen.set(field.place, { field, isExact });
      }
    }
    if (chosen.size === 0 && this.info.fields.get('auto-args') === '1') return automatic();
    return [...chosen.values()].map(({ field }) => field);
  }

  /** The list gives C++ functions by one of their mangled names, which stands for all of the overloads. */
  private wellKnownSpecs(symbol: FunctionSymbol, name: string): string | undefined {
    const operator = /^_Z(nw|na|dl|da)/.exec(symbol.name)?.[1];
    return this.wellKnown.get(operator ? `_Z${operator}${operator.startsWith('n') ? 'm' : 'Pv'}` : name);
  }

  private parse(specs: string[]): Field[] {
    return specs
      .flatMap((spec) => parseField(spec, this.info.wordBytes) ?? [])
      .filter(({ name }) => (name === 'retval') === (this.side === 'returns'));
  }
}

/** A pattern that cannot be used counts as a plain name. The reader then finds the ends of its payloads by search. */
function patternOf(text: string, isGlob: boolean): string | RegExp {
  if (!/[.?*+\-^$|()[\]{}]/.test(text) || text.startsWith('operator ')) return text;
  const source = isGlob ? globAsRegex(text) : text;
  const mayTakeVeryLong =
    /\)[*+{]/.test(source) || source.split(/[*+{]/).length > 4 || source.split(/[?(]/).length > 12;
  try {
    return mayTakeVeryLong ? text : new RegExp(source);
  } catch {
    return text;
  }
}

function globAsRegex(glob: string): string {
  const escaped = glob.replace(/[.+^$|(){}\\]/g, '\\$&');
  return `^${escaped.replaceAll('*', '.*').replaceAll('?', '.').replaceAll('[!', '[^')}$`;
}
