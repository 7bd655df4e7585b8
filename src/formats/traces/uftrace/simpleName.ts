// uftrace knows a function by its qualified name alone, so overloads and template instances are one row.
import { type Demangler, loadDemangler } from '../../shared/demangle';

/** Parsing takes stack in proportion to a symbol's nesting, so longer ones stay as they are. */
const MAX_SYMBOL_LENGTH = 20_000;
const MAX_RETRIES = 64;
const RUST_SYMBOL = /^_R|17h[\da-f]{16}E(\.|$)/;
const OPERATOR =
  /operator ?(new\[\]|delete\[\]|new\b|delete\b|co_await|\(\)|\[\]|""|<=>|->\*?|\+\+|--|&&|\|\||(<<|>>|[-+*/%^&|!=<>])=?|[~,])/y;
const CLOSERS: Record<string, string | undefined> = { '<': '>', '(': ')', '[': ']', '{': '}' };

/** A symbol without parameters, template arguments or hash. One that is not mangled, or does not parse, is unchanged. */
export async function simpleName(symbol: string): Promise<string> {
  const [, prefix = '', mangled] = /^(_GLOBAL__sub_[ID]_)?(_[ZR].+)$/.exec(symbol) ?? [];
  if (!mangled || mangled.length > MAX_SYMBOL_LENGTH) return symbol;
  const demangle = await loadDemangler();
  const readable = inheritedConstructor(mangled, demangle) ?? demangle(mangled) ?? withoutSignature(mangled, demangle);
  if (!readable) return symbol;
  if (RUST_SYMBOL.test(mangled)) return withoutGenerics(readable);
  return prefix + qualifiedName(readable).replace(/^std::(?=(i|o|io)stream::)/, 'std::basic_');
}

/** The demangler would name it after the base class, so it is given a plain constructor instead. */
function inheritedConstructor(mangled: string, demangle: Demangler): string | undefined {
  const at = mangled.startsWith('_ZN') ? mangled.search(/CI[12]/) : -1;
  return at < 0 ? undefined : demangle(`${mangled.slice(0, at)}C1Ev`);
}

/** The demangler gives up on some expressions in a template's signature. The name comes before them, so cut them off. */
function withoutSignature(mangled: string, demangle: Demangler): string | undefined {
  const ending = mangled.startsWith('_ZN') ? 'Ev' : 'v';
  const cuts = [...mangled.matchAll(/I/g)].slice(0, MAX_RETRIES).reverse();
  for (const { index } of cuts) {
    const readable = demangle(mangled.slice(0, index) + ending);
    if (readable) return readable;
  }
  return undefined;
}

function withoutGenerics(path: string): string {
  for (let at; (at = path.search(/::<(?!impl )/)) >= 0;) path = path.slice(0, at) + path.slice(groupEnd(path, at + 2));
  return path;
}

function qualifiedName(readable: string): string {
  const text = /^\{virtual override thunk\((?:\{[^}]*\}, )+(.*)\)\}$/.exec(readable)?.[1] ?? readable;
  let name = '';
  for (let at = 0; at < text.length;) {
    if (text.startsWith('operator', at) && (name === '' || name.endsWith(':'))) {
      OPERATOR.lastIndex = at;
      const operator = OPERATOR.exec(text)?.[0];
      if (operator) {
        name += operator;
        at += operator.length;
        continue;
      }
      if (text[at + 'operator'.length] === ' ') return `${name}operator(cast)`;
    }
    if (!CLOSERS[text[at]]) {
      name += text[at++];
      continue;
    }
    const group = text.slice(at, groupEnd(text, at));
    at += group.length;
    if (group === '(anonymous namespace)') name += group;
    else if (group.startsWith('{')) name += group.replace(/^\{lambda\(.*\)/, '{lambda');
  }
  return name.replace(/ (const|volatile|restrict)\b| &&?/g, '').replace(/ +(?=::|$)/g, '');
}

/** The index after the bracket that closes the one at `start`. Within round brackets, < and > may be operators. */
function groupEnd(text: string, start: number): number {
  const awaited = [CLOSERS[text[start]]];
  let at = start + 1;
  for (; at < text.length && awaited.length > 0; at++) {
    const character = text[at];
    const innermost = awaited[awaited.length - 1];
    if (character === innermost && !(character === '>' && text[at - 1] === '-')) awaited.pop();
    else if (CLOSERS[character] && !(character === '<' && innermost === ')')) awaited.push(CLOSERS[character]);
  }
  return at;
}
