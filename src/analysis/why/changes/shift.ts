import type { Quantity, Sentence } from '../../../protocol';
import type { Change } from '../../compare/change';

/** One way in which one function, run beneath the selected one, moved. */
export interface Shift {
  /** The function's row in the comparison. */
  callee: Change;
  /** What it adds to the selected function on average, to rank by. */
  impact: number;
  amount: Quantity;
  /** What the amount is of: "in 2% of calls". */
  manner: Sentence;
  /** It moved by more than the noise. */
  proven: boolean;
}

/** A shift with less impact than this share of the selected function is no cause of anything. */
export const SMALLEST_IMPACT = 0.002;
