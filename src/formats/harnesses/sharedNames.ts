/** The names that stand for more than one thing, and so need their origin (a package, a file, a job) in the label. */
export function sharedNames(results: Iterable<{ name: string; origin: string }>): Set<string> {
  const firstOrigins = new Map<string, string>();
  const shared = new Set<string>();
  for (const { name, origin } of results) {
    if (!firstOrigins.has(name)) firstOrigins.set(name, origin);
    else if (firstOrigins.get(name) !== origin) shared.add(name);
  }
  return shared;
}
