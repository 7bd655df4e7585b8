import { exportAs } from '../engine/exporting';
import { loadOnce } from '../engine/loadOnce';
import { saveFile } from '../engine/saveFile';
import { type GateResult, type InputSpec, type Query, type SideSpec, UserError } from '../protocol';
import { withoutControls } from '../report/plainText';
import type { CommonFlags } from './commonFlags';

/** Loads the sides, each a list of paths, and prints the answer to the query. Returns a way to ask the gate. */
export async function answer(paths: string[][], asked: Query, flags: CommonFlags): Promise<() => GateResult> {
  if (paths.flat().filter((path) => path === '-').length > 1)
    throw new UserError('Standard input can be only one of the inputs.');
  const sides = await Promise.all(paths.map(sideOf));
  const analyst = await loadOnce(sides, asked, flags.memory);
  const query = analyst.choose(asked, flags.choose);
  analyst.check(query);
  const colour = !flags.out && process.stdout.isTTY && process.stdout.hasColors();
  const { text, unlisted } = await exportAs(analyst, query, flags.format, colour);
  if (flags.out)
    await saveFile(
      flags.out,
      text,
      sides.flatMap(({ inputs }) => inputs),
    );
  else process.stdout.write(text);
  for (const problem of unlisted) warn((await import('../report/text')).problemLine(problem));
  return () => analyst.gate(query);
}

/** Prints a line to standard error. */
export function warn(message: string): void {
  process.stderr.write(`${withoutControls(message)}\n`);
}

async function sideOf(paths: string[]): Promise<SideSpec> {
  const inputs = await Promise.all(paths.map(inputOf));
  return { label: inputs.length === 1 ? inputs[0].name : `${inputs[0].name} and ${inputs.length - 1} more`, inputs };
}

async function inputOf(path: string): Promise<InputSpec> {
  return path === '-' ? { name: 'standard input', chunks: await process.stdin.toArray() } : { name: path, path };
}
