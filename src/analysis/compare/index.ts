import type { View } from '../view';

export const COMPARISON_VIEWS: View[] = [];
