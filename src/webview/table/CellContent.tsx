import type { JSX } from 'preact';
import type { BinsCell, Cell, ChangeBarCell, DisplayUnit } from '../../protocol';
import { formatCell, formatQuantity, MISSING_TEXT, quantityText } from '../../report/formatCell';
import { clamp } from '../clamp';
import { barsPath } from '../widgets/barsPath';
import { Name } from '../widgets/Name';

const GRAPHIC_HEIGHT = 16;
/** A change bar's ends: four times as much, and a quarter. */
const WIDEST_RATIO = 4;

export function CellContent({ cell, isName, unit }: { cell: Cell; isName: boolean; unit?: DisplayUnit }): JSX.Element {
  if (typeof cell === 'string') return <CellContent cell={{ text: cell }} isName={isName} />;
  if ('bins' in cell) return <Bins {...cell} />;
  if ('change' in cell) return <ChangeBar {...cell} />;
  if ('missing' in cell)
    return (
      <span class="figure" data-tone="muted">
        {MISSING_TEXT}
        <span class="unit" />
      </span>
    );
  if ('text' in cell)
    return (
      <>
        <span class={`clipped${cell.strong ? ' strong' : ''}${cell.note ? ' noted' : ''}`} data-tone={cell.tone}>
          {isName ? <Name text={cell.text} /> : cell.text}
        </span>
        {cell.detail && (
          <span class="clipped param" data-tone="muted">
            <Name text={` [${cell.detail}]`} />
          </span>
        )}
      </>
    );
  const formatted = formatQuantity(cell, unit);
  return (
    <span class={`figure${cell.weak ? ' weak' : ''}`} data-tone={cell.tone ?? (cell.weak ? 'muted' : undefined)}>
      <span class={cell.note ? 'noted' : undefined}>{formatted.number}</span>
      <span class="unit">{formatted.unit && ` ${formatted.unit}`}</span>
    </span>
  );
}

/** What a cell says beyond its looks, for its tooltip and for screen readers. */
export function cellNote(cell: Cell): string | undefined {
  if (typeof cell === 'string' || 'bins' in cell) return undefined;
  if ('missing' in cell) return `No figure: ${cell.missing}`;
  if (!('change' in cell) || cell.note) return cell.note;
  const [change, low, high] = [cell.change, ...(cell.interval ?? [])].map((value) =>
    quantityText({ value, unit: 'change' }),
  );
  return cell.interval ? `${change} (${low} to ${high})` : change;
}

/** Text may be cut short by its column, so its tooltip repeats it. */
export function cellTooltip(cell: Cell): string | undefined {
  const text = typeof cell === 'string' || 'text' in cell ? formatCell(cell) : '';
  return [text, cellNote(cell)].filter(Boolean).join('\n') || undefined;
}

function Bins({ bins, linear }: BinsCell): JSX.Element {
  // A histogram's heights are logarithms, so that a rare slow mode shows beside the peak.
  const scale = linear ? Number : Math.log1p;
  const peak = scale(Math.max(...bins));
  const heights = bins.map((count) => count && Math.max(0.12, scale(count) / peak));
  return (
    <svg
      class="bins"
      viewBox={`0 0 ${bins.length} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label={linear ? 'trend' : 'histogram'}
    >
      <path d={barsPath(heights)} />
    </svg>
  );
}

function ChangeBar(cell: ChangeBarCell): JSX.Element {
  const { change, interval, threshold, tone = 'muted' } = cell;
  const percentAt = (value: number): number =>
    50 + 46 * clamp(Math.log1p(Math.max(value, -1)) / Math.log(WIDEST_RATIO), -1, 1);
  const at = (value: number): string => `${percentAt(value)}%`;
  const middle = GRAPHIC_HEIGHT / 2;
  const bandWidth = `${percentAt(threshold) - percentAt(-threshold)}%`;
  const [low, high] = interval ?? [0, change];
  return (
    <svg class="change-bar" data-tone={tone} role="img" aria-label={cellNote(cell)}>
      <rect x={at(-threshold)} width={bandWidth} height={GRAPHIC_HEIGHT} />
      <line x1={at(low)} x2={at(high)} y1={middle} y2={middle} class={interval ? undefined : 'stem'} />
      {interval?.map((end) => (
        <line x1={at(end)} x2={at(end)} y1={middle - 4} y2={middle + 4} />
      ))}
      <circle cx={at(change)} cy={middle} r={3} />
    </svg>
  );
}
