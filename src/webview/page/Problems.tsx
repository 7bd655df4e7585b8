import type { JSX } from 'preact';
import { type Problem, problemText } from '../../protocol';
import { useSurface } from '../surface';
import { Icon } from '../widgets/Icon';
import { DropDown } from '../widgets/Popup';

/** The gravest problem or, when `brief`, a count, which opens the list of all. An offline report may be printed, so it lists them at once. */
export function Problems({ problems, brief }: { problems: Problem[]; brief: boolean }): JSX.Element {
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
        {brief ? counted(problems) : problemText(gravest)}
      </span>
      {!brief && problems.length > 1 && `+${problems.length - 1} more`}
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

function counted(problems: Problem[]): string {
  const notes = problems.filter(({ severity }) => severity === 'info').length;
  return Object.entries({ warning: problems.length - notes, note: notes })
    .flatMap(([noun, count]) => (count === 0 ? [] : `${count} ${noun}${count > 1 ? 's' : ''}`))
    .join(', ');
}
