// Finds functions by name through other extensions' symbols, for recordings that say nothing of where they are.
import * as vscode from 'vscode';
import { nameParts, ownName } from '../../protocol/functionName';

export interface FunctionSymbol {
  /** Its qualified name, outermost first. */
  parts: string[];
  location: vscode.Location;
}

type AnySymbol = vscode.SymbolInformation & Partial<vscode.DocumentSymbol>;

const { Function, Method, Constructor, Operator, Variable, Constant } = vscode.SymbolKind;
const FUNCTION_KINDS = [Function, Method, Constructor, Operator];

export async function functionsIn(uri: vscode.Uri): Promise<FunctionSymbol[]> {
  const symbols = await ask('vscode.executeDocumentSymbolProvider', uri);
  const pending = symbols.map((symbol) => ({ symbol, outer: nameParts(symbol.containerName ?? '') }));
  const found: FunctionSymbol[] = [];
  for (const { symbol, outer } of pending) {
    const parts = [...outer, ...nameParts(symbol.name)];
    const range = symbol.selectionRange ?? symbol.location.range;
    if (FUNCTION_KINDS.includes(symbol.kind)) found.push({ parts, location: new vscode.Location(uri, range) });
    for (const child of symbol.children ?? []) pending.push({ symbol: child as AnySymbol, outer: parts });
  }
  return found;
}

/** The workspace's functions that `name` could be: those whose classes and namespaces agree, if any do. */
export async function functionsNamed(name: string): Promise<FunctionSymbol[]> {
  const word = ownName(name);
  const namesakes = (word ? await ask('vscode.executeWorkspaceSymbolProvider', word) : [])
    // An arrow function is listed as the variable that holds it.
    .filter(({ kind }) => [...FUNCTION_KINDS, Variable, Constant].includes(kind))
    .map(({ name: own, containerName, location }) => ({
      parts: [...nameParts(containerName ?? ''), ...nameParts(own)],
      location,
    }))
    .filter(({ parts }) => parts.at(-1) === word);
  const agreeing = namesakes.filter((symbol) => couldBe(symbol, name));
  return agreeing.length > 0 ? agreeing : namesakes;
}

/** The names agree as far as both go. A module that only the recording names must be in the file's path. */
export function couldBe({ parts, location }: FunctionSymbol, name: string): boolean {
  const recorded = nameParts(name);
  const shared = Math.min(parts.length, recorded.length);
  if (shared === 0 || parts.slice(-shared).join() !== recorded.slice(-shared).join()) return false;
  const module = recorded.at(-2);
  return shared > 1 || !module || module === 'main' || location.uri.path.split(/[/.]/).includes(module);
}

/** A provider that fails is another extension's fault, and means no symbols. */
async function ask(command: string, subject: vscode.Uri | string): Promise<AnySymbol[]> {
  return (
    (await vscode.commands.executeCommand<AnySymbol[] | undefined>(command, subject).then(undefined, () => [])) ?? []
  );
}
