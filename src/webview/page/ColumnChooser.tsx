import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Control, isStatId, type Options, percentileOf, type QueryPatch, type StatId } from '../../protocol';
import { Select } from '../widgets/controls';
import { DropDown } from '../widgets/Popup';
import { optionControl } from './optionControl';

const BEFORE_PERCENTILES: StatId[] = ['count', 'total', 'sum', 'mean', 'stddev', 'geomean', 'min'];
const OFFERED: StatId[] = [...BEFORE_PERCENTILES, 'p10', 'p50', 'p90', 'p95', 'p99', 'p99.9', 'max'];
const HELP: Partial<Record<StatId, string>> = {
  total: 'The time in the function, with recursive calls counted once',
  sum: 'All values added up, recursive calls included',
};

interface Props {
  /** The figures on show. */
  stats: StatId[];
  options: Options;
  /** The rows are functions, which alone have a total apart from their sum. */
  hasTotal: boolean;
  apply(patch: QueryPatch): void;
}

export function ColumnChooser(props: Props): JSX.Element {
  return <DropDown label="Columns">{() => <ColumnForm {...props} />}</DropDown>;
}

function ColumnForm({ stats, options, hasTotal, apply }: Props): JSX.Element {
  const shown = options.stats ?? stats;
  // A percentile that was typed stays listed after it is unticked, for as long as the form is open.
  const [listed, setListed] = useState(() =>
    inOrder([...OFFERED.filter((id) => hasTotal || id !== 'total'), ...shown]),
  );
  const [error, setError] = useState<string>();
  const show = (ids: StatId[]): void => apply({ options: { stats: inOrder(ids) } });

  function addPercentile(input: HTMLInputElement): void {
    if (!input.value.trim()) return;
    const id = `p${typedNumber(input.value.replace(/^\s*p/i, ''))}`;
    setError(isStatId(id) ? undefined : 'A percentile is a number from 0 to 100.');
    if (!isStatId(id)) return;
    setListed(inOrder([...listed, id]));
    show([...shown, id]);
    input.value = '';
  }

  function setTrim({ value }: HTMLInputElement): void {
    const trim = value.trim() ? typedNumber(value) : null;
    const isValid = trim === null || (trim >= 0 && trim < 50);
    setError(isValid ? undefined : 'Trim from 0 to under 50 percent at each end.');
    if (isValid) apply({ options: { trim } });
  }

  return (
    <div class="form">
      <div class="figures">
        {listed.map((id) => (
          <label key={id} title={HELP[id]}>
            <input
              type="checkbox"
              checked={shown.includes(id)}
              disabled={shown.length === 1 && shown[0] === id}
              onChange={() => show(shown.includes(id) ? shown.filter((each) => each !== id) : [...shown, id])}
            />
            {id}
          </label>
        ))}
      </div>
      <label class="field">
        Add a percentile
        <input placeholder="99.99" inputMode="decimal" onChange={({ currentTarget }) => addPercentile(currentTarget)} />
      </label>
      <Field
        control={optionControl('percentileMethod', 'Percentile method', options.percentileMethod ?? 'linear', METHODS)}
      />
      <hr />
      <label class="field">
        Trim each end by %
        <input
          placeholder="no trimming"
          inputMode="decimal"
          defaultValue={options.trim?.toString()}
          onChange={({ currentTarget }) => setTrim(currentTarget)}
        />
      </label>
      <Field control={optionControl('confidence', 'Confidence', options.confidence ?? 95, CONFIDENCES)} />
      {error && (
        <p role="alert" data-tone="worse">
          {error}
        </p>
      )}
      <button class="pushed" onClick={() => apply({ options: { stats: null } })}>
        Default columns
      </button>
    </div>
  );
}

const METHODS: [Options['percentileMethod'], string][] = [
  ['linear', 'Linear, as numpy'],
  ['weibull', 'Weibull (n+1)'],
];
const CONFIDENCES = ([90, 95, 99] as const).map((percent): [Options['confidence'], string] => [percent, `${percent}%`]);

function Field({ control }: { control: Control }): JSX.Element {
  return (
    <label class="field">
      {control.label} <Select control={control} />
    </label>
  );
}

function typedNumber(text: string): number {
  return Number(text.replace(',', '.').replace('%', '').trim() || NaN);
}

function inOrder(ids: StatId[]): StatId[] {
  const rank = (id: StatId): number =>
    percentileOf(id) ?? (id === 'max' ? 101 : BEFORE_PERCENTILES.indexOf(id) - BEFORE_PERCENTILES.length);
  return [...new Set(ids)].sort((a, b) => rank(a) - rank(b));
}
