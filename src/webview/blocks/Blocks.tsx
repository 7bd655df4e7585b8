import './blocks.css';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import type { Block } from '../../protocol';
import { Chart } from '../chart/Chart';
import { HeatMap } from '../chart/HeatMap';
import { Flame } from '../flame/Flame';
import { tablesAcross } from '../layout';
import { Table } from '../table/Table';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';
import { List } from './List';

/** A ranking can have hundreds of tables. Blocks after these are drawn when they come near the screen. */
const DRAWN_AT_ONCE = 10;

interface Props {
  blocks: Block[];
  sideBySide?: boolean;
  /** They are in the detail pane. */
  aside?: boolean;
}

/** Tables and flame graphs take the whole width. The charts and lists between them share rows as cards. */
export function Blocks({ blocks, sideBySide, aside }: Props): JSX.Element {
  const isWide = ({ kind }: Block): boolean => kind === 'flame' || (kind === 'table' && !aside);
  const view = (block: Block): JSX.Element => (
    <BlockView key={block.id} block={block} aside={aside} deferred={blocks.indexOf(block) >= DRAWN_AT_ONCE} />
  );
  const card = (stack: Block[]): JSX.Element => (
    <div key={stack[0].id} class={`card of-${stack[0].kind}`}>
      {stack.map(view)}
    </div>
  );
  const bands = runsOf(blocks, (a, b) => (sideBySide ? isWide(a) === isWide(b) : !isWide(a) && !isWide(b)));
  return (
    <div class="blocks">
      {bands.map((band) =>
        isWide(band[0]) ? (
          <div
            key={band[0].id}
            class="band"
            style={{ '--rows': rowsOf(band), '--across': Math.min(band.length, tablesAcross.value) }}
            onScrollCapture={alignColumns}
          >
            {band.map(view)}
          </div>
        ) : (
          <div key={band[0].id} class="cards">
            {runsOf(band, (a, b) => a.kind === 'list' && b.kind === 'list').map(card)}
          </div>
        ),
      )}
    </div>
  );
}

/** Tables that stand side by side show the same columns. */
function alignColumns({ target, currentTarget }: Event): void {
  const scrolled = target as Element;
  if (!scrolled.matches('[role=grid]:is(:hover, :focus)')) return;
  for (const grid of (currentTarget as Element).querySelectorAll('[role=grid]'))
    if (grid !== scrolled) grid.scrollLeft = scrolled.scrollLeft;
}

function runsOf(blocks: Block[], belongTogether: (a: Block, b: Block) => boolean): Block[][] {
  const runs: Block[][] = [];
  blocks.forEach((block, i) =>
    i > 0 && belongTogether(blocks[i - 1], block) ? runs[runs.length - 1].push(block) : runs.push([block]),
  );
  return runs;
}

/** About how many rows tall the tallest of the blocks is, with its heading. */
function rowsOf(blocks: Block[]): number {
  return Math.max(...blocks.map((block) => (block.kind === 'table' ? block.totalRows + 1 : 4)));
}

function BlockView({ block, aside, deferred }: { block: Block; aside?: boolean; deferred: boolean }): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const [seen, setSeen] = useState(false);
  const [fault, forgetFault] = useErrorBoundary();
  useEffect(forgetFault, [block]);
  const waits = deferred && !seen;
  useEffect(() => {
    if (!waits) return undefined;
    const observer = new IntersectionObserver((entries) => setSeen(entries.some((entry) => entry.isIntersecting)));
    observer.observe(section.current as Element);
    return () => observer.disconnect();
  }, [waits]);
  return (
    <section ref={section} class="block" data-block={block.id}>
      {block.title && (
        <h3 class="clipped" title={block.title}>
          {block.title}
        </h3>
      )}
      {fault && <p class="empty">This could not be drawn: {String(fault)}</p>}
      {waits ? <div style={{ height: `${rowsOf([block]) * ROW_HEIGHT}px` }} /> : !fault && contentOf(block, aside)}
    </section>
  );
}

function contentOf(block: Block, aside?: boolean): JSX.Element {
  switch (block.kind) {
    case 'table':
      return <Table block={block} aside={aside} />;
    case 'chart':
      return <Chart block={block} aside={aside} />;
    case 'heatMap':
      return <HeatMap block={block} />;
    case 'flame':
      return <Flame block={block} aside={aside} />;
    case 'list':
      return <List block={block} />;
  }
}
