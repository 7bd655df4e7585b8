import { BENCHMARK_FORMATS } from './benchmarks';
import { COUNTER_FORMATS } from './counters';
import { HARNESS_FORMATS } from './harnesses';
import { PROFILE_FORMATS } from './profiles';
import type { Format } from './shared/format';
import { TIMELINE_FORMATS } from './timelines';
import { TRACE_FORMATS } from './traces';

/** Every format. A new one is a line in the index of its family. */
export const FORMATS: readonly Format[] = [
  ...TRACE_FORMATS,
  ...TIMELINE_FORMATS,
  ...PROFILE_FORMATS,
  ...COUNTER_FORMATS,
  ...BENCHMARK_FORMATS,
  ...HARNESS_FORMATS,
];
