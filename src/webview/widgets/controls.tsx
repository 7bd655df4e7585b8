import './widgets.css';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Button, Control } from '../../protocol';
import { useSurface } from '../surface';
import { Icon } from './Icon';

/** A button that reads and wraps as text, which a `button` element cannot. */
export function Link({ onClick, children }: { onClick(): void; children: ComponentChildren }): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onClick();
  };
  return (
    <span class="link" role="button" tabIndex={0} onClick={onClick} onKeyDown={onKeyDown}>
      {children}
    </span>
  );
}

export function Buttons({ buttons }: { buttons: Button[] }): JSX.Element {
  const { act } = useSurface();
  return (
    <>
      {buttons.map(({ label, action, primary }) => (
        <button class={primary ? 'primary' : undefined} onClick={() => act?.(action)}>
          {label}
        </button>
      ))}
    </>
  );
}

export function Select({ control }: { control: Control }): JSX.Element {
  const { act } = useSurface();
  // The choice shows at once, though the control that confirms it comes only with the answer.
  const [value, setValue] = useState(control.value);
  useLayoutEffect(() => setValue(control.value), [control]);
  const choose = ({ selectedIndex }: HTMLSelectElement): void => {
    const choice = control.choices[selectedIndex];
    setValue(choice.value);
    act?.({ kind: 'query', patch: choice.patch });
  };
  return (
    <span class="select">
      <select
        aria-label={control.label}
        title={control.label}
        value={value}
        disabled={!act}
        onChange={({ currentTarget }) => choose(currentTarget)}
      >
        {control.choices.map((choice) => (
          <option value={choice.value}>{choice.label}</option>
        ))}
      </select>
      <Icon name="chevron" />
    </span>
  );
}

export function Selects({ controls }: { controls: Control[] }): JSX.Element {
  return (
    <>
      {controls.map((control) => (
        <Select key={control.id} control={control} />
      ))}
    </>
  );
}
