import { UserError } from '../protocol';
import { FORMATS } from './registry';
import type { FileFormat, FolderFormat, Format, Score } from './shared/format';
import type { Head } from './shared/head';
import type { Folder } from './shared/source';
import { conversionAdvice } from './unreadable';

const FILE_FORMATS = FORMATS.filter((format): format is FileFormat => 'sniff' in format);
const FOLDER_FORMATS = FORMATS.filter((format): format is FolderFormat => 'sniffFolder' in format);

const sniffed = new WeakMap<Head, Score[]>();

/** The file formats with the highest sniff score, and that score; none when no format claims the file. */
export function candidatesFor(head: Head): { formats: FileFormat[]; score: Score } {
  const scores = sniffed.get(head) ?? scoresOf(head);
  sniffed.set(head, scores);
  const score = Math.max(0, ...scores) as Score;
  return { formats: score ? FILE_FORMATS.filter((_, i) => scores[i] === score) : [], score };
}

function scoresOf(head: Head): Score[] {
  const first = FILE_FORMATS.map((format) => (format.lastResort ? 0 : format.sniff(head)));
  if (Math.max(...first) > 1) return first;
  return FILE_FORMATS.map((format, i) => (format.lastResort ? format.sniff(head) : first[i]));
}

export function fileFormatOf(head: Head, chosenId?: string): FileFormat {
  if (chosenId) {
    const chosen = formatWithId(chosenId);
    if ('sniff' in chosen) return chosen;
    throw new UserError(`A ${chosen.title} is a folder, and this is a file.`, 'pickFormat');
  }
  if (head.bytes.length === 0) throw new UserError('The file is empty.');
  const advice = conversionAdvice(head);
  if (advice) throw new UserError(advice);
  const { formats } = candidatesFor(head);
  if (formats.length === 1) return formats[0];
  if (formats.length === 0)
    throw new UserError('This is not a trace, profile or result that Tracestat recognises.', 'pickFormat');
  throw new UserError(`It could be ${formats.map(({ title, id }) => `${title} (${id})`).join(' or ')}.`, 'pickFormat');
}

/** Undefined for a folder that is not itself a recording. */
export async function folderFormatOf(folder: Folder, chosenId?: string): Promise<FolderFormat | undefined> {
  if (chosenId) {
    const chosen = formatWithId(chosenId);
    return 'sniffFolder' in chosen ? chosen : undefined;
  }
  const scores = await Promise.all(FOLDER_FORMATS.map((format) => format.sniffFolder(folder)));
  const best = Math.max(0, ...scores) as Score;
  return best ? FOLDER_FORMATS[scores.indexOf(best)] : undefined;
}

function formatWithId(id: string): Format {
  const format = FORMATS.find((each) => each.id === id.toLowerCase());
  if (format) return format;
  throw new UserError(`There is no format "${id}". The formats are: ${FORMATS.map((each) => each.id).join(', ')}.`);
}
