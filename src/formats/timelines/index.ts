// Traces of intervals on tracks: Perfetto's slices, the spans of distributed requests, and GPU kernels.
import type { Format } from '../shared/format';
import { gpuCsv } from './gpuCsv';
import { perfetto } from './perfetto/perfetto';
import { spanJson } from './spans/spanJson';

export const TIMELINE_FORMATS: Format[] = [perfetto, spanJson, gpuCsv];
