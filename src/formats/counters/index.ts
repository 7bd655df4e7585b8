import type { Format } from '../shared/format';

export const COUNTER_FORMATS: Format[] = [];
