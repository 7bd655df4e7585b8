import { loadContent, summaryOf } from '../support';

/** Each series of some text as "name [param] metric unit", with its values' count and mean. */
export async function seriesIn(text: string | Uint8Array, chunkBytes?: number) {
  const { series } = summaryOf(await loadContent(text, {}, chunkBytes));
  return Object.fromEntries(
    series.map(({ name, param, metric, unit, count, mean }) => [
      [name, param && `[${param}]`, metric, unit].filter(Boolean).join(' '),
      [count, mean === undefined ? mean : Number(mean.toPrecision(12))],
    ]),
  );
}

/** The code and the lines of each problem. */
export async function problemsIn(text: string) {
  return Object.fromEntries((await loadContent(text)).problems.map(({ code, lines }) => [code, lines]));
}

export const lines = (...texts: string[]) => `${texts.join('\n')}\n`;
