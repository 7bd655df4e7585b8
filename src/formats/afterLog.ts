// A CI log may hold megabytes of build output before the results, far more than sniffers and readers look ahead.
import { candidatesFor } from './detect';
import { Byte } from './shared/byte';
import { HEAD_BYTES, headOf } from './shared/head';
import { Input, take } from './shared/input';
import type { Source } from './shared/source';

const LONGEST_LOG_BYTES = 4 * 2 ** 20;
/** Heads overlap by half, so that the one which first shows results also holds what leads up to them. */
const STEP_BYTES = HEAD_BYTES / 2;

/** The input from the first place where a format is sure of it; undefined when its own head will do, or none does. */
export async function afterLog(input: Input): Promise<{ input: Input; skippedLines: number } | undefined> {
  const { head, source } = input;
  if (head.complete || head.text.includes('\0') || candidatesFor(head).score > 0) return undefined;
  const text = await take(input.utf8(), LONGEST_LOG_BYTES + HEAD_BYTES);
  let skippedLines = 0;
  for (let start = 0; start + HEAD_BYTES < text.length;) {
    for (const goal = start + STEP_BYTES; start < goal; skippedLines++) {
      start = text.indexOf(Byte.Newline, start) + 1;
      if (start === 0) return undefined;
    }
    const later = headOf(source.name, text.subarray(start, start + HEAD_BYTES), false);
    if (candidatesFor(later).score > 1) return { input: await Input.open(restOf(input, start)), skippedLines };
  }
  return undefined;
}

function restOf(input: Input, start: number): Source {
  return {
    ...input.source,
    async *chunks() {
      let toSkip = start;
      for await (const chunk of input.utf8()) {
        if (toSkip < chunk.length) yield chunk.subarray(Math.max(0, toSkip));
        toSkip -= chunk.length;
      }
    },
  };
}
