// `perf script`: a header line for each sample, then its frames, leaf first. Without -g the one frame ends the header.
import { forEachByteLine } from '../shared/byteLines';
import type { FileFormat } from '../shared/format';
import { PerfReader } from './perfReader';

const HEADER = /^\s*\S.{0,40}? -?\d+(\/-?\d+)? +(\[-?\d+\] +)?(\d+\.\d+: +(\d+ +)?(\S+:)?|(\d+ +)?\S+:)(?=\s|$)/;
const FRAME_WITH_BINARY = /^\s+(?=[a-f]*\d)[\da-f]{3,} \S.{0,2000} \([[/]/;
/** perf pads an address to 16 columns. */
const PADDED_FRAME = /^(?=\s[ \da-f]{16})\s+(?=[a-f]*\d)[\da-f]{3,16} \S/;

export const perfScript: FileFormat = {
  id: 'perf-script',
  title: 'perf script output',

  sniff(head) {
    const lines = head.lines.filter((line) => line[0] !== '#').slice(0, 200);
    return lines.some((line, i) => opensSample(line, lines[i + 1] ?? '')) ? 3 : 0;
  },

  async read(input, out) {
    const reader = new PerfReader(out);
    await forEachByteLine(input, ({ bytes, view }, start, end, line, ended) =>
      reader.addLine(bytes, view, start, end, line, ended),
    );
    reader.finish();
  },
};

function opensSample(line: string, next: string): boolean {
  const header = HEADER.exec(line.slice(0, 200))?.[0];
  if (header === undefined) return false;
  const rest = line.slice(header.length);
  return (
    FRAME_WITH_BINARY.test(rest) ||
    FRAME_WITH_BINARY.test(next) ||
    PADDED_FRAME.test(rest.slice(0, 40)) ||
    PADDED_FRAME.test(next.slice(0, 40))
  );
}
