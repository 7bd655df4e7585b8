import type { Direction } from '../../protocol';

export interface RatioMeaning {
  help: string;
  /** Absent where more is neither good nor bad, as for the instruction mix. */
  better?: Direction;
  unit: string;
}

const lower = (help: string, unit = ''): RatioMeaning => ({ help, unit, better: 'lower' });
const higher = (help: string, unit = ''): RatioMeaning => ({ help, unit, better: 'higher' });
const neutral = (help: string, unit = ''): RatioMeaning => ({ help, unit });
const perInstructions = (what: string): RatioMeaning => lower(`${what} per 1,000 instructions.`);
const mix = (what: string): RatioMeaning => neutral(`${what} per 1,000 cycles.`);
const flops = (what: string): RatioMeaning => higher(`${what} per 1,000 cycles.`);
const traffic = (help: string): RatioMeaning => neutral(help, 'MiB/s');
const messages = (what: string): RatioMeaning => lower(`${what} broadcast between cores.`, '/s');

const MEANINGS: Record<string, RatioMeaning> = {
  ipc: higher('Instructions completed per cycle.'),
  'branch-mpki': perInstructions('Mispredicted branches'),
  'branch-miss-rate': lower('The share of branches that were mispredicted.', '%'),
  'cache-mpki': perInstructions('Cache misses'),
  'cache-miss-rate': lower('The share of cache references that missed.', '%'),
  'data-l1-mpki': perInstructions('L1 data cache misses'),
  'data-l1-miss-rate': lower('The share of loads that missed the L1 data cache.', '%'),
  'inst-l1-mpki': perInstructions('L1 instruction cache misses'),
  'l2-mpki': perInstructions('L2 cache misses'),
  'l2-ifetch-mpki': perInstructions('Instruction fetches that missed L2'),
  'l3-mpki': perInstructions('Last-level cache misses'),
  'l3-load-miss-rate': lower('The share of last-level cache loads that went to memory.', '%'),
  code_sparsity: lower('How widely hot code is scattered over memory, per 1,000 instructions.'),
  'inst-tlb-mpki': perInstructions('Instruction TLB misses'),
  'inst-tlb-tw-pki': perInstructions('Page-table walks for code'),
  'data-tlb-mpki': perInstructions('Data TLB misses'),
  'data-tlb-miss-rate': lower('The share of loads that missed the data TLB.', '%'),
  'data-tlb-tw-pki': perInstructions('Page-table walks for data'),
  'data-rd-tlb-mpki': perInstructions('TLB misses of loads'),
  'data-st-tlb-mpki': perInstructions('TLB misses of stores'),
  'data-rd-tlb-tw-pki': perInstructions('Page-table walks for loads'),
  'data-st-tlb-tw-pki': perInstructions('Page-table walks for stores'),
  stall_frontend_pkc: lower('Cycles in 1,000 spent waiting for instructions.'),
  stall_backend_pkc: lower('Cycles or slots in 1,000 spent waiting for data or execution units.'),
  stall_backend_mem_pkc: lower('Cycles in 1,000 spent waiting for memory.'),
  stall_backend_pkc1: lower('Dispatch stalls for queues and register files, per 1,000 cycles.'),
  stall_backend_pkc2: lower('Dispatch stalls for schedulers and the retire queue, per 1,000 cycles.'),
  retiring: higher('The share of pipeline slots that did useful work.', '%'),
  'bad-speculation': lower('The share of pipeline slots whose work was thrown away.', '%'),
  'frontend-bound': lower('The share of pipeline slots that waited for instructions.', '%'),
  'backend-bound': lower('The share of pipeline slots that waited for data or execution units.', '%'),
  frequency: neutral('The clock rate while the tasks ran.', 'GHz'),
  'cpus-utilized': neutral('How many CPUs the tasks kept busy on average.'),
  'inst-neon-pkc': mix('NEON instructions'),
  'inst-scalar-fp-pkc': mix('Scalar floating-point instructions'),
  'inst-sve-pkc': mix('SVE instructions'),
  'inst-sve-empty-pkc': lower('SVE instructions with no active lane, per 1,000 cycles.'),
  'inst-sve-full-pkc': mix('SVE instructions with every lane active,'),
  'inst-sve-partial-pkc': mix('SVE instructions with some lanes active,'),
  'flop-sve-pkc': flops('Floating-point operations in SVE'),
  'flop-nonsve-pkc': flops('Floating-point operations outside SVE'),
  ...Object.fromEntries(
    ['scalar', '128b', '256b', '512b'].flatMap((width) => {
      const kind = width.replace(/b$/, '-bit vector');
      return [
        [`flop-${width}-sp-pkc`, flops(`Single-precision ${kind} operations`)],
        [`flop-${width}-dp-pkc`, flops(`Double-precision ${kind} operations`)],
      ];
    }),
  ),
  'core-rdBw-MBs': traffic('Data that the core read from memory.'),
  'DDR-BW-MBps': traffic('Traffic to and from this socket’s memory.'),
  'Remote-DDR-BW-MBps': traffic('Memory traffic that crossed to the other socket.'),
  'PCIe-Read-MBps': traffic('Data that devices read over PCIe.'),
  'PCIe-Write-MBps': traffic('Data that devices wrote over PCIe.'),
  'DDR-retry-rate': lower('The share of requests that a busy memory controller turned back.', '%'),
  'LLC-miss-rate': lower('The share of accesses to the shared cache that missed.', '%'),
  'SF-back-inval-pka': lower('Lines that the snoop filter evicted from cores, per 1,000 accesses.'),
  'SF-snoops-pka': lower('Snoops sent to cores per 1,000 accesses: a sign of shared data.'),
  'DVM-BW-Ops/s': messages('Invalidations'),
  'DVM-TLBI-BW-Ops/s': messages('TLB invalidations'),
  'DVM-BPI-BW-Ops/s': messages('Branch predictor invalidations'),
  'DVM-PICI-BW-Ops/s': messages('Instruction cache invalidations by physical address'),
  'DVM-VICI-BW-Ops/s': messages('Instruction cache invalidations by virtual address'),
  'DVMSync-BW-Ops/s': messages('Waits for invalidations'),
};

/** What a built-in ratio says, whether we derive it or a file reports it. */
export function ratioMeaning(name: string): RatioMeaning | undefined {
  return Object.hasOwn(MEANINGS, name) ? MEANINGS[name] : undefined;
}
