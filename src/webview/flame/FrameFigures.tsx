import type { JSX } from 'preact';
import { type FlameBlock, type Frame, type Sentence, shortened } from '../../protocol';
import { Facts } from '../widgets/Words';

/** What a frame's tooltip says. */
export function FrameFigures({ block: { unit, total }, frame }: { block: FlameBlock; frame: Frame }): JSX.Element {
  const { name, value, self, calls, baseValue, code } = frame;
  const facts: Sentence[] = [
    ['Total ', { value, unit }, ...(total > 0 ? [' (', { value: value / total, unit: 'share' }, ')'] : [])],
    ['self ', { value: self, unit }],
  ];
  if (calls !== undefined) facts.push([{ value: calls, unit: 'count' }, calls === 1 ? ' call' : ' calls']);
  return (
    <>
      <code>{shortened(name, 600)}</code>
      <p>
        <Facts facts={facts} />
      </p>
      {baseValue !== undefined && (
        <p>
          <Facts facts={[['Base ', { value: baseValue, unit }], [{ value: value - baseValue, unit, signed: true }]]} />
        </p>
      )}
      {code && <p data-tone="muted">{code.line ? `${code.file}:${code.line}` : code.file}</p>}
    </>
  );
}
