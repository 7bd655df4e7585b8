import type { Format } from '../shared/format';

export const BENCHMARK_FORMATS: Format[] = [];
