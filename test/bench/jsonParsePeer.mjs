// What a script does with a Chrome trace: JSON.parse, then percentiles of duration and self time by name.
// Epoch timestamps lose digits in JSON.parse, so its self times are only near the truth.
import { readFileSync } from 'node:fs';

const { traceEvents } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const stacks = new Map();
const byName = new Map();

function record(name, duration, self) {
  if (!byName.has(name)) byName.set(name, [[], []]);
  const [durations, selves] = byName.get(name);
  durations.push(duration);
  selves.push(self);
}

for (const event of traceEvents) {
  if (!stacks.has(event.tid)) stacks.set(event.tid, []);
  const stack = stacks.get(event.tid);
  if (event.ph === 'B') stack.push({ ts: event.ts, inside: 0 });
  else if (event.ph === 'E') {
    const { ts, inside } = stack.pop();
    if (stack.length > 0) stack.at(-1).inside += event.ts - ts;
    record(event.name, event.ts - ts, event.ts - ts - inside);
  } else if (event.ph === 'X') {
    // Callees are written before their caller.
    let self = event.dur;
    while (stack.length > 0 && stack.at(-1).ts >= event.ts) self -= stack.pop().dur;
    stack.push(event);
    record(event.name, event.dur, self);
  }
}

function percentiles(values) {
  const sorted = Float64Array.from(values).sort();
  return [0, 0.5, 0.9, 0.95, 0.99, 1].map((rank) => sorted[Math.floor(rank * (sorted.length - 1))]);
}
console.log(JSON.stringify([...byName].map(([name, lists]) => [name, ...lists.map(percentiles)])));
