import type { RunBuilder } from '../../shared/runBuilder';
import { AddressIds, Slot } from './addressIds';
import type { ArgumentSpecs } from './argumentSpecs';
import type { Field } from './payload';
import { simpleName } from './simpleName';
import type { Symbolizer } from './symbolizer';
import type { FunctionSymbol } from './symbolTable';
import type { Session } from './tasks';

export interface TracedFunction {
  subject: number;
  isStub: boolean;
  arguments: Field[];
  returns: Field[];
}

/** What was mapped where, for a stretch of a thread's life. */
export interface Layout {
  id: number;
  session: Session;
  openedCount: number;
}

/** The functions that the records have named so far. */
export class Functions {
  readonly ids = new AddressIds();
  private readonly list: TracedFunction[] = [];
  private readonly idOfSymbol = new Map<FunctionSymbol | number, number>();
  private readonly layoutIds = new Map<string, number>();

  constructor(
    private readonly out: RunBuilder,
    private readonly symbolizer: Symbolizer,
    private readonly specs: { arguments: ArgumentSpecs; returns: ArgumentSpecs },
  ) {}

  layoutAt(session: Session, time: number): Layout {
    const openedCount = session.opened.findLastIndex((library) => library.time <= time) + 1;
    const key = `${session.id} ${openedCount}`;
    const id = this.layoutIds.get(key) ?? this.layoutIds.size;
    this.layoutIds.set(key, id);
    return { id, session, openedCount };
  }

  /** The function at the address with these low 16 and high 32 bits; undefined before `learn`. */
  at(low: number, high: number, layout: Layout): TracedFunction | undefined {
    const place = this.ids.slots[this.ids.slotOf(low, high, layout.id) + Slot.Function];
    return place === 0 ? undefined : this.list[place - 1];
  }

  async learn(low: number, high: number, { id: layout, session, openedCount }: Layout): Promise<void> {
    const address = (high >>> 0) * 2 ** 16 + low;
    const symbol = await this.symbolizer.symbolAt(address, session, openedCount);
    let id = this.idOfSymbol.get(symbol ?? address);
    if (id === undefined) {
      id = this.list.push(symbol ? await this.named(symbol) : this.unnamed(address)) - 1;
      this.idOfSymbol.set(symbol ?? address, id);
    }
    const { subject, isStub } = this.list[id];
    this.ids.add([low, high, layout, id + 1, subject, Number(isStub)]);
  }

  /** The subject for those calls of a function that had this value as their argument. */
  subjectWith({ subject }: TracedFunction, argument: string): number {
    const { name, code } = this.out.subjects[subject];
    return this.out.subject(name, '', { argument, code });
  }

  private async named(symbol: FunctionSymbol): Promise<TracedFunction> {
    const name = await simpleName(symbol.name);
    const subject = this.out.subject(name);
    if (symbol.debug?.code) this.out.subjects[subject].code ??= symbol.debug.code;
    const [args, returns] = [this.specs.arguments, this.specs.returns].map((specs) => specs.fieldsOf(symbol, name));
    for (const field of [...args, ...returns]) this.out.argumentKey(field.name);
    return { subject, isStub: symbol.isStub, arguments: args, returns };
  }

  private unnamed(address: number): TracedFunction {
    const message = 'The recording has no symbol for {n} {function|functions}, shown by address instead.';
    this.out.problem('no-symbol', 'info', message);
    return { subject: this.out.subject(`<${address.toString(16)}>`), isStub: false, arguments: [], returns: [] };
  }
}
