// The sets of the AWS Graviton runbook for Intel and AMD.
import { type Cpu, MIB, per, type RatioRule } from './rule';

const x86 = (event: number, umask = 0, cmask = 0): string => `event=${event},umask=${umask},cmask=${cmask}`;

const X86_INSTRUCTIONS = { name: 'instructions', code: x86(0xc0) };
const INTEL_CYCLES = { name: 'cycles', code: x86(0x3c) };
const FLOPS = 'FP_ARITH_INST_RETIRED';

const INTEL = [
  ...per(INTEL_CYCLES, 1, [['ipc', 'instructions', x86(0xc0)]]),
  ...per(X86_INSTRUCTIONS, 1000, [
    ['branch-mpki', 'br_mispred', x86(0xc5)],
    ['data-l1-mpki', 'l1_data_fill', x86(0x51, 0x1)],
    ['inst-l1-mpki', 'l2_inst_ifetch', x86(0x24, 0xe4)],
    ['l3-mpki', 'longest_lat_cache_miss', x86(0x2e, 0x41)],
  ]),
  ...per('second', 64 / MIB, [['core-rdBw-MBs', 'longest_lat_cache_miss', x86(0x2e, 0x41)]]),
  ...per(INTEL_CYCLES, 1000, [
    ['flop-scalar-sp-pkc', `${FLOPS}.SCALAR_SINGLE`, x86(0xc7, 0x2)],
    ['flop-scalar-dp-pkc', `${FLOPS}.SCALAR_DOUBLE`, x86(0xc7, 0x1)],
    ['flop-128b-sp-pkc', `${FLOPS}.128B_PACKED_SINGLE`, x86(0xc7, 0x8), 4],
    ['flop-256b-sp-pkc', `${FLOPS}.256B_PACKED_SINGLE`, x86(0xc7, 0x20), 8],
    ['flop-512b-sp-pkc', `${FLOPS}.512B_PACKED_SINGLE`, x86(0xc7, 0x80), 16],
    ['flop-128b-dp-pkc', `${FLOPS}.128B_PACKED_DOUBLE`, x86(0xc7, 0x4), 2],
    ['flop-256b-dp-pkc', `${FLOPS}.256B_PACKED_DOUBLE`, x86(0xc7, 0x10), 4],
    ['flop-512b-dp-pkc', `${FLOPS}.512B_PACKED_DOUBLE`, x86(0xc7, 0x40), 8],
  ]),
];

/** What differs between Intel's generations: event numbers, the mask of a page walk, and the pipeline's width. */
type IntelCodes = Record<'l2' | 'code' | 'load' | 'store' | 'walk' | 'width', number>;

function intel({ l2, code, load, store, walk, width }: IntelCodes): RatioRule[] {
  return [
    ...INTEL,
    ...per(X86_INSTRUCTIONS, 1000, [
      ['l2-mpki', 'l2_fills', x86(l2, 0x1f)],
      ['inst-tlb-mpki', 'inst_tlb_miss', x86(code, 0x20)],
      ['inst-tlb-tw-pki', 'inst_tlb_miss_tw', x86(code, walk)],
      ['data-rd-tlb-mpki', 'data_tlb_miss_rd', x86(load, 0x20)],
      ['data-st-tlb-mpki', 'data_tlb_miss_st', x86(store, 0x20)],
      ['data-rd-tlb-tw-pki', 'data_tlb_miss_rd_tw', x86(load, walk)],
      ['data-st-tlb-tw-pki', 'data_tlb_miss_st_tw', x86(store, walk)],
    ]),
    ...per(INTEL_CYCLES, 1000, [['stall_frontend_pkc', 'idq_uops_not_delivered_cycles', x86(0x9c, 0x1, width)]]),
  ];
}

const SKYLAKE_CODES = { l2: 0xf1, code: 0x85, load: 0x8, store: 0x49, walk: 0x1, width: 4 };
const RESOURCE_STALLS = per(INTEL_CYCLES, 1000, [['stall_backend_pkc', 'resource_stalls_any', x86(0xa2, 0x1)]]);
const SLOT_STALLS = per({ name: 'slots', code: x86(0xa4, 0x1) }, 1000, [
  ['stall_backend_pkc', 'slots_be_stall', x86(0xa4, 0x2)],
]);

const AMD_CYCLES = { name: 'cycles', code: x86(0x76) };
const AMD = [
  ...per(AMD_CYCLES, 1, [['ipc', 'instructions', x86(0xc0)]]),
  ...per(X86_INSTRUCTIONS, 1000, [
    ['branch-mpki', 'br_mispred', x86(0xc3)],
    ['data-l1-mpki', 'l1_data_fill', x86(0x44, 0xff)],
    ['inst-l1-mpki', 'l2_inst_request', x86(0x60, 0x10)],
    ['l2-ifetch-mpki', 'l2_inst_miss', x86(0x64, 0x1)],
    ['l2-mpki', 'l2_demand_miss', x86(0x64, 0x9)],
    ['l3-mpki', 'l1_any_fills_dram', x86(0x44, 0x8)],
    ['inst-tlb-mpki', 'inst_tlb_miss', x86(0x84)],
    ['inst-tlb-tw-pki', 'inst_tlb_miss', x86(0x85, 0xf)],
    ['data-tlb-mpki', 'data_tlb_miss', x86(0x45, 0xff)],
    ['data-tlb-tw-pki', 'inst_tlb_miss', x86(0x45, 0xf0)],
  ]),
  ...per('second', 64 / MIB, [['core-rdBw-MBs', 'l1_any_fills_dram', x86(0x44, 0x8)]]),
  ...per(AMD_CYCLES, 1000, [['stall_frontend_pkc', 'de_opq_empty', x86(0xa9)]]),
];
const MILAN = per(AMD_CYCLES, 1000, [
  ['stall_backend_pkc1', 'dispatch_stall_token_1', x86(0xae, 0xf7)],
  ['stall_backend_pkc2', 'dispatch_stall_token_2', x86(0xaf, 0x27)],
]);
/** It dispatches six operations a cycle. */
const GENOA = per(AMD_CYCLES, 1000 / 6, [['stall_backend_pkc', 'dispatch_stall_backend_slots', x86(0x1a0, 0x1e)]]);

const x86Cpu = (name: string, aliases: string[], rules: RatioRule[]): Cpu => ({ name, aliases, pmus: /^cpu$/, rules });

export const X86_CPUS: Cpu[] = [
  x86Cpu('Skylake', ['SKX', 'CXL', 'CascadeLake'], [...intel(SKYLAKE_CODES), ...RESOURCE_STALLS]),
  x86Cpu('IceLake', ['ICX'], [...intel({ ...SKYLAKE_CODES, walk: 0xe, width: 5 }), ...SLOT_STALLS]),
  x86Cpu(
    'SapphireRapids',
    ['SPR'],
    [...intel({ l2: 0x25, code: 0x11, load: 0x12, store: 0x13, walk: 0xe, width: 6 }), ...SLOT_STALLS],
  ),
  x86Cpu('Milan', [], [...AMD, ...MILAN]),
  x86Cpu('Genoa', ['Turin'], [...AMD, ...GENOA]),
];
