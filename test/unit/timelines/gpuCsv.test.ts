import { expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { problemsOf, totalsOf } from '../traces/figures';

it('subtracts timestamps past 2^53 exactly, and nests no kernel in another', async () => {
  const [run] = await loadFixture('gpu-csv/kernel_trace.csv');
  expect(totalsOf(run)).toEqual({
    'void scale<float>(float*, int)': [2, 1001 + 3003, 1001 + 3003],
    'reduce(float const*, float*)': [1, 303, 303],
  });
  expect(run.lanes.map(({ name }) => name)).toEqual(['GPU 1 queue 1', 'GPU 1 queue 2']);
});

it.each([
  ['grouped', (time: string) => `"${BigInt(time).toLocaleString('en-US')}"`],
  ['with a point', (time: string) => `${time}.0`],
  ['with an exponent', (time: string) => `${time[0]}.${time.slice(1)}E+15`],
])('keeps such timestamps exact when they are %s', async (_, spell) => {
  const text = fixtureText('gpu-csv/kernel_trace.csv')
    .replace(/\d{16}/g, spell)
    .replace('\n', '\n,,,,,,ns,ns\n');
  expect(totalsOf(await loadContent(text))['reduce(float const*, float*)']).toEqual([1, 303, 303]);
});

it('takes the unit from the header, with decimal points or commas', async () => {
  const text = fixtureText('gpu-csv/cuda_gpu_trace.csv');
  const german = text.replace(/,(?! )/g, ';').replace(/(\d)\.(\d)/g, '$1,$2');
  for (const content of [text, german]) {
    expect(totalsOf(await loadContent(content))['saxpy(int, float, float *)']).toEqual([2, 4576, 4576]);
  }
});

it('nests the API calls of a thread', async () => {
  const rows = [
    'Function,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp',
    'inner,7,2,120,150',
    'outer,7,1,100,200',
  ];
  expect(totalsOf(await loadContent(rows.join('\n')))).toEqual({ outer: [1, 100, 70], inner: [1, 30, 30] });
});

it('counts a dispatch once, however many counters it has', async () => {
  const header = 'Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp';
  const rows = [header, '1,k,WAVES,4,10,30', '1,k,CYCLES,90,10,30', '2,k,WAVES,4,40,45'];
  expect(totalsOf(await loadContent(rows.join('\n'))).k).toEqual([2, 25, 25]);
});

it('reads each table of times that nsys prints, and no table of sizes', async () => {
  const { find, series } = summaryOf(await loadFixture('gpu-csv/nsys-stats.txt'));
  expect(find('cudaMalloc')).toMatchObject({ count: 3, sum: 9000, mean: 3000, p50: 2000, min: 1000, stddev: 2645.8 });
  expect(find('cudaLaunchKernel')).not.toHaveProperty('stddev');
  expect(find('saxpy(int, float, float *)')).toMatchObject({ count: 4, sum: 800, mean: 200, min: 90, max: 350 });
  expect(find('saxpy(int, float, float *)')).not.toHaveProperty('p50');
  expect(series).toHaveLength(3);
});

it('leaves out a row that is cut short', async () => {
  const run = await loadContent(fixtureText('gpu-csv/kernel_trace.csv').slice(0, -6));
  expect(totalsOf(run)['void scale<float>(float*, int)']).toEqual([1, 1001, 1001]);
  expect(problemsOf(run)).toEqual({ 'bad-rows': 1 });
});

it('refuses timestamps that a spreadsheet has shortened', async () => {
  const text = 'KernelName,BeginNs,EndNs\nk,1.62068E+14,1.62068E+14\n';
  await expect(loadContent(text)).rejects.toThrow(/Line 2: the time 1.62068E\+14 has lost its digits/);
});
