import { per, type RatioRule } from './rule';

/** Over perf's generic events, which mean the same on every CPU. */
export const GENERIC_RULES: RatioRule[] = [
  ...per({ name: 'cycles' }, 1, [['ipc', 'instructions']]),
  ...per({ name: 'instructions' }, 1000, [
    ['branch-mpki', 'branch-misses'],
    ['cache-mpki', 'cache-misses'],
    ['data-l1-mpki', 'L1-dcache-load-misses'],
    ['inst-l1-mpki', 'L1-icache-load-misses'],
    ['l3-mpki', 'LLC-load-misses'],
    ['data-tlb-mpki', 'dTLB-load-misses'],
    ['inst-tlb-mpki', 'iTLB-load-misses'],
  ]),
  ...per({ name: 'cycles' }, 1000, [
    ['stall_frontend_pkc', 'stalled-cycles-frontend'],
    ['stall_backend_pkc', 'stalled-cycles-backend'],
  ]),
  ...per({ name: 'branches' }, 100, [['branch-miss-rate', 'branch-misses']]),
  ...per({ name: 'cache-references' }, 100, [['cache-miss-rate', 'cache-misses']]),
  ...per({ name: 'L1-dcache-loads' }, 100, [['data-l1-miss-rate', 'L1-dcache-load-misses']]),
  ...per({ name: 'LLC-loads' }, 100, [['l3-load-miss-rate', 'LLC-load-misses']]),
  ...per({ name: 'dTLB-loads' }, 100, [['data-tlb-miss-rate', 'dTLB-load-misses']]),
  ...per({ name: 'slots' }, 100, [
    ['retiring', 'topdown-retiring'],
    ['bad-speculation', 'topdown-bad-spec'],
    ['frontend-bound', 'topdown-fe-bound'],
    ['backend-bound', 'topdown-be-bound'],
  ]),
  ...per({ name: 'task-clock' }, 1, [['frequency', 'cycles']]),
  ...per('second', 1e-9, [['cpus-utilized', 'task-clock']]),
];
