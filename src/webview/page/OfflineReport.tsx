import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Block, type Document, EMPTY_QUERY, type Query } from '../../protocol';
import { sortedBy, sortKeyOf } from '../../protocol/order';
import { formatCell } from '../../report/formatCell';
import { Blocks } from '../blocks/Blocks';
import { Chips } from '../scope/Chips';
import { type Surface, SurfaceContext } from '../surface';
import { Selects } from '../widgets/controls';
import { Sentences } from '../widgets/Words';
import { DetailView } from './DetailView';
import { Header } from './Header';

/** The panel's parts with no engine behind them. It holds every row, so it can still sort them and hide some. */
export function OfflineReport({ report, detail, query = EMPTY_QUERY }: Document): JSX.Element {
  const [sort, setSort] = useState<Query['sort']>();
  const [search, setSearch] = useState('');
  const blocks = useMemo(() => report.blocks.map((block) => arranged(block, search, sort)), [search, sort]);
  const surface = useMemo(
    (): Surface => ({ query: { ...query, sort, choices: { search } }, selected: report.focus, sortBy: setSort }),
    [search, sort],
  );
  return (
    <SurfaceContext.Provider value={surface}>
      <Header report={report} />
      <nav>
        <div class="line">
          <h2>{report.tabs.find(({ id }) => id === report.view)?.title}</h2>
          <Selects controls={report.controls} />
          {query.filter && (
            <span>
              Filter: <code>{query.filter}</code>
            </span>
          )}
          <Chips query={query} choices={report.scopeChoices} />
          {blocks.some(({ kind }) => kind === 'table') && (
            <input
              type="search"
              class="filter pushed"
              placeholder="Find rows"
              aria-label="Find rows"
              onInput={({ currentTarget }) => setSearch(currentTarget.value.toLowerCase())}
            />
          )}
        </div>
      </nav>
      <Sentences kind="notes" sentences={report.notes} />
      <main class="pane">
        <Blocks blocks={blocks} sideBySide={report.sideBySide} />
      </main>
      {detail && (
        <aside class="detail">
          <DetailView detail={detail} />
        </aside>
      )}
    </SurfaceContext.Provider>
  );
}

function arranged(block: Block, search: string, sort: Query['sort']): Block {
  if (block.kind !== 'table' || (!search && !sort)) return block;
  const column = block.columns.findIndex(({ id }) => id === sort?.column);
  const found = block.rows.filter(({ cells }) => formatCell(cells[0]).toLowerCase().includes(search));
  const isSorted = sort && column >= 0;
  return {
    ...block,
    rows: isSorted ? sortedBy(found, ({ cells }) => sortKeyOf(cells[column]), sort.descending) : found,
    sort: isSorted ? sort : block.sort,
    totalRows: found.length,
    focusRow: undefined,
    empty: search ? 'No row holds that text.' : block.empty,
  };
}
