import type { Head } from './shared/head';

const KNOWN: { matches: RegExp; name?: RegExp; advice: string }[] = [
  {
    matches: /^(PERFILE2|2ELIFREP)/,
    advice: 'This is a perf.data file. Convert it with `perf script -i perf.data > perf.txt` and open that.',
  },
  {
    // eslint-disable-next-line no-control-regex -- the magic number starts with control bytes
    matches: /^\x17\x08Dtracing/,
    advice: 'This is a trace-cmd recording. Convert it with `trace-cmd report -i trace.dat > trace.txt` and open that.',
  },
  {
    matches: /^NVIDIA Tegra Profiler Report/,
    name: /\.(nsys-rep|qdrep)$/i,
    advice:
      'This is an Nsight Systems report. Convert it with ' +
      '`nsys stats --report cuda_gpu_trace --format csv --output . report.nsys-rep` and open the CSV file.',
  },
  {
    matches: /^Ftrace!\0/,
    advice: 'This is one file of a uftrace recording. Open the folder that holds it.',
  },
  {
    // eslint-disable-next-line no-control-regex -- as above
    matches: /^PK\x03\x04/,
    advice: 'This is a zip archive or a spreadsheet. Unpack it, or save the sheet as CSV, and open that.',
  },
];

/** How to convert a file that we know but cannot read, or undefined for any other. */
export function conversionAdvice({ bytes, name }: Head): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return KNOWN.find((known) => known.matches.test(start) || known.name?.test(name))?.advice;
}
