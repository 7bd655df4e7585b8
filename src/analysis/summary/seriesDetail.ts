import type { Subject } from '../../model';
import type { Block, Detail, Sentence, StatId } from '../../protocol';
import { histogramChart, percentileChart } from '../charts/distribution';
import { overTimeChart } from '../charts/overTime';
import type { Series } from '../select/series';

const FACTS: StatId[] = ['min', 'mean', 'stddev', 'p99.9'];
const ENOUGH_FOR_A_CURVE = 10;

/** The heading of a detail. `isFunction` adds the link to the source. */
export function detailHeading(
  { name, param, code, kind }: Subject,
  isFunction: boolean,
): Pick<Detail, 'title' | 'param' | 'source'> {
  const file = code?.file.split(/[\\/]/).pop();
  const label = file ? file + (code?.line ? `:${code.line}` : '') : 'Go to source';
  return {
    title: name,
    param: param || undefined,
    source: isFunction && !kind ? { label, action: { kind: 'source', name, code } } : undefined,
  };
}

/** The figures and charts that any series has. A view adds its own to them. `brief` leaves out the slowest chart. */
export function seriesDetail(series: Series, isFunction = false, brief = false): Detail {
  const { unit, subject } = series;
  const count = series.hasValues ? (series.stat('count') ?? 0) : 0;
  const facts: Sentence[] = Object.entries(series.figures(count >= 1000 ? FACTS : FACTS.slice(0, -1))).map(
    ([id, value = NaN]) => [
      { text: `${id} `, tone: 'muted' },
      { value, unit },
    ],
  );
  for (const text of [subject.help, subject.note]) if (text) facts.push([{ text, tone: 'muted' }]);

  const drawn = { series, label: series.name };
  const blocks: Block[] = [];
  if (count > 1) blocks.push(histogramChart([drawn], count >= 100 ? ['p50', 'p99'] : ['p50']));
  if (count >= ENOUGH_FOR_A_CURVE) blocks.push(percentileChart([drawn]));
  if (count > 1 && !brief) blocks.push(overTimeChart(drawn));
  if (count <= 1) {
    const text =
      count === 1
        ? 'There is only one value, so there is no distribution to draw.'
        : 'The input holds only summary figures, so there is no distribution to draw.';
    blocks.push({ kind: 'list', id: 'noDistribution', items: [{ text: [{ text, tone: 'muted' }] }] });
  }
  return { ...detailHeading(subject, isFunction), facts, controls: [], blocks };
}
