import type * as vscode from 'vscode';
import type { EngineClient } from '../engine/client';
import type { OpenTabs } from './openTabs';
import type { RecentResults } from './recentResults';
import type { Snapshots } from './snapshots';
import type { LineShifts } from './source/lineShifts';
import type { SourceFiles } from './source/sourceFiles';

/** What lives as long as the extension. None of it does any work until it is used. */
export interface Services {
  extensionUri: vscode.Uri;
  engine: EngineClient;
  tabs: OpenTabs;
  snapshots: Snapshots;
  recent: RecentResults;
  sourceFiles: SourceFiles;
  lineShifts: LineShifts;
}
