import { FORMATS } from '../formats/registry';

export interface FormatEntry {
  id: string;
  title: string;
  isFolder: boolean;
}

export function formatList(): FormatEntry[] {
  return FORMATS.map((format) => ({ id: format.id, title: format.title, isFolder: 'sniffFolder' in format }));
}
