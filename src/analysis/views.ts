import { BENCHMARK_VIEWS } from './benchmarks';
import { COMPARISON_VIEWS } from './compare';
import { SUMMARY_VIEWS, summaryView } from './summary/summaryView';
import type { View } from './view';
import { WHY_VIEWS } from './why';

/** Every view, in the order of the tabs. */
export const VIEWS: readonly View[] = [
  ...SUMMARY_VIEWS,
  ...COMPARISON_VIEWS,
  ...BENCHMARK_VIEWS,
  ...WHY_VIEWS,
  summaryView,
];
