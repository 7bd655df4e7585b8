import type { View } from '../view';

export const BENCHMARK_VIEWS: View[] = [];
