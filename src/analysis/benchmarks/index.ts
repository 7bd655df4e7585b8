// Views of benchmark results beyond their table, which is among the summary views.
import type { View } from '../view';
import { rankingView, rankView } from './ranking/rankingView';
import { RESULT_DATABASE_VIEWS } from './resultDatabaseViews';
import { sweepView } from './sweep/sweepView';

export const BENCHMARK_VIEWS: View[] = [rankingView, sweepView, rankView, ...RESULT_DATABASE_VIEWS];
