import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

const ASSET = '\0asset:';

/** Makes an imported .wasm file its path, as the `file` loader does in the bundles. */
const wasmAsPath = {
  name: 'wasm-as-path',
  enforce: 'pre',
  resolveId: (id) => (id.endsWith('.wasm') ? `${ASSET}${id}.js` : undefined),
  load(id) {
    if (!id.startsWith(ASSET)) return undefined;
    const path = createRequire(import.meta.url).resolve(id.slice(ASSET.length, -'.js'.length));
    return `export default ${JSON.stringify(path)};`;
  },
};

export default defineConfig({
  plugins: [wasmAsPath],
  test: { include: ['test/unit/**/*.test.{ts,tsx}'], testTimeout: 60_000, hookTimeout: 60_000 },
});
