// Traces of function entries and exits, from user space and from the kernel.
import type { Format } from '../shared/format';
import { uftraceRecording } from './uftrace/recording';

export const TRACE_FORMATS: Format[] = [uftraceRecording];
