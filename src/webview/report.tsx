// The offline HTML report: the panel's parts around a document that the file itself holds.
import './theme.css';
import { render } from 'preact';
import { type Document, EMPTY_QUERY } from '../protocol';
import { Blocks } from './blocks/Blocks';
import { DetailView } from './page/DetailView';
import { Header, Sentences } from './page/Header';
import { Chips } from './scope/Chips';
import { SurfaceContext } from './surface';
import { Selects } from './widgets/controls';
import './report.css';

const {
  report,
  detail,
  query = EMPTY_QUERY,
}: Document = JSON.parse(document.getElementById('document')?.textContent ?? '');

// The style sheets tell light from dark by the class that VS Code would set.
const dark = matchMedia('screen and (prefers-color-scheme: dark)');
const followScheme = (): void => void (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followScheme);
followScheme();

render(
  <SurfaceContext.Provider value={{ query, selected: report.focus }}>
    <Header report={report} />
    <nav>
      <div class="line">
        <h2>{report.tabs.find(({ id }) => id === report.view)?.title}</h2>
        <Selects controls={report.controls} />
        {query.filter && (
          <span>
            Names that match <code>{query.filter}</code>
          </span>
        )}
        <Chips query={query} choices={report.scopeChoices} />
      </div>
    </nav>
    <Sentences kind="notes" sentences={report.notes} />
    <main class="pane">
      <Blocks blocks={report.blocks} sideBySide={report.sideBySide} />
    </main>
    {detail && (
      <aside class="detail">
        <DetailView detail={detail} />
      </aside>
    )}
  </SurfaceContext.Provider>,
  document.getElementById('root') as HTMLElement,
);
