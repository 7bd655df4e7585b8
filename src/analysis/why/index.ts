import type { Block } from '../../protocol';
import type { Series } from '../select/series';
import type { Finding, View, ViewContext } from '../view';

export const WHY_VIEWS: View[] = [];

/** What stands out in a single side. */
export const summaryFindings: (context: ViewContext) => Finding[] = () => [];

/** For the detail of a function: why its tail is slow, its slowest calls, its callers and callees. */
export const whyBlocks: (context: ViewContext, series: Series) => Block[] = () => [];

/** For the detail of a function in a comparison of the first side with side `sideIndex`: what changed inside it. */
export const changedInsideBlocks: (context: ViewContext, key: string, sideIndex: number) => Block[] = () => [];
