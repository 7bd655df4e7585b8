// Traces of function entries and exits, from user space and from the kernel.
import type { Format } from '../shared/format';
import { chromeTrace } from './chrome/chromeTrace';
import { functionGraph } from './ftrace/functionGraph';
import { uftraceRecording } from './uftrace/recording';
import { uftraceReplay } from './uftrace/replay';
import { uftraceReport } from './uftrace/report';

export const TRACE_FORMATS: Format[] = [chromeTrace, uftraceRecording, uftraceReplay, uftraceReport, functionGraph];
