import type { LoadOptions } from '../../formats';
import type { Run } from '../../model';
import type { InputSpec, Remedy } from '../../protocol';

export interface LoaderTask {
  input: InputSpec;
  options: LoadOptions;
}

export type LoaderMessage = { bytesRead: number } | { runs: Run[] } | { refusal: string; remedy?: Remedy };
