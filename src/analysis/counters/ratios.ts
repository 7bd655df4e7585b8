import type { Dataset, Run, Subject } from '../../model';
import type { Options, Problem } from '../../protocol';

/** The ratios that a run's counters allow. Planning is quick; the rows are derived only if someone asks. */
export interface RatioPlan {
  subjects: Subject[];
  problems: Problem[];
  /** Datasets over `subjects`, with the run's own lanes and ticks. */
  derive(): Dataset[];
}

/** `run` has the scope's rows picked and its lanes combined. */
export const planRatios: (run: Run, options: Options) => RatioPlan = () => ({
  subjects: [],
  problems: [],
  derive: () => [],
});
