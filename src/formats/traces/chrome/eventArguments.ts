import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';
import { forEachMember, valueText } from '../../shared/jsonBytes';

export type ArgumentVisitor = (key: string, valueStart: number, valueEnd: number) => void;

/** Visits the members of the object at `args`; 0 is for an event with none. */
export function forEachArgument(window: ByteWindow, args: number, visit: ArgumentVisitor): void {
  if (args === 0) return;
  forEachMember(window, args, (keyStart, keyEnd, start, end) =>
    visit(valueText(window, keyStart - 1, keyEnd + 1), start, end),
  );
}

/** The same, with the members of an inner object in its place, as `outer.inner`. */
export function forEachLeafArgument(window: ByteWindow, args: number, visit: ArgumentVisitor): void {
  forEachArgument(window, args, (key, start, end) => {
    if (window.bytes[start] !== Byte.OpenBrace) visit(key, start, end);
    else
      forEachArgument(window, start, (inner, innerStart, innerEnd) => visit(`${key}.${inner}`, innerStart, innerEnd));
  });
}

export function argumentText(window: ByteWindow, args: number, wanted: string): string | undefined {
  let text: string | undefined;
  forEachLeafArgument(window, args, (key, start, end) => {
    if (key === wanted) text = valueText(window, start, end);
  });
  return text;
}
