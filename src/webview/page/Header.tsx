import './page.css';
import type { ComponentChildren, JSX } from 'preact';
import { type Problem, problemText, type Report, type SideHeader } from '../../protocol';
import { useSurface } from '../surface';
import { Select } from '../widgets/controls';
import { Icon } from '../widgets/Icon';
import { DropDown } from '../widgets/Popup';
import { Facts, Words } from '../widgets/Words';

/** What was read and what stands out in it. `children` are the buttons at the top right. */
export function Header({ report, children }: { report: Report; children?: ComponentChildren }): JSX.Element {
  const { sides, problems, findings, notes } = report;
  return (
    <header>
      <div class="title-bar">
        <div class="line">
          {sides.length === 1 ? <Side side={sides[0]} /> : <ComparedSides sides={sides} />}
          {problems.length > 0 && <Problems problems={problems} />}
        </div>
        <div class="line actions">{children}</div>
      </div>
      {findings.length + notes.length > 0 && (
        <div class="callout">
          {Object.entries({ findings, notes }).map(([kind, sentences]) => (
            <ul class={kind} aria-label={kind}>
              {sentences.map((sentence) => (
                <li>
                  <Words sentence={sentence} />
                </li>
              ))}
            </ul>
          ))}
        </div>
      )}
    </header>
  );
}

function Side({ side: { label, facts }, role }: { side: SideHeader; role?: 'base' | 'new' }): JSX.Element {
  return (
    <div class={role ? 'side compared' : 'side'}>
      <div class="side-name">
        {role && <span data-tone="muted">{role === 'base' ? 'Base' : 'New'}</span>}
        <h1 class="side-label clipped" data-tone={role} title={label}>
          {label}
        </h1>
      </div>
      <Facts facts={facts} />
    </div>
  );
}

function ComparedSides({ sides }: { sides: SideHeader[] }): JSX.Element {
  const { query, act } = useSurface();
  const { base = 0 } = query;
  // The report moves the base to the front, while a query counts sides in the order of the inputs.
  const inputOrder = sides.slice(1).toSpliced(base, 0, sides[0]);
  const choices = inputOrder.map(({ label }, i) => ({ value: String(i), label: `Base: ${label}`, patch: { base: i } }));
  return (
    <>
      <Side side={sides[0]} role="base" />
      {act && sides.length === 2 && (
        <button
          aria-label="Swap base and new"
          title="Swap base and new"
          onClick={() => act({ kind: 'query', patch: { base: 1 - base } })}
        >
          <Icon name="swap" />
        </button>
      )}
      {sides.slice(1).map((side) => (
        <Side side={side} role="new" />
      ))}
      {act && sides.length > 2 && <Select control={{ id: 'base', label: 'Base', value: String(base), choices }} />}
    </>
  );
}

/** The gravest problem, which opens the list of all. A report on paper cannot be opened, so it lists them at once. */
function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  const { act } = useSurface();
  const gravest =
    ['error', 'loss'].flatMap((grade) => problems.filter(({ severity }) => severity === grade))[0] ?? problems[0];
  const list = (
    <ul class="problem-list">
      {problems.map((problem) => (
        <li>
          <ProblemIcon {...problem} />
          <span>
            {problemText(problem)} <span data-tone="muted">{placeOf(problem)}</span>
          </span>
        </li>
      ))}
    </ul>
  );
  const face = (
    <>
      <ProblemIcon {...gravest} />
      <span class="clipped" data-tone={gravest.severity === 'info' ? undefined : 'warning'}>
        {problemText(gravest)}
      </span>
      {problems.length > 1 && `+${problems.length - 1} more`}
    </>
  );
  return (
    <div class="problems">
      {act ? (
        <DropDown label="What was skipped or repaired" face={face} quiet>
          {() => list}
        </DropDown>
      ) : (
        list
      )}
    </div>
  );
}

function ProblemIcon({ severity }: Problem): JSX.Element {
  return (
    <span class="icon" data-tone={severity === 'info' ? 'muted' : 'warning'}>
      <Icon name={severity === 'loss' ? 'warning' : severity} />
    </span>
  );
}

function placeOf({ file, lines }: Problem): string {
  return [file, lines.length > 0 && `line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}`]
    .filter(Boolean)
    .join(', ');
}
