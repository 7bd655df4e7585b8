// Turns branches into a bounded list of frames. What is too narrow or too deep to send is merged, never left out.
import type { Subject } from '../../../model';
import { type Frame, rowKey, sortedBy } from '../../../protocol';
import type { Branch } from './branch';
import { type Place, placeOfChild, zoomText } from './zoom';

const MOST_FRAMES = 3000;
const MOST_LEVELS = 120;
/** About half a pixel of a wide editor. */
const NARROWEST_SHARE = 1 / 2000;
/** So many of the zoomed frame's children are drawn however narrow, so that zooming always gets further. */
const FEWEST_CHILDREN = 100;

export interface Drawing {
  subjects: Subject[];
  /** 1 for each subject to highlight. */
  matched?: Uint8Array;
  /** Widest first, with a zoom for each frame; otherwise in order of first appearance. */
  zoomable: boolean;
  counted: boolean;
  /** What the base's values are multiplied by before a frame's change is taken; 1 by default. */
  baseScale?: number;
}

/** The frames of `top`, which stands at `depth`, and of all beyond it but its `place.skipped` widest children. */
export function layOut(
  drawing: Drawing,
  top: Branch,
  place: Place,
  depth: number,
): { frames: Frame[]; extent: number } {
  const unfolded = new Map<Branch, readonly Branch[]>();
  const ordered = (branches: readonly Branch[]): readonly Branch[] =>
    drawing.zoomable ? widestFirst(branches) : branches;
  unfolded.set(top, ordered(top.children()).slice(place.skipped));
  const childrenOf = (branch: Branch): readonly Branch[] => {
    const children = unfolded.get(branch) ?? branch.children();
    unfolded.set(branch, children);
    return children;
  };
  const extent = place.skipped > 0 ? sumOf(childrenOf(top), ({ value }) => value) : top.value;

  for (let narrowest = extent * NARROWEST_SHARE; ; narrowest *= 2) {
    const frames: Frame[] = [];
    // Recursion stops at MOST_LEVELS.
    const draw = (branch: Branch, at: Place, level: number, start: number): void => {
      frames.push(frameOf(drawing, branch, at, depth + level, start));
      if (frames.length > MOST_FRAMES) return;
      const children = childrenOf(branch);
      const always = level === 0 && drawing.zoomable ? FEWEST_CHILDREN : 0;
      const isDrawn = (child: Branch, i: number): boolean =>
        level < MOST_LEVELS && (child.value >= narrowest || i < always);
      const rest = children.filter((child, i) => !isDrawn(child, i));
      for (const child of ordered(children.filter(isDrawn))) {
        draw(child, placeOfChild(at, child, drawing.subjects), level + 1, start);
        start += child.value;
      }
      if (rest.length === 0) return;
      const skipped = at.skipped + children.length - rest.length;
      frames.push(mergedFrame(drawing, rest, { ...at, skipped }, depth + level + 1, start));
    };
    draw(top, place, 0, 0);
    if (frames.length <= MOST_FRAMES) return { frames, extent };
  }
}

/** Ties go by subject, so that the order does not depend on that of the calls. */
function widestFirst(branches: readonly Branch[]): Branch[] {
  if (branches.length < MOST_FRAMES) return [...branches].sort((a, b) => b.value - a.value || a.subject - b.subject);
  const bySubject = sortedBy(branches, ({ subject }) => subject, false);
  return sortedBy(bySubject, ({ value }) => value, true);
}

export function frameOf(drawing: Drawing, branch: Branch, place: Place, depth: number, start: number): Frame {
  const subject: Subject | undefined = drawing.subjects[branch.subject];
  return {
    name: subject?.name ?? 'all',
    key: subject ? rowKey(subject) : '',
    depth,
    start,
    value: branch.value,
    self: branch.self,
    calls: drawing.counted && subject ? branch.calls : undefined,
    ...difference(drawing, branch.value, branch.baseValue),
    matched: drawing.matched?.[branch.subject] === 1 || undefined,
    code: subject?.code,
    zoom: drawing.zoomable ? zoomText({ ...place, skipped: 0 }) : undefined,
  };
}

function mergedFrame(drawing: Drawing, branches: Branch[], place: Place, depth: number, start: number): Frame {
  const value = sumOf(branches, (branch) => branch.value);
  const baseValue = branches[0].baseValue === undefined ? undefined : sumOf(branches, (each) => each.baseValue ?? 0);
  return {
    name:
      branches.length === 1
        ? `${drawing.subjects[branches[0].subject].name} …`
        : `${branches.length.toLocaleString('en')} more`,
    key: '',
    merged: true,
    depth,
    start,
    value,
    self: sumOf(branches, ({ self }) => self),
    ...difference(drawing, value, baseValue),
    matched: branches.some(({ holdsMatch }) => holdsMatch) || undefined,
    zoom: drawing.zoomable ? zoomText(place) : undefined,
  };
}

function difference(
  { baseScale = 1 }: Drawing,
  value: number,
  baseValue?: number,
): Pick<Frame, 'change' | 'baseValue'> {
  if (baseValue === undefined) return {};
  const base = baseValue * baseScale;
  return { baseValue, change: (value - base) / Math.max(value, base) || 0 };
}

function sumOf(branches: readonly Branch[], amount: (branch: Branch) => number): number {
  return branches.reduce((sum, branch) => sum + amount(branch), 0);
}
