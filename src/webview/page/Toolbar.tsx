import type { JSX } from 'preact';
import { DISPLAY_UNITS, type DisplayUnit, type Query, type QueryPatch, type Report } from '../../protocol';
import { formatQuantity } from '../../report/formatCell';
import { Chips } from '../scope/Chips';
import { LanePicker } from '../scope/LanePicker';
import { TimeRange } from '../scope/TimeRange';
import { Select, Selects } from '../widgets/controls';
import { ColumnChooser } from './ColumnChooser';
import { FilterBox } from './FilterBox';
import { optionControl } from './optionControl';
import { Tabs } from './Tabs';

const UNITS = DISPLAY_UNITS.map((unit): [DisplayUnit, string] => [
  unit,
  unit === 'auto' ? 'Auto units' : `In ${formatQuantity({ value: 1, unit: 'ns' }, unit).unit}`,
]);

interface Props {
  report: Report;
  /** The newest query, which the report may not answer yet. */
  query: Query;
  apply(patch: QueryPatch): void;
}

export function Toolbar({ report, query, apply }: Props): JSX.Element {
  const { tabs, scopeChoices, stats, blocks } = report;
  const { scope, options } = query;
  const hasTotal = blocks.some((block) => block.kind === 'table' && block.functions);
  return (
    <nav>
      <div class="line tab-bar">
        <Tabs tabs={tabs} current={tabs.find(({ id }) => id === query.view)?.id ?? report.view} apply={apply} />
        <Chips query={query} choices={scopeChoices} />
      </div>
      <div class="line">
        <FilterBox label={report.filterLabel} filter={query.filter} apply={apply} />
        {scopeChoices.lanes.length > 1 && <LanePicker {...scopeChoices} chosen={scope.lanes ?? []} apply={apply} />}
        <Selects controls={report.controls} />
        {stats && <ColumnChooser {...{ stats, options, hasTotal, apply }} />}
        <Select control={optionControl('unit', 'Time unit', options.unit ?? 'auto', UNITS)} />
        {scopeChoices.strip && <TimeRange strip={scopeChoices.strip} scope={scope} apply={apply} />}
      </div>
    </nav>
  );
}
