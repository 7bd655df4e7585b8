import type { Selection } from '../../select/selection';
import { nestedParts, outermost, within } from '../tree/callRows';

/** Some call of the one function lies beneath a call of the other. */
export function runsInside(side: Selection, calleeKey: string, callerKey: string): boolean {
  const inside = within(nestedParts(side.find(callerKey, 'duration')).map(outermost));
  return nestedParts(side.find(calleeKey, 'duration')).some(({ source, rows }) => {
    const test = inside(source);
    return test !== undefined && rows.some(test);
  });
}
