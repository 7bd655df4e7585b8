/** Longer names are templates or expressions, whose end says no more about where they are defined. */
const LONGEST_NAME = 2000;

/**
 * The identifiers of a qualified name, outermost first, without types, arguments or a compiler's suffixes:
 * `int ns::Map<K, V>::find(K) const` and `ns.(*Map).find` both give ns, Map, find.
 */
export function nameParts(name: string): string[] {
  const plain = name
    .slice(0, LONGEST_NAME)
    .replace(/\(\*?(\w+)\)\./, '$1.')
    .replace(/\boperator\b[^\w\s].*/, 'operator')
    .replace(/::h[\da-f]{16}$|\.(isra|part|constprop|cold|llvm|lto_priv)\b.*/, '');
  let outside = '';
  let depth = 0;
  for (const character of plain) {
    if ('<([{'.includes(character)) depth++;
    else if ('>)]}'.includes(character)) depth = Math.max(0, depth - 1);
    else if (depth === 0) outside += character;
  }
  const words = outside.split(/\s+/).filter((word) => !/^(const|volatile|noexcept|&*)$/.test(word));
  return (words.at(-1) ?? '').split(/[^\p{L}\p{N}_$]+/u).filter(Boolean);
}

/** The name as its definition spells it; undefined for a function that has none, such as `(anonymous)` or `<lambda>`. */
export function ownName(name: string): string | undefined {
  const isAnonymous = /(^|[.:])(<\w+>|\{\{closure\}\}|\{closure#\d+\}|func\d+)$/.test(name);
  return isAnonymous ? undefined : nameParts(name).at(-1);
}

/** The folders and the file name of a recorded path or URL, whichever system it was recorded on. */
export function pathParts(path: string): string[] {
  const isUrl = /^[a-z][\w+.-]+:\/\//i.test(path);
  const local = isUrl ? path.replace(/[?#].*/, '').replaceAll('%20', ' ') : path;
  return local.split(/[\\/]+/).filter((part) => part && part !== '.' && part !== '..');
}
