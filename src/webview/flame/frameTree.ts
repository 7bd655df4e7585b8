import type { Frame } from '../../protocol';

/** The frames of a pane as positions in its depth-first list. */
export interface FrameTree {
  /** The frames of each row of the graph, from left to right. */
  levels: number[][];
  levelOf(index: number): number;
  parentOf(index: number): number | undefined;
  widestChildOf(index: number): number | undefined;
  /** The next frame in the same row, to the right or, for a step of −1, to the left. */
  beside(index: number, step: 1 | -1): number | undefined;
}

export function frameTree(frames: Frame[]): FrameTree {
  const top = frames.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  const levelOf = (index: number): number => frames[index].depth - top;
  const levels: number[][] = [];
  const parents = frames.map((_, index) => {
    while (levels.length <= levelOf(index)) levels.push([]);
    levels[levelOf(index)].push(index);
    return levels[levelOf(index) - 1]?.at(-1);
  });
  return {
    levels,
    levelOf,
    parentOf: (index) => parents[index],
    widestChildOf: (index) =>
      levels[levelOf(index) + 1]
        ?.filter((child) => parents[child] === index)
        .sort((a, b) => frames[b].value - frames[a].value)[0],
    beside(index, step) {
      const level = levels[levelOf(index)];
      return level[level.indexOf(index) + step];
    },
  };
}
