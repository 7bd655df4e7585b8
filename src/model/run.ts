import type { AcrossLanes, Direction, Figures, Position, Problem } from '../protocol';

export type Labels = Readonly<Record<string, string>>;

/** One recording or result file. Immutable once built. */
export interface Run {
  /** The file's name or path, as the user gave it. */
  source: string;
  /** For the header and the JSON export only: no view may act on it. */
  format: { id: string; title: string };
  subjects: Subject[];
  lanes: Lane[];
  datasets: Dataset[];
  problems: Problem[];
  /** The argument names that the calls can be grouped by. */
  argumentKeys: string[];
}

/** A function, benchmark or counter. Subjects that share a name and a param are one row, within a run and across runs. */
export interface Subject {
  name: string;
  /** A size, a package, a cgroup: whatever tells apart results of one name. Empty for none. */
  param: string;
  category?: string;
  /** The value of the argument that the run was read to be grouped by. */
  argument?: string;
  /** The name to match on when a comparison finds no partner by `name`, such as the name without its line number. */
  stableName?: string;
  /** The package or suite that it belongs to. It joins the param where one side has the same name from several. */
  origin?: string;
  /** Some of its runs failed: its figures are shown, but it gets no verdict and never ranks first. */
  failed?: boolean;
  /** Where the function is defined. */
  code?: Position;
  /** The lines of a text input that hold its results (the first few), for hovers and the outline. */
  lines?: number[];
  /** What a counter or ratio means, in one line. */
  help?: string;
  /** A caveat on all of its figures, such as "estimate: counted 29% of the time". */
  note?: string;
  /** Its direction, where subjects that share a measure differ in that, as counters do. */
  better?: Direction;
  /** The metric to show and judge first; by default the first that the run has for it. */
  leadingMetric?: string;
  /** `offCpu`: time spent descheduled, not a function. `summary`: a producer's own total, which no grand total adds. */
  kind?: 'offCpu' | 'summary';
}

/** A thread, CPU, rank or fork. Lanes match across runs by name. */
export interface Lane {
  kind: 'thread' | 'CPU' | 'core' | 'die' | 'socket' | 'node' | 'cache' | 'cluster' | 'rank' | 'fork';
  name: string;
  /** The thread id or the CPU's or rank's number. */
  id?: string;
}

/** What a row is. It decides which statistics make sense: samples have only a sum. */
export type Grain = 'call' | 'sample' | 'interval' | 'trial';

export interface Metric {
  metric: string;
  /** `ns` for every time, `bytes` for sizes, empty for a plain number, else as the producer spells it. */
  unit: string;
  better?: Direction;
  /** A count that does not vary between runs of the same code, such as allocations per operation. */
  exact?: boolean;
}

export interface Measure extends Metric {
  /** One per row; NaN is "no value". */
  values: Float64Array;
}

/** Figures that the producer computed, for a series whose values the file does not hold. */
export interface Reported extends Metric {
  subject: number;
  figures: Figures;
  /** How they differ from ours, in a few words: "population stddev", "after trimming 25%". */
  definition?: string;
}

/** A prefix tree of call paths. A node comes after its parent; roots have the parent −1. */
export interface Stacks {
  parent: Int32Array;
  subject: Uint32Array;
  /** The node of each row of the dataset. */
  ofRow: Uint32Array;
}

/**
 * A table with one row per observation. Other units or other measures go in another dataset.
 *
 * Calls have the measures `duration` and, unless they overlap freely as async spans do, `self`. With `depth`, the
 * rows of a lane stand together in depth-first order, so a call's descendants are the deeper rows that follow it.
 * A call that never ended keeps its place in the tree, with NaN for its measures.
 *
 * Samples have `stacks`, the leaf as `subject`, and the measure `samples`: how many samples the row stands for.
 * Further measures are other weights of the same samples, such as `cpu` in ns.
 */
export interface Dataset {
  grain: Grain;
  subject: Uint32Array;
  measures: Measure[];
  reported: Reported[];
  lane?: Uint32Array;
  /** When a call started, or an interval or sample was taken: ns since the start of the run. */
  at?: Float64Array;
  /** Rows of a run that share a tick were measured together: one interval of one event group, or one repetition. */
  tick?: Uint32Array;
  /** The length of each row's interval in ns, for rates. */
  elapsed?: Float64Array;
  /** 1 for a row that is part of `sum` and of no other figure, as the counts of a short last interval are. */
  sumOnly?: Uint8Array;
  depth?: Uint32Array;
  stacks?: Stacks;
  /** How lanes combine unless the user chooses: a collective takes as long as its slowest rank. Default: `pool`. */
  acrossLanes?: AcrossLanes;
  /** Each row, or each lane, of these trials ran in a process of its own, so they show run-to-run noise. */
  ownProcess?: 'row' | 'lane';
}
