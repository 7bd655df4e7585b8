import type { Query } from '../protocol';
import type { NameTest } from './select/selection';

/** The test that a query's filter stands for; undefined when it has none. */
export function nameFilter({ filter, matchCase }: Query): NameTest | undefined {
  if (!filter) return undefined;
  const exactCase = matchCase || /\p{Lu}/u.test(filter.replace(/\\./g, ''));
  let test: (text: string) => boolean;
  const holdsText = (text: string): boolean => (exactCase ? text : text.toLowerCase()).includes(filter);
  try {
    const pattern = new RegExp(filter, exactCase ? '' : 'i');
    // Names such as `operator()` and `f(int)` are typed as they stand, and happen to compile.
    test = matchCase ? (text) => pattern.test(text) : (text) => pattern.test(text) || holdsText(text);
  } catch {
    test = holdsText;
  }
  return ({ name, param }) => test(name) || (!matchCase && param !== '' && test(`${name} ${param}`));
}
