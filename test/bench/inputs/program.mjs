// A made-up program whose calls every trace format records, so that readers are timed on the same work.

/** Seeded numbers in [0, 1). */
export function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A long-tailed whole number around `typical`. */
export const noisy = (random, typical) => 1 + Math.floor(typical * (0.5 + random()) * (random() < 0.01 ? 30 : 1));

/**
 * Endless steps of a call tree: `{ name, thread, depth, time }` on entry, with `start` too on exit. An entry of a leaf
 * says `isLeaf`. `ownTime` gives the ns between two steps.
 */
export function* steps({ seed = 1, names = 800, threads = 4, depth: deepest = 9, ownTime = noisy } = {}) {
  const random = randomFrom(seed);
  const clocks = new Array(threads).fill(0);
  for (;;) {
    const thread = Math.floor(random() * threads);
    const open = [];
    let enters = true;
    do {
      const time = (clocks[thread] += ownTime(random, 900));
      if (enters) {
        const id = names > 10_000 ? random() * names : names ** random();
        const call = { name: `module${Math.floor(id) % 40}_function_${Math.floor(id)}`, thread, depth: open.length };
        enters = open.length < deepest && (deepest > 100 || random() < 0.5);
        open.push({ ...call, start: time });
        yield { ...call, time, isLeaf: !enters };
      } else {
        yield { ...open.pop(), time };
        enters = deepest <= 100 && random() < 0.45;
      }
    } while (open.length > 0);
    yield undefined;
  }
}

/** The text of each step, then `undefined` wherever the file may end. */
export function* written(shape, textOf) {
  for (const step of steps(shape)) yield step && textOf(step);
}

export const micros = (ns, base = 0) => `${base + Math.floor(ns / 1000)}.${String(ns % 1000).padStart(3, '0')}`;
