import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    dir: 'test/ui',
    globalSetup: 'test/ui/support/globalSetup.mjs',
    // One process runs every file, so that they share one window.
    isolate: false,
    fileParallelism: false,
    testTimeout: 150_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 45_000, interval: 200 } },
  },
});
