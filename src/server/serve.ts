import { type CodeLens, type Connection, Range, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { MAX_EDITOR_CHARS } from '../formats/shared/json';
import type { Options } from '../protocol';
import { diagnosticsOf } from './diagnostics';
import { hoverAt } from './hover';
import { outlineOf } from './outline';
import { readResultText, type ResultText } from './resultText';

/** Half-typed rows should not flash a warning. */
const TYPING_PAUSE_MS = 400;

/** Answers for every document that is a result, and says nothing about any other. */
export function serve(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const readings = new WeakMap<TextDocument, { version: number; result: Promise<ResultText | undefined> }>();
  const pending = new Map<string, NodeJS.Timeout>();
  let options: Options = {};

  function resultOf(uri: string): Promise<ResultText | undefined> | undefined {
    const document = documents.get(uri);
    if (!document) return undefined;
    if (readings.get(document)?.version !== document.version) {
      const result = readResultText(uri.slice(uri.lastIndexOf('/') + 1), document.getText(), options).catch(
        (error: Error) => {
          connection.console.error(error.stack ?? error.message);
          return undefined;
        },
      );
      readings.set(document, { version: document.version, result });
    }
    return readings.get(document)?.result;
  }

  async function publish(uri: string): Promise<void> {
    const version = documents.get(uri)?.version;
    const result = await resultOf(uri);
    if (documents.get(uri)?.version !== version) return;
    await connection.sendDiagnostics({ uri, version, diagnostics: result ? diagnosticsOf(result) : [] });
  }

  function publishSoon({ document: { uri } }: { document: TextDocument }): void {
    clearTimeout(pending.get(uri));
    const timer = setTimeout(() => {
      pending.delete(uri);
      void publish(uri);
    }, TYPING_PAUSE_MS);
    pending.set(uri, timer);
  }

  connection.onInitialize(({ initializationOptions }) => {
    options = initializationOptions ?? {};
    return {
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        hoverProvider: true,
        documentSymbolProvider: { label: 'Tracestat' },
        codeLensProvider: {},
        // So that the client need not send what would be ignored.
        experimental: { maxChars: MAX_EDITOR_CHARS },
      },
    };
  });
  connection.onHover(async ({ textDocument, position }) => {
    const result = await resultOf(textDocument.uri);
    return result && hoverAt(result, position);
  });
  connection.onDocumentSymbol(async ({ textDocument }) => {
    const result = await resultOf(textDocument.uri);
    return result && outlineOf(result);
  });
  connection.onCodeLens(async ({ textDocument: { uri } }): Promise<CodeLens[]> => {
    const command = { title: 'Summarize Performance', command: 'tracestat.summarize', arguments: [uri] };
    return (await resultOf(uri))?.entries.length ? [{ range: Range.create(0, 0, 0, 0), command }] : [];
  });
  documents.onDidChangeContent(publishSoon);
  documents.onDidClose(publishSoon);
  documents.listen(connection);
  connection.listen();
}
