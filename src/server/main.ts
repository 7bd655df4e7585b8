// The language server, on a worker thread. It knows only the text that the editor sends, and opens no file.
import { type MessagePort, workerData } from 'node:worker_threads';
import { createConnection, PortMessageReader, PortMessageWriter } from 'vscode-languageserver/node';
import { serve } from './serve';

const port: MessagePort = workerData;
serve(createConnection(new PortMessageReader(port), new PortMessageWriter(port)));
