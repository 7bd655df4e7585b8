/** Bars as one SVG path in a box of `heights.length` by 1. */
export function barsPath(heights: number[]): string {
  return heights.map((height, x) => (height > 0 ? `M${x} 1v${-height.toFixed(3)}h.8V1z` : '')).join('');
}
