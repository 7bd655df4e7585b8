import type { Selection } from '../../select/selection';
import { callsBeneath, nestedParts, outermost } from '../tree/callRows';

/** Some call of the one function lies beneath a call of the other. */
export function runsInside(side: Selection, calleeKey: string, callerKey: string): boolean {
  const callee = side.find(calleeKey, 'duration')?.subjectId ?? -1;
  return nestedParts(side.find(callerKey, 'duration')).some((part) =>
    callsBeneath(outermost(part)).ids.includes(callee),
  );
}
