import { totalmem } from 'node:os';
import type { LoadOptions } from '../formats';
import type { Query } from '../protocol';

/** The parts of a query that change what is read. `memoryMb` overrides the budget of half of the machine's memory. */
export function loadOptionsOf({ inputFormat, scope: { groupBy }, load }: Query, memoryMb?: number): LoadOptions {
  return {
    format: inputFormat,
    argument: groupBy?.startsWith('arg:') ? groupBy.slice('arg:'.length) : undefined,
    filter: load,
    memoryBudget: memoryMb ? memoryMb * 2 ** 20 : Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2,
  };
}
