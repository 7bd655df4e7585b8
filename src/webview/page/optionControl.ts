import type { Control, Options } from '../../protocol';

/** A drop-down that sets one of the query's options. */
export function optionControl<Id extends keyof Options>(
  id: Id,
  label: string,
  current: Options[Id],
  choices: [Options[Id], string][],
): Control {
  return {
    id,
    label,
    value: String(current),
    choices: choices.map(([value, text]) => ({
      value: String(value),
      label: text,
      patch: { options: { [id]: value } },
    })),
  };
}
