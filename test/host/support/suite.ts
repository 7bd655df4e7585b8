import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';

export async function run() {
  const { default: Mocha } = await import('mocha');
  Mocha.reporters.Base.consoleLog = (...parts: unknown[]) => console.log('[mocha]', format(...parts));
  const mocha = new Mocha({ ui: 'bdd', timeout: 90_000, slow: 90_000, color: false, failZero: true });
  for (const name of readdirSync(__dirname).sort()) if (name.endsWith('.test.js')) mocha.addFile(join(__dirname, name));
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} failed.`);
  writeFileSync(join(process.env.TRACESTAT_TEST_HOME!, 'passed'), '');
}
