// What lint cannot see from one file: cycles, and code that strays into the wrong program.
import { build, type Metafile } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { bundles } from '../../../esbuild.mjs';

const NOT_IN: Record<string, RegExp> = {
  extension: /^src\/(formats|analysis|stats|webview)\//,
  webview: /^src\/(?!webview|protocol|report)/,
  report: /^src\/(?!webview|protocol|report)/,
  loader: /^src\/(analysis|stats|report)\//,
};

function cycleIn({ inputs }: Metafile) {
  const cleared = new Set<string>();
  const visit = (file: string, path: string[]): string[] | undefined => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (!file.startsWith('src/') || cleared.has(file)) return undefined;
    for (const imported of inputs[file].imports) {
      const cycle = visit(imported.path, [...path, file]);
      if (cycle) return cycle;
    }
    cleared.add(file);
  };
  return Object.keys(inputs)
    .map((file) => visit(file, []))
    .find(Boolean);
}

describe.each(Object.keys(bundles))('the %s bundle', (name) => {
  let metafile: Metafile;
  beforeAll(async () => {
    metafile = (await build({ ...bundles[name], write: false, minify: false, metafile: true })).metafile!;
  });

  it('has no import cycle', () => expect(cycleIn(metafile)).toBeUndefined());

  it('holds only its own layers', () => {
    expect(Object.keys(metafile.inputs).filter((file) => (NOT_IN[name] ?? /^src\/webview\//).test(file))).toEqual([]);
  });
});
