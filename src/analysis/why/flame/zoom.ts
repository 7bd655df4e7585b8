// The `zoom` choice: a frame's address, of one size at any depth.
import type { Subject } from '../../../model';
import type { CallTree } from '../tree/callTree';
import type { Branch } from './branch';

export interface Place {
  /** As `Branch.node`. */
  node: number;
  /** How many frames lead to it. */
  levels: number;
  /** A hash of their names. Nodes are numbered anew when the input changes, and a stale zoom must not pick another. */
  check: number;
  /** How many of its widest children are out of view, after a zoom into the merged rest. */
  skipped: number;
}

export const WHOLE: Place = { node: 0, levels: 0, check: 0, skipped: 0 };

export function placeOfChild({ levels, check }: Place, { node, subject }: Branch, subjects: Subject[]): Place {
  const { name } = subjects[subject];
  for (let i = 0; i < name.length; i++) check = (Math.imul(check, 31) + name.charCodeAt(i)) >>> 0;
  return { node, levels: levels + 1, check, skipped: 0 };
}

export function zoomText({ node, levels, check, skipped }: Place): string {
  return levels === 0 && skipped === 0 ? '' : [node, levels, check, skipped].join('.');
}

export interface Step {
  branch: Branch;
  place: Place;
}

/** The branches from the root to the zoomed one; only the root when the tree no longer has it. */
export function stepsTo(zoom: string | undefined, tree: CallTree, root: Branch, fromLeaves: boolean): Step[] {
  const whole = [{ branch: root, place: WHOLE }];
  if (!zoom || !/^\d+\.\d+\.\d+\.\d+$/.test(zoom)) return whole;
  const [node, levels, check, skipped] = zoom.split('.').map(Number);
  if (node >= tree.paths.size) return whole;
  const path = tree.paths.pathTo(node);
  const steps = [...whole];
  let last = steps[0];
  for (const subject of (fromLeaves ? path.reverse() : path).slice(0, levels)) {
    const branch = last.branch.children().find((child) => child.subject === subject);
    if (!branch) return whole;
    steps.push((last = { branch, place: placeOfChild(last.place, branch, tree.subjects) }));
  }
  if (last.place.levels !== levels || last.place.check !== check) return whole;
  if (skipped > 0 && skipped < last.branch.children().length) last.place = { ...last.place, skipped };
  return steps;
}
