// The sets of the AWS Graviton runbook for Arm cores and their mesh.
import { LLC_EVENTS } from '../../../model/counters/eventName';
import { type Cpu, MIB, per, type RatioRule } from './rule';

const arm = (event: number): string => `event=${event}`;
const mesh = (type: number, event: number): string => `type=${type},eventid=${event}`;

const ARM_CYCLES = { name: 'cycles', code: arm(0x11) };
const ARM_INSTRUCTIONS = { name: 'instructions', code: arm(0x8) };

const GRAVITON = [
  ...per(ARM_CYCLES, 1, [['ipc', 'instructions', arm(0x8)]]),
  ...per(ARM_INSTRUCTIONS, 1000, [
    ['branch-mpki', 'branch_miss_predicts', arm(0x10)],
    ['code_sparsity', 'code_sparsity', arm(0x11c)],
    ['data-l1-mpki', 'data_l1_refills', arm(0x3)],
    ['inst-l1-mpki', 'inst_l1_refills', arm(0x1)],
    ['l2-ifetch-mpki', 'l2_refills_ifetch', arm(0x108)],
    ['l2-mpki', 'l2_refills', arm(0x17)],
    ['inst-tlb-mpki', 'inst_tlb_refill', arm(0x2)],
    ['inst-tlb-tw-pki', 'inst_tlb_walk', arm(0x35)],
    ['data-tlb-mpki', 'data_tlb_refill', arm(0x5)],
    ['data-tlb-tw-pki', 'data_tlb_walk', arm(0x34)],
  ]),
  ...per(ARM_CYCLES, 1000, [
    ['stall_frontend_pkc', 'stall_frontend_cycles', arm(0x23)],
    ['stall_backend_pkc', 'stall_backend_cycles', arm(0x24)],
    ['inst-neon-pkc', 'ASE_SPEC', arm(0x74)],
    ['inst-scalar-fp-pkc', 'VFP_SPEC', arm(0x75)],
  ]),
];

const GRAVITON_L3 = per(ARM_INSTRUCTIONS, 1000, [['l3-mpki', LLC_EVENTS[0], arm(0x37)]]);

/** The miss rate of last-level reads, applied to the refills of L2. */
const GRAVITON5_L3: RatioRule = {
  name: 'l3-mpki',
  above: [
    { name: LLC_EVENTS[0], code: arm(0x37) },
    { name: LLC_EVENTS[2], code: arm(0x17) },
  ],
  below: [{ name: LLC_EVENTS[1], code: arm(0x36) }, ARM_INSTRUCTIONS],
  scale: 1000,
};

/** The scalable count is per 128 bits of vector. */
const sve = (vectorBits: number): RatioRule[] =>
  per(ARM_CYCLES, 1000, [
    ['stall_backend_mem_pkc', 'stall_backend_mem_cycles', arm(0x4005)],
    ['inst-sve-pkc', 'SVE_INST_SPEC', arm(0x8006)],
    ['inst-sve-empty-pkc', 'SVE_PRED_EMPTY_SPEC', arm(0x8075)],
    ['inst-sve-full-pkc', 'SVE_PRED_FULL_SPEC', arm(0x8076)],
    ['inst-sve-partial-pkc', 'SVE_PRED_PARTIAL_SPEC', arm(0x8077)],
    ['flop-sve-pkc', 'FP_SCALE_OPS_SPEC', arm(0x80c0), vectorBits / 128],
    ['flop-nonsve-pkc', 'FP_FIXED_OPS_SPEC', arm(0x80c1)],
  ]);

/** `home` is the node type of the mesh's home nodes. */
function meshRules(home: number): RatioRule[] {
  const accesses = { name: 'hnf_slc_sf_cache_access', code: mesh(home, 0x2) };
  return [
    ...per('second', 1 / MIB, [
      ['DDR-BW-MBps', 'hnf_mc_reqs', mesh(home, 0xd), 64],
      ['PCIe-Read-MBps', 'rni_rx_flits', mesh(0xa, 0x4), 32],
      ['PCIe-Write-MBps', 'rni_tx_flits', mesh(0xa, 0x5), 32],
    ]),
    ...per({ name: 'hnf_mc_reqs', code: mesh(home, 0xd) }, 100, [
      ['DDR-retry-rate', 'hnf_mc_retries', mesh(home, 0xc)],
    ]),
    ...per(accesses, 100, [['LLC-miss-rate', 'hnf_cache_miss', mesh(home, 0x1)]]),
    ...per(accesses, 1000, [
      ['SF-back-inval-pka', 'hnf_snf_eviction', mesh(home, 0x7)],
      ['SF-snoops-pka', 'hnf_sf_snps', mesh(home, 0x18)],
    ]),
  ];
}

const CMN600 = [
  ...meshRules(0x5),
  ...per('second', 1, [
    ['DVM-BW-Ops/s', 'dn_dvmops', mesh(0x1, 0x1)],
    ['DVMSync-BW-Ops/s', 'dn_dvmsyncops', mesh(0x1, 0x2)],
  ]),
];
const DVM = per('second', 1, [
  ['DVM-TLBI-BW-Ops/s', 'dn_dvmops', mesh(0x1, 0x1)],
  ['DVM-BPI-BW-Ops/s', 'dn_bpi_dvmops', mesh(0x1, 0x2)],
  ['DVM-PICI-BW-Ops/s', 'dn_pici_dvmops', mesh(0x1, 0x3)],
  ['DVM-VICI-BW-Ops/s', 'dn_vici_dvmops', mesh(0x1, 0x4)],
  ['DVMSync-BW-Ops/s', 'dn_dvmsyncops', mesh(0x1, 0x5)],
]);
const CMN650 = [...meshRules(0x5), ...DVM];
const CMN700 = [
  ...meshRules(0x200),
  ...per('second', 32 / MIB, [['Remote-DDR-BW-MBps', 'hnf_mc_remote_reqs', mesh(0x103, 0x56)]]),
  ...DVM,
];

const graviton = (name: string, rules: RatioRule[]): Cpu => ({
  name,
  aliases: [],
  pmus: /^arm/,
  rules: [...GRAVITON, ...rules],
});

export const GRAVITON_CPUS: Cpu[] = [
  graviton('Graviton2', [...GRAVITON_L3, ...CMN600]),
  graviton('Graviton3', [...GRAVITON_L3, ...sve(256), ...CMN650]),
  graviton('Graviton4', [...GRAVITON_L3, ...sve(128), ...CMN700]),
  graviton('Graviton5', [GRAVITON5_L3, ...CMN650]),
];
