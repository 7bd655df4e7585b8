/** `sum` adds every call; `total` counts a recursive call once, and is the Total that people see. */
export type StatId = 'count' | 'sum' | 'total' | 'min' | 'max' | 'mean' | 'stddev' | 'geomean' | `p${number}`;
export type Direction = 'lower' | 'higher';
export type AcrossLanes = 'pool' | 'each' | 'sum' | 'max';
export type GroupBy = 'name' | 'category' | 'thread' | `arg:${string}`;

export const DISPLAY_UNITS = ['auto', 'ns', 'us', 'ms', 's', 'm', 'h'] as const;
export type DisplayUnit = (typeof DISPLAY_UNITS)[number];

export const EXPORT_FORMATS = {
  text: { title: 'Plain text', suffix: 'txt' },
  csv: { title: 'CSV', suffix: 'csv' },
  markdown: { title: 'Markdown', suffix: 'md' },
  json: { title: 'JSON', suffix: 'json' },
  html: { title: 'HTML report', suffix: 'html' },
  resultdb: { title: 'ResultDatabase summary CSV', suffix: 'csv' },
  'resultdb-trials': { title: 'ResultDatabase CSV with all trials', suffix: 'csv' },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** Which rows count, and how they are gathered into series. It applies to every side and every view. */
export interface Scope {
  /** Ns since the start of each run. A call is in range if it starts in [from, to). */
  from?: number;
  to?: number;
  /** Threads, CPUs or ranks, by name or id. */
  lanes?: string[];
  /** Only the calls of this function and the calls beneath them. */
  under?: string;
  groupBy?: GroupBy;
  acrossLanes?: AcrossLanes;
}

/** A ratio of two counters that the user defines: scale × numerator / denominator. */
export interface RatioDefinition {
  name: string;
  numerator: string;
  denominator: string;
  scale?: number;
  better?: Direction;
}

/** How figures are computed and shown. */
export interface Options {
  /** The figures to compute and show; each view has its own default. */
  stats?: StatId[];
  unit?: DisplayUnit;
  percentileMethod?: 'linear' | 'weibull';
  /** The percentage dropped at each end for the trimmed mean. */
  trim?: number;
  confidence?: 90 | 95 | 99;
  /** The smallest change that counts, in percent. */
  threshold?: number;
  /** The direction of a metric or counter, by its name, where the input does not say or says wrongly. */
  better?: Record<string, Direction>;
  ratios?: RatioDefinition[];
  /** The CPU whose ratio definitions apply, in place of the one that the counter names suggest. */
  cpu?: string;
  /** The identifiers that production code names, for the ranking. */
  production?: string[];
  /** The word that marks a kernel's segment of a benchmark name. */
  kernelMarker?: string;
}

/** What to keep while reading, for a trace that is too large to hold whole. */
export interface LoadFilter {
  /** Keep the calls that start in [from, to), in ns since the first event. */
  from?: number;
  to?: number;
}

/** One question to the engine. It is also the panel's saved state, the command line's flags and an export request. */
export interface Query {
  /** The id of a view; the first available one by default. */
  view?: string;
  /** The index of the side that the others are compared against; 0 by default. */
  base?: number;
  scope: Scope;
  options: Options;
  /** A format id, in place of detection. */
  inputFormat?: string;
  load?: LoadFilter;
  /** A regular expression over names; one that does not compile is taken as plain text. Upper case makes it exact. */
  filter?: string;
  /** Makes the filter case-sensitive even when it has no upper case, as on the command line. */
  matchCase?: boolean;
  /** The metric on show, where a view has several. */
  metric?: string;
  /** The values of the controls that a view defines for itself, by control id. */
  choices?: Record<string, string>;
  sort?: { column: string; descending: boolean };
  /** The row key of the selected row. */
  focus?: string;
}

type Clearable<T> = { [Key in keyof T]?: T[Key] | null };

/** A change to a query. `null` clears a field, since `undefined` does not survive JSON. */
export interface QueryPatch extends Clearable<Omit<Query, 'scope' | 'options' | 'choices'>> {
  scope?: Clearable<Scope>;
  options?: Clearable<Options>;
  choices?: Record<string, string | null>;
}

export const EMPTY_QUERY: Query = { scope: {}, options: {} };

export function applyPatch(query: Query, { scope, options, choices, ...rest }: QueryPatch): Query {
  return {
    ...merge(query, rest),
    scope: merge(query.scope, scope),
    options: merge(query.options, options),
    choices: merge(query.choices ?? {}, choices),
  };
}

function merge<T extends object>(original: T, changes: object = {}): T {
  return Object.fromEntries(Object.entries({ ...original, ...changes }).filter(([, value]) => value !== null)) as T;
}

/** The percentile that `id` names, from 0 to 100, or undefined for any other figure. */
export function percentileOf(id: StatId): number | undefined {
  return id.startsWith('p') ? Number(id.slice(1)) : undefined;
}

export function isStatId(text: string): text is StatId {
  return /^(count|sum|total|min|max|mean|stddev|geomean|p(100|\d{1,2}(\.\d+)?))$/.test(text);
}
