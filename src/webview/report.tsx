// The script of the offline HTML report, which draws the document that its file holds.
import './theme.css';
import { render } from 'preact';
import type { Document } from '../protocol';
import { OfflineReport } from './page/OfflineReport';
import './report.css';

// The style sheets tell light from dark by the class that VS Code would set.
const dark = matchMedia('screen and (prefers-color-scheme: dark)');
const followScheme = (): void => void (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followScheme);
followScheme();

const content: Document = JSON.parse(document.getElementById('document')?.textContent ?? '');
render(<OfflineReport {...content} />, document.getElementById('root') as HTMLElement);
