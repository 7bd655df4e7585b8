// Sets sides against a base: which rows match, what changed, and whether that is more than noise.
import type { View } from '../view';
import { changesView } from './changesView';
import { sideBySideView } from './sideBySideView';

export const COMPARISON_VIEWS: View[] = [changesView, sideBySideView];
