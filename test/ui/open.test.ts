import { expect, test } from 'vitest';
import { rampTrace } from '../traces';
import { useVsCode } from './support';

const vscode = useVsCode({ 'runs/ramp.json': rampTrace('parse') });

test('a right-click on a trace opens its panel', async () => {
  await vscode.summarize('runs/ramp.json', '#root');
  await vscode.screenshot('summary');
  expect(await vscode.activeTab.textContent()).toBe('ramp.json');
});
