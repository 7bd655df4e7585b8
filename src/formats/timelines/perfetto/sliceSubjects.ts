import { Interner } from '../../shared/interner';
import type { RunBuilder } from '../../shared/runBuilder';
import type { SequenceState } from './sequence';
import { Annotation, Event } from './tags';
import type { Wire } from './wire';

/** The subjects of slices, by name, category and the argument to group by. */
export class SliceSubjects {
  private readonly textIds = new Interner();
  private readonly texts: string[] = [];
  private readonly byCategory = new Map<string, Map<string, number>>();

  constructor(
    private readonly out: RunBuilder,
    private readonly argument?: string,
  ) {}

  /** The current field as text, decoded only the first time that it is seen. */
  text(wire: Wire): string {
    return (this.texts[this.textIds.id(wire.view, wire.start, wire.at)] ??= wire.text);
  }

  /** The event's bytes are [start, end). They are searched for arguments when its name is new, or to group by one. */
  subject(name: string, category: string, wire: Wire, start: number, end: number, state: SequenceState): number {
    let byName = this.byCategory.get(category);
    if (!byName) this.byCategory.set(category, (byName = new Map()));
    let subject = byName.get(name);
    if (subject !== undefined && this.argument === undefined) return subject;

    let argument: string | undefined;
    for (wire.at = start; wire.next(end);) {
      if (wire.tag !== Event.Annotation) continue;
      const { key, value } = readAnnotation(wire, state);
      if (key === undefined || value === undefined) continue;
      if (key === this.argument) argument = value;
      this.out.argumentKey(key);
    }
    subject = this.out.subject(name || '(no name)', '', { category: category || undefined, argument });
    byName.set(name, subject);
    return subject;
  }
}

function readAnnotation(wire: Wire, state: SequenceState): { key?: string; value?: string } {
  let key;
  let value;
  for (const end = wire.enter(); wire.next(end);) {
    const { tag } = wire;
    if (tag === Annotation.Name) key = wire.text;
    else if (tag === Annotation.NameId) key = state.annotationNames.get(wire.unsigned);
    else if (tag === Annotation.Text) value = wire.text;
    else if (tag === Annotation.TextId) value = state.annotationTexts.get(wire.unsigned);
    else if (tag === Annotation.Bool) value = String(wire.low !== 0);
    else if (tag === Annotation.Unsigned) value = String(wire.exact);
    else if (tag === Annotation.Signed) value = String(BigInt.asIntN(64, wire.exact));
    else if (tag === Annotation.Double) value = String(wire.double);
  }
  return { key, value };
}
