import type { Dataset } from '../../../model';
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { LLC_EVENTS, parseEventName } from '../../../model/counters/eventName';
import type { RunBuilder } from '../../shared/runBuilder';
import type { CountTable } from './countTable';

/** Gives the three Graviton5 events that share a name a subject each, in the dataset that `table` is becoming. */
export function splitLlcEvents(table: CountTable, dataset: Dataset, out: RunBuilder): void {
  const { subject, lane } = dataset;
  out.subjects.slice().forEach(({ name, param, note }, id) => {
    const { group, counter } = parseEventName(name);
    const first = group && counter === LLC_EVENTS[0] ? subject.indexOf(id) : -1;
    if (first < 0) return;
    const inFirstTick = subject.subarray(first, table.endOfStretch(first));
    const repeats = inFirstTick.filter((each, i) => each === id && lane?.[first + i] === lane?.[first]).length;
    if (repeats !== LLC_EVENTS.length) return;

    const ids = LLC_EVENTS.map((event, i) =>
      i === 0 ? id : out.subject(`${group}-${event}`, param, { help: eventMeaning(event), note }),
    );
    const tick = dataset.tick as Uint32Array;
    const lastTick = new Float64Array(out.lanes.length + 1).fill(-1);
    const seen = new Uint32Array(lastTick.length);
    for (let row = first; row < subject.length; row++) {
      if (subject[row] !== id) continue;
      const place = lane?.[row] ?? 0;
      if (lastTick[place] !== tick[row]) seen[place] = 0;
      lastTick[place] = tick[row];
      subject[row] = ids[seen[place]++ % ids.length];
    }
  });
}
