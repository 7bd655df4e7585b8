import type { Format } from '../shared/format';

export const HARNESS_FORMATS: Format[] = [];
