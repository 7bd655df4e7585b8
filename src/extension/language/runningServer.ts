// Loaded on first need, with the client library.
import { MessageChannel, Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import {
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  LanguageClient,
  type MessageTransports,
  type Middleware,
  PortMessageReader,
  PortMessageWriter,
  RevealOutputChannelOn,
} from 'vscode-languageclient/node';
import { startingQuery, withSettings } from '../settings';
import { RESULT_TEXTS } from './candidates';

export interface RunningServer {
  stop(): Promise<void>;
}

export async function startServer(script: string): Promise<RunningServer> {
  let worker: Worker | undefined;
  let synced = new WeakSet<vscode.TextDocument>();

  // The client calls this again after a crash. A port closes when its thread dies, which is how the client notices.
  async function connect(): Promise<MessageTransports> {
    const { port1, port2 } = new MessageChannel();
    synced = new WeakSet();
    worker = new Worker(script, {
      workerData: port2,
      transferList: [port2],
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    });
    worker.on('error', (error) => client.error('The language server failed.', error, false));
    return { reader: new PortMessageReader(port1), writer: new PortMessageWriter(port1) };
  }

  function fits(document: vscode.TextDocument): boolean {
    const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
    return length <= client.initializeResult?.capabilities.experimental.maxChars;
  }

  // A document is sent whole, so one that the server would ignore is kept from it, for as long as it is that big.
  const middleware: Middleware = {
    async didOpen(document, next) {
      if (!fits(document)) return;
      synced.add(document);
      await next(document);
    },
    async didChange(event, next) {
      const { document } = event;
      const convert = client.code2ProtocolConverter;
      if (!fits(document)) {
        if (synced.delete(document))
          await client.sendNotification(
            DidCloseTextDocumentNotification.type,
            convert.asCloseTextDocumentParams(document),
          );
      } else if (synced.has(document)) await next(event);
      else {
        synced.add(document);
        await client.sendNotification(DidOpenTextDocumentNotification.type, convert.asOpenTextDocumentParams(document));
      }
    },
    async didClose(document, next) {
      if (synced.delete(document)) await next(document);
    },
  };

  const client = new LanguageClient('tracestat', 'Tracestat', connect, {
    documentSelector: RESULT_TEXTS,
    initializationOptions: withSettings(startingQuery()).options,
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    middleware,
  });
  await client.start();
  return {
    async stop() {
      // A server that is too busy to answer is ended all the same.
      await client.dispose().catch(() => undefined);
      await worker?.terminate();
    },
  };
}
