// The page inside the editor: a renderer of Report and Detail. It computes no figure, and knows no format and no view.
import './theme.css';
import { effect } from '@preact/signals';
import { createBirpc } from 'birpc';
import { render } from 'preact';
import type { PanelHost, PanelPage, Query } from '../protocol';
import { Conversation } from './conversation';
import { type Layout, layout } from './layout';
import { Panel } from './page/Panel';

const editor = acquireVsCodeApi<{ query: Query; layout: Layout }>();
const saved = editor.getState();
if (saved) layout.value = saved.layout;

const page: PanelPage = {
  progress: (progress) => conversation.showProgress(progress),
  refresh: () => conversation.refresh(),
  apply: (patch) => conversation.apply(patch),
};
const host = createBirpc<PanelHost, PanelPage>(page, {
  post: (message) => editor.postMessage(message),
  on: (receive) => window.addEventListener('message', ({ data }) => receive(data)),
  timeout: -1,
});
const conversation: Conversation = new Conversation(host);

render(<Panel conversation={conversation} />, document.getElementById('root') as HTMLElement);
void host.ready(saved?.query ?? null).then((query) => {
  conversation.start(query);
  effect(() => editor.setState({ query: conversation.query.value, layout: layout.value }));
});
