import type { Control, Options } from '../../protocol';
import { control } from '../controls';
import type { ViewContext } from '../view';

const USUAL_TRIMS = [0, 5, 10, 20, 25];

/** The share to trim and, once one is chosen, the confidence of the interval. */
export function trimControls({ query: { options } }: ViewContext): Control[] {
  const { trim, confidence = 95 } = options;
  const shares = [...new Set([...USUAL_TRIMS, trim ?? 0])].sort((a, b) => a - b);
  const trimming = control(
    'trim',
    'Trimming',
    String(trim),
    [
      ['none', 'No interval'],
      ...shares.map((share): [string, string] => [
        String(share),
        share ? `Trim ${share}% at each end` : 'Interval, untrimmed',
      ]),
    ],
    (share) => ({ options: { trim: share === 'none' ? null : Number(share) } }),
  );
  if (trim === undefined) return [trimming];
  const levels = ['90', '95', '99'].map((level): [string, string] => [level, `${level}% confidence`]);
  return [
    trimming,
    control('confidence', 'Confidence', String(confidence), levels, (level) => ({
      options: { confidence: Number(level) as Options['confidence'] },
    })),
  ];
}
