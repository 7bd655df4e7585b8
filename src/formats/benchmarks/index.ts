import type { Format } from '../shared/format';
import { googleConsole } from './google/console';
import { googleCsv } from './google/csv';
import { googleJson } from './google/json';
import { imb } from './mpi/imb';
import { mpiperf } from './mpi/mpiperf';
import { osu } from './mpi/osu';
import { rankTimings } from './mpi/rankTimings';
import { resultDatabase } from './resultDatabase';
import { plainTable } from './table';

export const BENCHMARK_FORMATS: Format[] = [
  googleJson,
  googleCsv,
  googleConsole,
  resultDatabase,
  mpiperf,
  osu,
  imb,
  rankTimings,
  plainTable,
];
