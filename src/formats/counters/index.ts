import type { Format } from '../shared/format';
import { liveRecording } from './live/recording';
import { perfStatCsv } from './perf/csv';
import { perfStatJson } from './perf/json';
import { perfStatText } from './perf/text';
import { runbookStats } from './runbookStats';

export const COUNTER_FORMATS: Format[] = [perfStatText, perfStatCsv, perfStatJson, runbookStats, liveRecording];
