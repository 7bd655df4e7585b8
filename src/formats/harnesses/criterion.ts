// Criterion.rs keeps <benchmark>/<baseline>/sample.json. The latest run is the baseline `new`; `base` is its copy.
import { TIME } from '../../model';
import type { FileFormat, FolderFormat } from '../shared/format';
import { Input } from '../shared/input';
import { Json, parseStrictly, readJson } from '../shared/json';
import { noteGaps, noteNamed } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import type { Folder, Source } from '../shared/source';
import { addRepetitions } from './repetitions';

/** Group, function, value and baseline. */
const MAX_DEPTH = 4;
/** Sniffing meets folders of any size, and a real one shows a sample within its first few. */
const MAX_FOLDERS_TO_SNIFF = 60;

const DAMAGED = {
  code: 'sample-unreadable',
  severity: 'error',
  message: 'The sample.json of {n} {benchmark is|benchmarks are} damaged and left out',
} as const;

interface Baseline {
  /** From the opened folder down to the baseline. */
  path: string[];
  sample: Source;
  description?: Source;
  /** The named baselines beside it. */
  others: string[];
}

export const criterionFolder: FolderFormat = {
  id: 'criterion',
  title: 'Criterion.rs folder',

  async sniffFolder(folder) {
    for await (const { path, sample, description } of baselinesIn(folder, [], { folders: MAX_FOLDERS_TO_SNIFF })) {
      // A folder further up than Criterion's own is a set of runs, such as copies of it from several machines.
      const ownPath = (await jsonOf(description)).get('directory_name').string;
      const isInside = ownPath === undefined || path.length <= ownPath.split('/').length + 1;
      return isInside && (description || timesOf(await jsonOf(sample)).length > 0) ? 3 : 0;
    }
    return 0;
  },

  async read(folder, out) {
    const named = new Set<string>();
    for await (const { path, sample, description, others } of baselinesIn(folder, [], { folders: Infinity })) {
      const name = (await jsonOf(description)).get('full_id').string ?? (path.slice(0, -1).join('/') || folder.name);
      if (!addSample(out, name, await jsonOf(sample))) noteNamed(out, DAMAGED, name);
      for (const other of others) named.add(other);
    }
    if (named.size > 0) {
      out.problem(
        'other-baselines',
        'info',
        `Only the latest run is read. To see a saved baseline (${[...named].join(', ')}), open its folder.`,
      );
    }
  },
};

export const criterionSample: FileFormat = {
  id: 'criterion-sample',
  title: 'Criterion.rs sample.json',
  sniff: ({ text }) => (/"sampling_mode"\s*:/.test(text) && /"iters"\s*:\s*\[/.test(text) ? 3 : 0),

  async read(input, out) {
    for (const sample of await readJson(input, out)) {
      if (addSample(out, 'sample', sample) && sample.line) out.foundAt(out.subject('sample'), sample.line);
    }
  },
};

/** One baseline for each benchmark: the latest run, or else the first that was saved. */
async function* baselinesIn(folder: Folder, path: string[], allowance: { folders: number }): AsyncGenerator<Baseline> {
  if (allowance.folders-- <= 0) return;
  const { files, folders } = await folder.list();
  const sample = files.find(({ name }) => name === 'sample.json');
  if (sample)
    return yield { path, sample, description: files.find(({ name }) => name === 'benchmark.json'), others: [] };
  if (path.length === MAX_DEPTH) return;

  const own: Baseline[] = [];
  const children = folders.filter(({ name }) => !name.startsWith('.'));
  for (const child of children.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    for await (const baseline of baselinesIn(child, [...path, child.name], allowance)) {
      if (baseline.path.length === path.length + 1) own.push(baseline);
      else yield baseline;
    }
  }
  const nameOf = (baseline: Baseline): string => baseline.path[path.length];
  const chosen = own.find((baseline) => nameOf(baseline) === 'new') ?? own[0];
  const others = own.filter((baseline) => baseline !== chosen && nameOf(baseline) !== 'base').map(nameOf);
  if (chosen) yield { ...chosen, others };
}

async function jsonOf(source: Source | undefined): Promise<Json> {
  return new Json(source && parseStrictly(await (await Input.open(source)).text()));
}

/** Each sample is the total time of a batch of iterations. Early versions wrote [iters, times]. */
function timesOf(sample: Json): number[] {
  const [iterations, totals] = (sample.get('iters').exists ? ['iters', 'times'] : [0, 1]).map((key) =>
    sample.get(key).numbers(),
  );
  return iterations.length === totals.length ? totals.map((total, i) => total / iterations[i]) : [];
}

function addSample(out: RunBuilder, name: string, sample: Json): boolean {
  const times = timesOf(sample);
  noteGaps(out, times);
  if (times.length > 0) addRepetitions(out, out.subject(name), TIME, [times]);
  return times.length > 0;
}
