import { defineConfig } from 'vitest/config';
import { PATIENCE_MS } from '../browser.mjs';

export default defineConfig({
  test: {
    dir: 'test/ui',
    globalSetup: 'test/ui/support/globalSetup.mjs',
    // One process runs every file, so that they share one window.
    isolate: false,
    fileParallelism: false,
    // In the order written, so that a failure is photographed before a file tidies up.
    sequence: { hooks: 'list' },
    testTimeout: 150_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: PATIENCE_MS, interval: 200 } },
  },
});
