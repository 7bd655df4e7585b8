// What changed inside a function: the callees whose own time or number of calls moved.
import type { Block, ListBlock } from '../../../protocol';
import { comparisonsOf } from '../../compare/comparison';
import type { ViewContext } from '../../view';
import { count, muted, nameSpan, patching } from '../spans';
import { callShifts } from './callShifts';
import { sampleShifts } from './sampleShifts';
import type { Shift } from './shift';

const LISTED = 6;

/** For the detail of a function in a comparison of the first side with side `sideIndex`. */
export function changedInsideBlocks(context: ViewContext, key: string, sideIndex: number): Block[] {
  const comparison = comparisonsOf(context)[sideIndex - 1];
  const shown = comparison?.find(key, context.query.metric);
  const change = shown?.grain === 'call' ? comparison.find(key, 'duration') : shown;
  if (!change?.isMatched || context.query.scope.groupBy === 'thread') return [];
  const shifts = (change.grain === 'sample' ? sampleShifts : callShifts)(context, comparison, change);
  if (!shifts) return [];

  // What is proven comes first; of the largest, what got worse leads.
  const byProof = (a: Shift, b: Shift): number => +b.proven - +a.proven;
  shifts.sort((a, b) => byProof(a, b) || Math.abs(b.impact) - Math.abs(a.impact));
  const listed = shifts.slice(0, LISTED).sort((a, b) => byProof(a, b) || Math.sign(b.impact) - Math.sign(a.impact));
  const items: ListBlock['items'] = listed.map(({ callee, amount, manner, proven }) => {
    const tone = !proven ? 'muted' : amount.value > 0 ? 'worse' : 'better';
    const isOwn = callee.key === change.key;
    const { subject } = callee.series;
    const name = isOwn ? 'its own code' : subject.kind === 'offCpu' ? 'time off the CPU' : nameSpan(subject);
    return {
      text: [
        { text: amount.value > 0 ? '▲ ' : '▼ ', tone },
        { ...amount, signed: true, tone },
        ' ',
        name,
        ...muted(' ', ...manner),
      ],
      action: isOwn ? undefined : patching({ focus: callee.key }),
    };
  });
  if (shifts.length > LISTED) items.push({ text: muted('and ', count(shifts.length - LISTED), ' smaller') });
  if (shifts.length === 0) items.push({ text: muted('Nothing inside it moved by more than the noise.') });
  return [{ kind: 'list', id: 'changedInside', title: 'What changed inside it', items }];
}
