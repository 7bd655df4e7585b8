import { signal } from '@preact/signals';

/** How the user has arranged the page. It is saved with the query, and the engine never sees it. */
export interface Layout {
  /** The share of the page's height that the detail pane takes. */
  detailShare: number;
  /** How far each table is scrolled, in pixels, by view and table. */
  scrolled: Record<string, number>;
  /** The width of the name column in pixels, once the user has set it. */
  nameWidth?: number;
}

export const DEFAULT_DETAIL_SHARE = 0.4;

export const layout = signal<Layout>({ detailShare: DEFAULT_DETAIL_SHARE, scrolled: {} });

/** A narrower table would show its names and no figure. */
const LEAST_TABLE_WIDTH = 460;
const tablesThatFit = (): number => Math.max(1, Math.floor(innerWidth / LEAST_TABLE_WIDTH));

/** How many tables may stand side by side. The rest go under them. */
export const tablesAcross = signal(tablesThatFit());
addEventListener('resize', () => (tablesAcross.value = tablesThatFit()));

export function arrange(change: Partial<Layout>): void {
  layout.value = { ...layout.peek(), ...change };
}
