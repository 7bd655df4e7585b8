// pprof's protobuf, which is usually gzipped. Every sample type becomes a weight.
import { type Metric, SAMPLES } from '../../model';
import { nanosecondsIn, UserError } from '../../protocol';
import type { FileFormat } from '../shared/format';
import type { RunBuilder } from '../shared/runBuilder';
import type { Profile } from './pprofMessage';
import { ROOT, SampleBuilder } from './sampleBuilder';

/* eslint-disable no-control-regex -- these match protobuf tags */
const SAMPLE_TYPE = /\x0a[\x04-\x08]\x08[\x80-\xff]{0,2}[\x01-\x7f]\x10/;
/** Go writes the time and the period before the sample types. */
const OPENING = new RegExp(
  `^(?:[\\x48\\x50\\x60][\\x80-\\xff]{0,9}[\\0-\\x7f]|\\x5a\\x04\\x08[^]\\x10[^]){0,4}${SAMPLE_TYPE.source}`,
);
/** The string table begins with the empty string. */
const STRING_TABLE = /\x32\x00\x32[\x01-\x7f]/;
const OTHER_FIELD = /^[\x12\x1a\x22\x2a\x32]/;
/* eslint-enable no-control-regex */
/** Real profiles have up to a dozen or so. */
const MAX_SAMPLE_TYPES = 100;

export const pprof: FileFormat = {
  id: 'pprof',
  title: 'pprof profile',

  sniff({ bytes }) {
    const start = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    return OPENING.test(start)
      ? 3
      : OTHER_FIELD.test(start) && STRING_TABLE.test(start) && SAMPLE_TYPE.test(start)
        ? 2
        : 0;
  },

  async read(input, out) {
    const { decodeProfile, decodeSample } = await import('./pprofMessage');
    const profile = decodeProfile(await input.allBytes());
    const { strings, types } = profile;
    if (types.length > MAX_SAMPLE_TYPES) throw new UserError(`It has more than ${MAX_SAMPLE_TYPES} sample types.`);
    if (profile.damaged)
      out.problem('profile-damaged', 'error', 'The profile is cut off or damaged, so samples or names may be missing.');
    if (types.length === 0 || types.some(({ name, unit }) => Math.max(name, unit) >= strings.length)) return;

    // The type that the producer prefers comes first, and so is shown first.
    const order = types
      .map((_, i) => i)
      .sort((a, b) => +(types[b].name === profile.defaultType) - +(types[a].name === profile.defaultType));
    const scales = types.map(({ unit }) => nanosecondsIn(strings[unit]) ?? 1);
    const samples = new SampleBuilder(out, types.length);
    const framesOf = frameLookup(profile, out);
    for (const bytes of profile.samples) {
      const sample = decodeSample(bytes);
      if (sample?.values.length !== types.length) {
        out.problem('sample-unreadable', 'loss', '{n} {sample is|samples are} damaged and left out.');
        continue;
      }
      let node = ROOT;
      for (let i = sample.locations.length - 1; i >= 0; i--) {
        for (const subject of framesOf(sample.locations[i])) node = samples.node(node, subject);
      }
      const row = samples.add(node === ROOT ? samples.node(ROOT, out.subject('[unknown]')) : node);
      order.forEach((type, i) => (samples.weights[i][row] = Number(sample.values[type]) * scales[type]));
    }
    samples.finish(order.map((i) => metricOf(strings[types[i].name], strings[types[i].unit])));
  },
};

function metricOf(name: string, unit: string): Metric {
  if (/^samples?$/.test(name) && !nanosecondsIn(unit)) return SAMPLES;
  return { metric: name, unit: nanosecondsIn(unit) ? 'ns' : unit };
}

/** The subjects at a location, outermost first. One with no symbols is named after its binary, as pprof does. */
function frameLookup(
  { locations, functions, mappings, strings }: Profile,
  out: RunBuilder,
): (id: number | string) => number[] {
  const known = new Map<number | string, number[]>();
  return (id) => {
    let subjects = known.get(id);
    if (subjects) return subjects;
    const location = locations.get(id);
    subjects = (location?.functions ?? []).toReversed().flatMap((functionId) => {
      const { name = 0, file = 0, line = 0 } = functions.get(functionId) ?? {};
      return strings[name]
        ? out.subject(strings[name], '', { code: strings[file] ? { file: strings[file], line } : undefined })
        : [];
    });
    if (subjects.length === 0) {
      const binary = strings[mappings.get(location?.mapping ?? 0) ?? 0]?.split(/[\\/]/).pop();
      subjects.push(out.subject(`[${binary || 'unknown'}]`));
    }
    known.set(id, subjects);
    return subjects;
  };
}
