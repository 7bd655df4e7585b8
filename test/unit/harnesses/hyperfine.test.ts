import { expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';
import { measureOf, problemsOf } from './support';

const exported = (...results: object[]) =>
  loadContent(JSON.stringify({ results: results.map((result) => ({ mean: 1, times: [1], ...result })) }));

it('agrees with the summary that hyperfine computed from the same times', async () => {
  const text = fixtureText('hyperfine/two-commands.json');
  const run = await loadContent(text);
  for (const { command, mean, median, stddev, user } of JSON.parse(text).results) {
    const [ownMean, p50, ownStddev] = [mean, median, stddev].map((seconds) => expect.closeTo(seconds * 1e9, 3));
    expect(summaryOf(run).find(command, 'time')).toMatchObject({ count: 20, mean: ownMean, p50, stddev: ownStddev });
    expect(summaryOf(run).find(command, 'user')!.mean).toBe(user * 1e9);
    expect(measureOf(run, command, 'time').ownProcess).toBe('row');
  }
});

it('reads version 2 under the same metric', async () => {
  const summary = summaryOf(await loadContent(fixtureText('hyperfine/version-2.json')));
  expect(summary.find('nap', 'time')).toMatchObject({ min: 125e6, max: 250e6 });
  expect(summary.find('nap', 'memory_peak_resident')).toMatchObject({ unit: 'bytes', mean: 2048 });
});

it('marks a command that failed or was killed', async () => {
  const run = await exported(
    { command: 'a', exit_codes: [0] },
    { command: 'b', times: [1, 2, 3], exit_codes: [0, 1, null] },
  );
  expect(run.subjects.map(({ failed, note }) => [failed, note])).toEqual([
    [undefined, undefined],
    [true, 'failed in 2 of 3 runs'],
  ]);
  expect(problemsOf(run)).toEqual(['benchmark-failed@1']);
});

it('never pools two commands of one name', async () => {
  const run = await exported(
    { command: 'a', parameters: { n: '1' } },
    { command: 'a', parameters: { n: '2' } },
    { command: 'b' },
    { command: 'b' },
  );
  expect(run.subjects.map(({ param }) => param)).toEqual(['n=1', 'n=2', '', '#2']);
});

it('reads the CSV export as a summary with no count', async () => {
  const run = await loadContent('command;mean;stddev;median;user;system;min;max\na;0,5;0;0,5;0,25;0;0,5;0,5\nb;0,25\n');
  const series = summaryOf(run).find('a', 'time')!;
  expect(series).toMatchObject({ mean: 5e8, p50: 5e8, min: 5e8, max: 5e8 });
  expect([series.count, series.stddev, series.p99]).toEqual([undefined, undefined, undefined]);
  expect(problemsOf(run)).toEqual(['result-unreadable@3']);
});

it('reads the console output, also as copied from a web page', async () => {
  const text = fixtureText('hyperfine-text/console.txt');
  for (const variant of [text, text.replaceAll(' ', '\u00a0')]) {
    const summary = summaryOf(await loadContent(variant));
    expect(summary.find('sort -n n.txt', 'time')).toMatchObject({
      count: 10,
      mean: 21.2e6,
      stddev: 0.7e6,
      min: 20.5e6,
      max: 23.5e6,
    });
    expect(summary.find('xz n.txt', 'time')).toMatchObject({ count: 1, mean: 1.25e9 });
  }
});
