import type { JSX } from 'preact';
import type { ListBlock } from '../../protocol';
import { useSurface } from '../surface';
import { Link } from '../widgets/controls';
import { Words } from '../widgets/Words';

export function List({ block }: { block: ListBlock }): JSX.Element {
  const { act } = useSurface();
  return (
    <ul>
      {block.items.map(({ text, bar, tone, action }) => {
        const words = <Words sentence={text} />;
        return (
          <li>
            {bar !== undefined && (
              <span class="bar" data-tone={tone} aria-hidden="true">
                <span style={{ width: `${100 * bar}%` }} />
              </span>
            )}
            <span data-tone={bar === undefined ? tone : undefined}>
              {action && act ? <Link onClick={() => act(action)}>{words}</Link> : words}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
