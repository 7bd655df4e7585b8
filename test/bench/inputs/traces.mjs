import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { micros, randomFrom, written } from './program.mjs';

const EPOCH_US = 1_770_000_000_000_000;
const USUAL_ARGS = '{"shape": [[32, 128], [128, 512]], "dtype": "float", "sequence": 4711}';

const completeEvents = (shape, args) =>
  written(shape, ({ name, thread, time, start }) =>
    start === undefined
      ? ''
      : `,\n{"ph": "X", "cat": "op", "name": "${name}", "pid": 1, "tid": ${thread + 1}, "ts": ${micros(start, EPOCH_US)}, "dur": ${micros(time - start)}, "args": ${args}}`,
  );

const chrome = (pieces) => ({ head: '{"traceEvents":[{}', pieces, tail: ']}\n' });

export const chromeComplete = (shape, args = USUAL_ARGS) => chrome(completeEvents(shape, args));

const pairs = (shape) =>
  written(
    shape,
    ({ name, thread, time, start }) =>
      `,\n{"ts":${micros(time)},"ph":"${start === undefined ? 'B' : 'E'}","pid":1,"tid":${thread + 1},"name":"${name}"}`,
  );

export const chromePairs = (shape) => chrome(pairs(shape));

export const shuffled = (content) => ({
  ...content,
  arrange(pieces) {
    const random = randomFrom(5);
    for (let i = pieces.length - 1; i > 0; i--) {
      const other = Math.floor(random() * (i + 1));
      [pieces[i], pieces[other]] = [pieces[other], pieces[i]];
    }
  },
});

/** The indented call graph that uftrace and ftrace print. */
function graphLines(shape, lineOf) {
  let leaf = false;
  return written(shape, ({ name, thread, depth, time, start, isLeaf }) => {
    const wasLeaf = leaf;
    leaf = isLeaf;
    if (isLeaf) return '';
    const code = start === undefined ? `${name}() {` : wasLeaf ? `${name}();` : `} /* ${name} */`;
    return lineOf(start === undefined ? undefined : time - start, thread, time, '  '.repeat(depth) + code);
  });
}

const replayTime = (ns) => (ns < 1e6 ? `${micros(ns)} us` : `${micros(Math.floor(ns / 1000))} ms`);

export const uftraceReplay = () => ({
  head: '# DURATION     TID     FUNCTION\n',
  pieces: graphLines(
    {},
    (ns, thread, _, code) => `${(ns ? replayTime(ns) : '').padStart(11)} [ ${20000 + thread}] | ${code}\n`,
  ),
});

export const ftrace = () => ({
  head: '# tracer: function_graph\n#\n',
  pieces: graphLines(
    {},
    (ns, cpu, time, code) =>
      `${(5000 + time / 1e9).toFixed(6)} |   ${cpu})   ${(ns ? `${micros(ns)} us` : '').padEnd(12)}|  ${code}\n`,
  ),
});

export function perfetto() {
  const interned = new Map();
  const number = (writer, field, value) => writer.tag(field, WireType.Varint).uint64(value);
  const open = (writer, field) => writer.tag(field, WireType.LengthDelimited).fork();
  return {
    pieces: written({}, ({ name, thread, time, start }) => {
      const packet = number(number(open(new BinaryWriter(), 1), 8, 5e12 + time), 10, 1);
      if (!interned.has(name)) {
        interned.set(name, interned.size + 1);
        number(open(open(packet, 12), 2), 1, interned.size)
          .tag(2, WireType.LengthDelimited)
          .string(name)
          .join()
          .join();
      }
      number(number(open(packet, 11), 9, start === undefined ? 1 : 2), 11, 7_000_000_000 + thread);
      if (start === undefined) number(packet, 10, interned.get(name));
      return Buffer.from(packet.join().join().finish()).toString('latin1');
    }),
  };
}

/** One text for each finished call, which gets the ids that a span needs. */
function spans(textOf) {
  const path = [];
  let count = 0;
  const hex = (id, width = 16) => id.toString(16).padStart(width, '0');
  return written({}, (step) => {
    if (step.start === undefined) return path.push(++count) && '';
    const trace = hex(path[0], 32);
    const id = hex(path.pop());
    return textOf({ ...step, trace, id, parent: path.length > 0 ? hex(path.at(-1)) : '' });
  });
}

const epochNs = (ns) => `1770${String(ns).padStart(15, '0')}`;
const otlpSpan = ({ name, trace, id, parent, start, time }) =>
  `{"traceId":"${trace}","spanId":"${id}","parentSpanId":"${parent}","name":"${name}","kind":2,"startTimeUnixNano":"${epochNs(start)}","endTimeUnixNano":"${epochNs(time)}","attributes":[{"key":"http.route","value":{"stringValue":"/cart"}}]}`;
const jaegerSpan = ({ name, trace, id, parent, start, time }) =>
  `{"traceID":"${trace}","spanID":"${id}","operationName":"${name}","references":[${parent && `{"refType":"CHILD_OF","traceID":"${trace}","spanID":"${parent}"}`}],"startTime":${EPOCH_US + Math.floor(start / 1000)},"duration":${Math.floor((time - start) / 1000)},"tags":[],"processID":"p1"}`;
const FIRST_SPAN = { name: 'start', trace: 'f'.repeat(32), id: 'f'.repeat(16), parent: '', start: 0, time: 1000 };

export const otlp = () => ({
  head: `{"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},"scopeSpans":[{"spans":[${otlpSpan(FIRST_SPAN)}`,
  pieces: spans((span) => `,${otlpSpan(span)}`),
  tail: ']}]}]}\n',
});

export const jaeger = () => ({
  head: `{"data":[{"traceID":"${FIRST_SPAN.trace}","spans":[${jaegerSpan(FIRST_SPAN)}`,
  pieces: spans((span) => `,${jaegerSpan(span)}`),
  tail: '],"processes":{"p1":{"serviceName":"shop"}}}]}\n',
});

export const rocprof = () => ({
  head: '"Kind","Agent_Id","Queue_Id","Thread_Id","Kernel_Name","Start_Timestamp","End_Timestamp","Grid_Size_X"\n',
  pieces: written({ depth: 0 }, ({ name, thread, time, start }) =>
    start === undefined
      ? ''
      : `"KERNEL_DISPATCH",1,${thread},69,"void ${name}<float>(float*, int)",${8e15 + start},${8e15 + time},1024\n`,
  ),
});

/** One text for each entry, which gets the names on the stack, outermost first. */
function stacks(textOf) {
  const path = [];
  return written({}, ({ name, depth, time, start }) => {
    path.splice(depth, Infinity, name);
    return start === undefined ? textOf(path, time) : '';
  });
}

export const perfScript = () => ({
  pieces: stacks((path, time) => {
    // A sample falls anywhere in the leaf, but in a caller only on one of its few calls.
    const frames = path.map(
      (name, depth) =>
        `\t    55d0c0de1a2b ${name}+0x${(time % (depth === path.length - 1 ? 64 : 4)).toString(16)} (/usr/bin/server)\n`,
    );
    return `server 4100 ${(900 + time / 1e9).toFixed(6)}:     250000 cpu-clock: \n${frames.reverse().join('')}\n`;
  }),
});

export const folded = () => ({ pieces: stacks((path, time) => `main;${path.join(';')} ${1 + (time % 50)}\n`) });
