/** What a table row stands for. Rows of functions name no metric, since one row shows duration and self time. */
export interface RowIdentity {
  name: string;
  param?: string;
  metric?: string;
}

const SEPARATOR = '\u001f';

/** The key of a row, the same in every view and on every side. A plain function's key is its name. */
export function rowKey({ name, param = '', metric }: RowIdentity): string {
  if (!param && !metric && !name.includes(SEPARATOR)) return name;
  return SEPARATOR + JSON.stringify([name, param, metric ?? '']);
}

export function parseRowKey(key: string): RowIdentity & { param: string } {
  if (!key.startsWith(SEPARATOR)) return { name: key, param: '' };
  const [name, param, metric] = JSON.parse(key.slice(1)) as string[];
  return { name, param, metric: metric || undefined };
}
