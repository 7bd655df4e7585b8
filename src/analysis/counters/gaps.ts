import type { Block, Point } from '../../protocol';
import { median } from '../../stats/percentiles';

/** A missed poll doubles the step between two values; jitter stays well below this. */
const GAP_STEPS = 1.6;

/** Breaks the line of a chart over time wherever values that come on a regular beat are missing. */
export function withGaps(block: Block): Block {
  if (block.kind !== 'chart' || block.id !== 'overTime' || block.plots.length > 1) return block;
  const [plot] = block.plots;
  const { points } = plot;
  if (plot.style !== 'line' || points.length < 3) return block;
  const usual = median(points.slice(1).map(({ x }, i) => x - points[i].x));
  const broken = points.flatMap((point, i): Point[] =>
    i > 0 && point.x - points[i - 1].x > GAP_STEPS * usual ? [{ x: point.x - usual, y: null }, point] : [point],
  );
  return { ...block, plots: [{ ...plot, points: broken }] };
}
