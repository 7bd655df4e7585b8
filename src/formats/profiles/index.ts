// Sampled profiles. Each reader feeds a SampleBuilder.
import type { Format } from '../shared/format';
import { cpuProfile } from './cpuProfile';
import { foldedStacks } from './folded';
import { perfScript } from './perfScript';
import { pprof } from './pprof';

export const PROFILE_FORMATS: Format[] = [cpuProfile, pprof, perfScript, foldedStacks];
