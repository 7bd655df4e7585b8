// What the header says about a side, and what its scope can be narrowed to. None of it depends on the scope.
import { type Grain, type Run, SAMPLES } from '../model';
import type { ScopeChoices, Sentence, SideHeader } from '../protocol';
import { extentOf } from '../stats/moments';
import { laneLabels } from './select/lanes';
import type { Selection } from './select/selection';

const STRIP_BINS = 160;

const NOUNS: Record<Grain, { row?: string; subject: string }> = {
  call: { row: 'call', subject: 'function' },
  sample: { row: 'sample', subject: 'function' },
  trial: { subject: 'result' },
  interval: { subject: 'counter' },
};

interface Tally {
  /** Per grain: calls that ended or samples taken, and the subjects that have any. */
  grains: Map<Grain, { rows: number; seen: Uint8Array }>;
  /** From the start of the run to the end of its last row, in ns; 0 without times. */
  span: number;
}

const tallies = new WeakMap<Run, Tally>();
const knownFacts = new WeakMap<Run[], Sentence[]>();
const strips = new WeakMap<Run, { span: number; bins: number[] }>();

function tallyOf(run: Run): Tally {
  const known = tallies.get(run);
  if (known) return known;
  const tally: Tally = { grains: new Map(), span: 0 };
  for (const { grain, subject, measures, reported, at, stacks } of run.datasets) {
    const counts = tally.grains.get(grain) ?? { rows: 0, seen: new Uint8Array(run.subjects.length) };
    tally.grains.set(grain, counts);
    for (const entry of reported) {
      if (!counts.seen[entry.subject]) counts.rows += entry.figures.count ?? 0;
      counts.seen[entry.subject] = 1;
    }
    stacks?.subject.forEach((id) => (counts.seen[id] = 1));
    if (measures.length === 0) continue;
    const { values } = measures[0];
    if (grain === 'sample') {
      // A heap profile has weights, but no count of samples.
      const samples = measures.find(({ metric }) => metric === SAMPLES.metric);
      if (samples) counts.rows += extentOf(samples.values).sum;
    }
    const { measured, end } = survey(subject, values, at, grain === 'call', counts.seen);
    if (grain !== 'sample') counts.rows += measured;
    tally.span = Math.max(tally.span, end);
  }
  tallies.set(run, tally);
  return tally;
}

/** Counts the rows that have a value, marks their subjects, and finds when the last row ends. */
function survey(
  subject: Uint32Array,
  values: Float64Array,
  at: Float64Array | undefined,
  areDurations: boolean,
  seen: Uint8Array,
): { measured: number; end: number } {
  const found = { measured: subject.length, end: 0 };
  for (let row = 0; row < subject.length; row++) {
    const value = values[row];
    if (value === value) seen[subject[row]] = 1;
    else found.measured--;
    if (at === undefined) continue;
    const end = areDurations && value === value ? at[row] + value : at[row];
    if (end > found.end) found.end = end;
  }
  return found;
}

/** "1 call", "21,063 calls". */
export function counted(value: number, noun: string): Sentence {
  return [{ value, unit: 'count' }, ` ${noun}${value === 1 ? '' : 's'}`];
}

export function sideHeader({ label, runs }: Selection): SideHeader {
  const facts = knownFacts.get(runs) ?? factsOf(runs);
  knownFacts.set(runs, facts);
  return { label, facts };
}

function factsOf(runs: Run[]): Sentence[] {
  const facts: Sentence[] = [[[...new Set(runs.map(({ format }) => format.title))].join(', ')]];
  if (runs.length > 1) facts.push(counted(runs.length, 'run'));
  for (const [grain, nouns] of Object.entries(NOUNS)) {
    const names = new Set<string>();
    let rows = 0;
    for (const run of runs) {
      const counts = tallyOf(run).grains.get(grain as Grain);
      if (!counts) continue;
      rows += counts.rows;
      run.subjects.forEach(({ name, param }, id) => counts.seen[id] && names.add(param ? `${name}\0${param}` : name));
    }
    if (nouns.row && rows > 0) facts.push(counted(rows, nouns.row));
    if (names.size > 0) facts.push(counted(names.size, nouns.subject));
  }
  const [{ lanes }] = runs;
  if (runs.length === 1 && lanes.length > 0) facts.push(counted(lanes.length, lanes[0].kind));
  const span = spanOf(runs);
  if (runs.length === 1 && span > 0) facts.push([{ value: span, unit: 'ns' }]);
  return facts;
}

function spanOf(runs: Run[]): number {
  return runs.reduce((longest, run) => Math.max(longest, tallyOf(run).span), 0);
}

export function scopeChoices(sides: Selection[], withStrip: boolean): ScopeChoices {
  const runs = sides.flatMap((side) => side.runs);
  const lanes = runs.flatMap((run) => (run.lanes.length > 1 ? run.lanes : []));
  const span = spanOf(runs);
  return {
    laneNoun: lanes[0]?.kind ?? 'thread',
    // Ids differ from run to run, so with several only names will do.
    lanes: [
      ...new Set(runs.length === 1 && lanes.length > 0 ? laneLabels(runs[0].lanes) : lanes.map(({ name }) => name)),
    ],
    // One more ns, so that a range dragged to the right edge holds the last row.
    strip: withStrip && span > 0 ? stripOf(runs[0], span + 1) : undefined,
  };
}

/** How many rows start in each bin. */
function stripOf(run: Run, span: number): { span: number; bins: number[] } {
  const known = strips.get(run);
  if (known?.span === span) return known;
  const bins = new Uint32Array(STRIP_BINS);
  const scale = STRIP_BINS / span;
  for (const { at } of run.datasets) if (at) for (let row = 0; row < at.length; row++) bins[(at[row] * scale) | 0]++;
  const strip = { span, bins: Array.from(bins) };
  strips.set(run, strip);
  return strip;
}
