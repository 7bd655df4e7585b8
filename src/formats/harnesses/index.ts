// The results of benchmark harnesses other than Google Benchmark.
import type { Format } from '../shared/format';
import { benchmarkDotNet } from './benchmarkDotNet';
import { cargoBench } from './cargoBench';
import { criterionFolder, criterionSample } from './criterion';
import { goBench } from './go';
import { hyperfineJson } from './hyperfine';
import { hyperfineCsv, hyperfineText } from './hyperfineSummary';
import { jmhJson } from './jmh';
import { jmhCsv, jmhText } from './jmhSummary';
import { pytestBenchmark } from './pytest';

export const HARNESS_FORMATS: Format[] = [
  goBench,
  hyperfineJson,
  hyperfineCsv,
  hyperfineText,
  jmhJson,
  jmhCsv,
  jmhText,
  pytestBenchmark,
  criterionFolder,
  criterionSample,
  benchmarkDotNet,
  cargoBench,
];
