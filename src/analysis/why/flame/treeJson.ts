import { UserError } from '../../../protocol';
import type { CallTree, TreeWeight } from '../tree/callTree';
import { ROOT } from '../tree/pathTree';

const MOST_EXPORTED_PATHS = 2_000_000;

/** The whole top-down tree, as a list in which a path names its caller by index, since nesting has no depth limit. */
export function treeJson({ paths, subjects, totals, base }: CallTree, { grain, unit }: TreeWeight): object {
  const calls = paths.summedUp(paths.calls);

  const indexOf = new Int32Array(paths.size);
  const listed: object[] = [];
  for (let node = 1; node < paths.size; node++) {
    if (!totals[node] && !calls[node] && !base?.totals[node]) continue;
    if (listed.length === MOST_EXPORTED_PATHS)
      throw new UserError(
        `The call tree has over ${MOST_EXPORTED_PATHS / 1e6} million paths. Narrow the scope to export it.`,
      );
    const { name, param } = subjects[paths.subject[node]];
    indexOf[node] = listed.length;
    listed.push({
      name,
      param: param || undefined,
      parent: paths.parent[node] === ROOT ? undefined : indexOf[paths.parent[node]],
      total: totals[node],
      self: paths.self[node],
      calls: grain === 'call' ? paths.calls[node] : undefined,
      baseTotal: base?.totals[node],
      baseSelf: base?.self[node],
    });
  }
  return { callTree: { unit, total: totals[ROOT], baseTotal: base?.totals[ROOT], paths: listed } };
}
