import type {
  Block,
  Button,
  Control,
  Detail,
  ExportFormat,
  GateResult,
  Query,
  Sentence,
  SourceHint,
  StatId,
} from '../protocol';
import type { NameTest, Selection } from './select/selection';
import type { Table } from './table';

export interface ViewContext {
  /** The base first. A summary has one side. */
  sides: Selection[];
  query: Query;
  /** The query's filter; undefined when there is none. */
  matches?: NameTest;
  /** Throws once the answer is no longer wanted. Call it every few milliseconds of a long loop. */
  checkCancelled(): void;
}

export interface ViewContent {
  blocks: (Table | Block)[];
  sideBySide?: boolean;
  controls?: Control[];
  notes?: Sentence[];
  buttons?: Button[];
  filterLabel?: string;
  /** The figures shown as columns, when the user may choose them. */
  stats?: StatId[];
}

export interface Finding {
  sentence: Sentence;
  /** The key of the row that it is about. */
  focus?: string;
}

/** One tab, or one command's output. A view sees series and rows, never a format. */
export interface View {
  id: string;
  title: string;
  /** It has no tab: a command or an export asks for it by id. */
  hidden?: boolean;
  /** It is this export format's content. */
  exportsAs?: ExportFormat;
  /** Its content depends on the selected row, so it is built again when that changes. */
  followsFocus?: boolean;
  /** Must be quick, and must not depend on the filter or on what the scope leaves. */
  available(context: ViewContext): boolean;
  /** What to tell someone who asks for it by name when it is not available. */
  unavailable?: string;
  build(context: ViewContext): ViewContent;
  /** At most three. The first tab's findings stand above every tab that has none of its own. */
  findings?(context: ViewContext): Finding[];
  detail?(context: ViewContext, key: string): Detail | undefined;
  /** The keys that the JSON export adds to its envelope. */
  json(context: ViewContext): object;
  gate?(context: ViewContext): GateResult;
  /** Figures to show beside the source of the functions that pass `matches`. */
  hints?(context: ViewContext): SourceHint[];
}
