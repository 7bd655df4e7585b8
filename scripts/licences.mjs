// The licences of the libraries that the bundles hold, which must ship with them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `metafiles` are esbuild's. Libraries with the same licence text share one copy of it. */
export function licenceNotices(metafiles) {
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const librariesByText = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0 && !license) throw new Error(`${name} states no licence.`);
    const text =
      files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n') || `Licence: ${license}`;
    librariesByText.set(text, [...(librariesByText.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...librariesByText].map(([text, libraries]) => `${libraries.join('\n')}\n\n${text}\n`);
  return ['Tracestat is built with these libraries.\n', ...sections].join(`\n${'-'.repeat(80)}\n\n`);
}
