import type { Format } from '../shared/format';

export const TRACE_FORMATS: Format[] = [];
