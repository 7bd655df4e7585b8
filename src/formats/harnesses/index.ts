import type { Format } from '../shared/format';
import { goBench } from './go';

export const HARNESS_FORMATS: Format[] = [goBench];
