import type { Format } from '../shared/format';

export const PROFILE_FORMATS: Format[] = [];
