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

export function arrange(change: Partial<Layout>): void {
  layout.value = { ...layout.peek(), ...change };
}
