import type { Format } from '../shared/format';

export const TIMELINE_FORMATS: Format[] = [];
