import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readFile } from '../../../src/formats';
import { Input } from '../../../src/formats/shared/input';
import { memorySource } from '../../../src/formats/shared/source';

const MEGABYTE = 2 ** 20;
const BENCHMARK = '{"context":{"num_cpus":1},"benchmarks":[{"name":"a","iterations":1,"real_time":1,"cpu_time":1,"x":';

/** The start, and then the same megabyte again and again. */
const padded = (start: string, filler: string, megabytes: number, pack = (bytes: Buffer) => bytes) => [
  pack(Buffer.from(start)),
  ...new Array(megabytes).fill(pack(Buffer.alloc(MEGABYTE, filler))),
];

it.each([
  ['a long line', padded('name,time_ns\na,1\na,2\n', '7', 200), /line is over 64 MB/],
  ['a huge event', padded('[{"ph":"X","ts":1,"dur":1,"name":"', 'a', 200), /event at byte 1 is over 64 MB/],
  ['deep JSON', padded(BENCHMARK, '[', 3), /nests more than 1 million levels/],
  ['very many JSON arrays', padded(`${BENCHMARK}[`, '[] ,', 40), /more than 10 million JSON objects/],
])('refuses %s', async (_, parts, message) => {
  await expect(readFile(memorySource('input', parts))).rejects.toThrow(message);
});

it('refuses a compression bomb', async () => {
  const input = await Input.open(memorySource('input', padded('[', ' ', 700, gzipSync)));
  const drain = async () => {
    for await (const chunk of input.bytes()) void chunk;
  };
  await expect(drain()).rejects.toThrow(/expands to more than 500 times/);
});
