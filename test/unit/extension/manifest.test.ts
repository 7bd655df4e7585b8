import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes, icon } from '../../../package.json';
import { DISPLAY_UNITS } from '../../../src/protocol';

/** The body of the first table on a page. */
function firstTable(page: string) {
  const [table] = /(^\|.*\n)+/m.exec(readFileSync(page, 'utf8'))!;
  const rows = table.trim().split('\n').slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

const settings: Record<
  string,
  { default: unknown; description?: string; markdownDescription?: string; enum?: string[] }
> = contributes.configuration.properties;

test('docs/editor.md lists every command, and no other', () => {
  expect(firstTable('docs/editor.md').map(([title]) => title)).toEqual(contributes.commands.map(({ title }) => title));
});

test('docs/settings.md gives every setting with its default, description and choices, and no other', () => {
  const rows = firstTable('docs/settings.md');
  expect(rows.map(([name]) => name)).toEqual(Object.keys(settings).map((name) => `\`${name}\``));
  Object.values(settings).forEach((setting, index) => {
    const [, initial, meaning] = rows[index];
    expect(initial).toBe(`\`${JSON.stringify(setting.default)}\``);
    expect(meaning).toContain(setting.markdownDescription ?? setting.description);
    for (const choice of setting.enum?.filter(Boolean) ?? []) expect(meaning).toContain(`\`${choice}\``);
  });
});

test('the units on offer are those that can be shown', () => {
  expect(settings['tracestat.unit'].enum).toEqual(DISPLAY_UNITS);
});

test('menus name only commands that exist, and every file named exists', () => {
  const commands = contributes.commands.map(({ command }) => command);
  for (const { command } of Object.values(contributes.menus).flat()) expect(commands).toContain(command);
  const pages = contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown));
  expect([icon, ...pages].filter((file) => !existsSync(file))).toEqual([]);
});

test('Tracestat is never the default editor of a shared suffix', () => {
  expect(contributes.customEditors.map(({ priority }) => priority)).toEqual(['option']);
});
