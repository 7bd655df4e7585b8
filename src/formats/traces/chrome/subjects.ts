import type { Subject } from '../../../model';
import { ANY_LABEL } from '../../shared/calls/callStack';
import { Interner } from '../../shared/interner';
import { unescaped } from '../../shared/jsonBytes';
import { grown } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import { argumentText, forEachLeafArgument } from './eventArguments';
import type { TraceEvent } from './traceEvent';

/** Argument names are only suggestions for grouping, so the first events of some names and of each category, and a thin sample, suffice. */
const NAMES_SEARCHED_FOR_ARGUMENTS = 250;
const EVENTS_BETWEEN_SEARCHES = 8192;

/** The subjects of a trace, by the name and category of the event. */
export class Subjects {
  private readonly names = new Interner();
  private readonly categories = new Interner();
  /** For each name, two entries: the category that it last had plus one, and that subject. */
  private latest = new Int32Array(1024);
  private readonly others = new Map<number, number>();
  private untilSearch = EVENTS_BETWEEN_SEARCHES;

  constructor(
    private readonly event: TraceEvent,
    private readonly out: RunBuilder,
    private readonly argument?: string,
  ) {}

  /** The id of the event's name. */
  label(): number {
    const { window, nameStart, nameEnd } = this.event;
    return this.names.id(window.view, nameStart, nameEnd);
  }

  /** What an end event closes. It nearly always names the innermost call, which saves hashing. */
  labelToClose(innermost: number): number {
    const { window, nameStart, nameEnd } = this.event;
    if (nameStart === nameEnd) return ANY_LABEL;
    return innermost >= 0 && this.names.equals(innermost, window.view, nameStart, nameEnd) ? innermost : this.label();
  }

  nameOf(label: number): string {
    return unescaped(this.names.text(label)) || '(no name)';
  }

  category(): number {
    const { window, categoryStart, categoryEnd } = this.event;
    return this.categories.id(window.view, categoryStart, categoryEnd);
  }

  /** The subject of the event, whose name is `label`. */
  subject(label: number): number {
    if (--this.untilSearch === 0) this.searchArguments();
    const { latest, event } = this;
    if (2 * label < latest.length && this.argument === undefined) {
      const category = latest[2 * label] - 1;
      if (
        category >= 0 &&
        this.categories.equals(category, event.window.view, event.categoryStart, event.categoryEnd)
      ) {
        return latest[2 * label + 1];
      }
    }
    return this.findSubject(label);
  }

  private findSubject(label: number): number {
    if (2 * label >= this.latest.length) this.latest = grown(this.latest, 4 * label);
    const { latest, others, argument } = this;
    const categoryCount = this.categories.count;
    const category = this.category();
    const before = latest[2 * label] - 1;
    if ((before < 0 && label < NAMES_SEARCHED_FOR_ARGUMENTS) || category === categoryCount) this.searchArguments();
    latest[2 * label] = category + 1;
    if (argument !== undefined) {
      return this.add(label, category, argumentText(this.event.window, this.event.args, argument));
    }
    if (before >= 0) others.set(label * 2 ** 23 + before, latest[2 * label + 1]);
    const known = before < 0 ? undefined : others.get(label * 2 ** 23 + category);
    return (latest[2 * label + 1] = known ?? this.add(label, category));
  }

  private add(label: number, categoryId: number, argument?: string): number {
    const name = this.nameOf(label);
    const category = unescaped(this.categories.text(categoryId)) || undefined;
    // PyTorch repeats each annotation on the GPU's timeline, and one step must not count twice.
    const param = category === 'gpu_user_annotation' ? 'gpu' : '';
    const place = placeIn(name) ?? this.recordedPlace();
    return this.out.subject(name, param, { category, argument, kind: this.kindOf(name, category), ...place });
  }

  /** uftrace writes it with `--srcline`. */
  private recordedPlace(): Pick<Subject, 'code'> | undefined {
    if (!this.out.argumentKeys.has('srcline')) return undefined;
    const [, file, line] = /^(.+):(\d+)$/.exec(argumentText(this.event.window, this.event.args, 'srcline') ?? '') ?? [];
    return file ? { code: { file, line: Number(line) } } : undefined;
  }

  private kindOf(name: string, category?: string): Subject['kind'] {
    const { window, args } = this.event;
    if (name.startsWith('linux:schedule')) return 'offCpu';
    const isClangTotal = name.startsWith('Total ') && argumentText(window, args, 'avg ms') !== undefined;
    return isClangTotal || (category === 'Trace' && name.startsWith('PyTorch Profiler')) ? 'summary' : undefined;
  }

  private searchArguments(): void {
    this.untilSearch = EVENTS_BETWEEN_SEARCHES;
    forEachLeafArgument(this.event.window, this.event.args, (key) => this.out.argumentKey(key));
  }
}

/** The place that VizTracer (`f (path:12)`) and PyTorch (`path(12): f`) write into a name, and the name without its line. */
function placeIn(name: string): Pick<Subject, 'code' | 'stableName'> | undefined {
  const vizTracer = name.endsWith(')') && /^(\S+) \((.+):(\d+)\)$/.exec(name);
  if (vizTracer) {
    const [, function_, file, line] = vizTracer;
    return { code: { file, line: Number(line) }, stableName: `${function_} (${file})` };
  }
  const [, file, line, function_] = /^(.+\.py)\((\d+)\): (\S+)$/.exec(name) ?? [];
  return file ? { code: { file, line: Number(line) }, stableName: `${file}: ${function_}` } : undefined;
}
