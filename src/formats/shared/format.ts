import type { LoadFilter } from '../../protocol';
import type { Head } from './head';
import type { Input } from './input';
import type { RunBuilder } from './runBuilder';
import type { Folder } from './source';

/** 0: not this format. 1: could be, as any table could. 2: looks like it. 3: has its unmistakable mark. */
export type Score = 0 | 1 | 2 | 3;

export interface ReadOptions {
  /** Tell calls apart by the value of this argument, in `Subject.argument`. */
  argument?: string;
  filter?: LoadFilter;
  /** This is a second reading, after `OutOfOrder`. */
  outOfOrder?: boolean;
}

/** A reader that streams on the guess that events come in order of time throws this to start afresh without it. */
export class OutOfOrder extends Error {}

interface Named {
  /** What `--input-format` takes. */
  id: string;
  title: string;
}

/** A reader only translates. Damage goes to `out.problem`; when nothing is usable it throws a UserError. */
export interface FileFormat extends Named {
  /** It never scores above 1, so it is not asked about a file that another format is surer of. */
  lastResort?: boolean;
  sniff(head: Head): Score;
  read(input: Input, out: RunBuilder, options: ReadOptions): Promise<void>;
}

/** A recording that is a folder. */
export interface FolderFormat extends Named {
  sniffFolder(folder: Folder): Promise<Score>;
  read(folder: Folder, out: RunBuilder, options: ReadOptions): Promise<void>;
}

export type Format = FileFormat | FolderFormat;
