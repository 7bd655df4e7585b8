// A recording of live counters: JSON Lines with one reply per line. A single reply is a recording too.
import type { Metric } from '../../../model';
import type { FileFormat } from '../../shared/format';
import { checkMemory } from '../../shared/limits';
import { grown, RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import { parseReply, type Reply } from './reply';
import { Steps } from './steps';

const VALUE: Metric = { metric: 'value', unit: '' };
const DELTA: Metric = { metric: 'delta', unit: '' };
const RATE: Metric = { metric: 'rate', unit: '/s' };
const SHORTEST_USUAL_COUNTER_BYTES = 12;
const BYTES_PER_ROW = 64;
const MOST_LINES_OF_A_REPLY = 100_000;

export const liveRecording: FileFormat = {
  id: 'live-counters',
  title: 'Live counter recording',

  sniff({ text }) {
    if (/"sample_time"\s*:/.test(text) && /"sample"\s*:\s*\{/.test(text)) return 3;
    return /^\s*\{\s*"status"\s*:\s*("failed"\s*(\}|,\s*"error")|"ok"\s*,\s*"sample"\s*:\s*\{)/.test(text) ? 2 : 0;
  },

  async read(input, out) {
    const recording = new Recording(out, input.source.size);
    // A formatter spreads a reply over lines, from an opening brace that stands alone to a closing one.
    let open: { lines: string[]; first: number; closer: string } | undefined;
    await input.forEachLine((line, number, ended) => {
      const brace = line.indexOf('{');
      if (open) {
        open.lines.push(line);
        if (!line.startsWith(open.closer) && open.lines.length < MOST_LINES_OF_A_REPLY) return;
        recording.add(parseReply(open.lines.join('').replace(/,\s{0,9}$/, '')), open.first);
        open = undefined;
      } else if (line.trim() === '{') open = { lines: [line], first: number, closer: `${line.slice(0, brace)}}` };
      else if (brace >= 0) {
        for (const text of repliesIn(line.slice(brace))) {
          const reply = parseReply(text.slice(0, text.lastIndexOf('}') + 1));
          if (ended || !('failure' in reply) || text.trimEnd().endsWith('}')) recording.add(reply, number);
          else recording.cutOff(number);
        }
      } else if (line.trim() && !/^\s*[#[\]]/.test(line)) recording.add({ failure: 'the line is not a reply' }, number);
    });
    if (open) recording.cutOff(open.first);
    recording.finish();
  },
};

/** Replies have no line end of their own, so `curl >> file` runs them together. */
function repliesIn(line: string): string[] {
  return line.indexOf('}') >= line.length - 2 ? [line] : line.split(/(?<=\})[,\s]{0,9}(?=\{\s*"status")/);
}

class Recording {
  private readonly steps = new Steps();
  private readonly rows: RowTable;
  private deltas = new Float64Array(0);
  private rates = new Float64Array(0);
  /** The subject of each place in the last reply. */
  private readonly subjects: number[] = [];
  private readonly falls = new Map<number, number>();
  private tick = 0;
  private isTimed = true;

  constructor(
    private readonly out: RunBuilder,
    fileBytes: number,
  ) {
    const expectedRows = Math.min(fileBytes / SHORTEST_USUAL_COUNTER_BYTES, out.memoryBudget / BYTES_PER_ROW);
    this.rows = new RowTable(
      { grain: 'interval', metric: VALUE, columns: ['at', 'tick', 'elapsed'], expectedRows },
      out.memoryBudget,
    );
  }

  add(reply: Reply, line: number): void {
    const { out, rows, steps } = this;
    if ('failure' in reply) {
      const message = `{n} {poll|polls} failed and {is a gap|are gaps} in the figures (${reply.failure}).`;
      return out.problem('poll-failed', 'loss', message, line);
    }
    const before = steps.at;
    this.isTimed &&= reply.time !== undefined;
    steps.advance(reply, (name, { value, delta, rate }, i) => {
      if (i === this.subjects.length || out.subjects[this.subjects[i]].name !== name)
        this.subjects[i] = out.subject(name);
      const subject = this.subjects[i];
      const row = rows.add(subject, value);
      if (row === this.deltas.length) {
        checkMemory(row, BYTES_PER_ROW, out.memoryBudget);
        this.deltas = grown(this.deltas, rows.values.length);
        this.rates = grown(this.rates, rows.values.length);
      }
      rows.at[row] = steps.at;
      rows.tick[row] = this.tick;
      rows.elapsed[row] = this.isTimed ? steps.at - before : NaN;
      this.deltas[row] = delta;
      this.rates[row] = rate;
      if (delta < 0) this.falls.set(subject, (this.falls.get(subject) ?? 0) + 1);
      out.foundAt(subject, line);
    });
    this.tick++;
    if (steps.restarted) {
      const message =
        'The server’s clock did not advance at {n} {point|points}, as after a restart. No delta spans {it|them}.';
      out.problem('server-restarted', 'loss', message, line);
    }
    if (reply.others.length > 0) {
      const message = `{n} {value is|values are} not a number and left out, such as that of ${reply.others[0]}.`;
      out.problem('not-a-number', 'loss', message, line, reply.others.length);
    }
  }

  cutOff(line: number): void {
    this.out.problem('cut-off', 'error', 'The file ends in the middle of a reply, which is left out.', line);
  }

  finish(): void {
    const { length } = this.rows;
    const dataset = this.rows.finish();
    dataset.measures.push(
      { ...DELTA, values: this.deltas.subarray(0, length) },
      { ...RATE, values: this.rates.subarray(0, length) },
    );
    if (!this.isTimed) {
      dataset.at = undefined;
      this.out.problem('no-clock', 'info', 'Some replies have no sample_time, and so no rates.');
    }
    this.out.subjects.forEach((subject, id) => {
      const falls = this.falls.get(id);
      subject.leadingMetric = falls || !this.isTimed || this.tick < 2 ? VALUE.metric : RATE.metric;
      if (falls) subject.note = `fell ${falls === 1 ? 'once' : `${falls} times`}: a gauge, or a counter that was reset`;
    });
    this.out.addDataset(dataset);
  }
}
