/** How the studio shows progress, problems and warnings. */

import type { ComponentChildren } from 'preact';
import type { Problem } from '../../../core/errors.ts';
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { PickAndAct } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { sentence } from '../../ui/words.ts';
import type { Task } from '../work/use-task.ts';
import { describeProblem } from './problems.ts';

const MAX_SHOWN = 10;

function ProblemList({ problems }: { problems: readonly Problem[] }) {
  return (
    <ul class="problem-list">
      {problems.slice(0, MAX_SHOWN).map(({ file, line, ...problem }, at) => (
        <li key={at}>
          {(file || line) && <b>{[file, line && `line ${line}`].filter(Boolean).join(', ')}: </b>}
          {describeProblem(problem)}
        </li>
      ))}
      {problems.length > MAX_SHOWN && <li>And {whole(problems.length - MAX_SHOWN)} more.</li>}
    </ul>
  );
}

export function Problems({
  problems,
  children,
}: {
  problems: readonly Problem[] | undefined;
  children?: ComponentChildren;
}) {
  if (!problems?.length) return null;
  return (
    <div class="problems notice bad" role="alert">
      <Glyph name="warning" />
      <div class="stack grow">
        <ProblemList problems={problems} />
        {children}
      </div>
    </div>
  );
}

export function Warnings({ warnings }: { warnings: readonly Problem[] | undefined }) {
  if (!warnings?.length) return null;
  return (
    <details class="warnings small">
      <summary>
        <b>{counted(warnings.length, 'warning')}:</b>{' '}
        <span class="muted">{sentence(warnings[0]!.message)}</span>
      </summary>
      <ProblemList problems={warnings} />
    </details>
  );
}

interface Props {
  task: Task<unknown>;
  /** Such as `Working out the odds`. */
  doing: string;
  /** Keeps the bar in the flow of the page, where it would otherwise float at the foot of the window. */
  inline?: boolean;
}

/** What a task is doing, with a way to stop it until it has begun to write, or why it has no result. */
export function Status({ task, doing, inline }: Props) {
  const { running, committed, progress, problems, cancelled } = task;
  const retry = (
    <div class="row">
      {cancelled && <span class="muted">{doing} was cancelled.</span>}
      <Button size="compact" onClick={task.retry}>
        Try again
      </Button>
    </div>
  );
  if (!running) {
    const mayPass = problems?.some(({ code }) => code === 'unexpected' || code === 'unreachable');
    return cancelled ? retry : <Problems problems={problems}>{mayPass && retry}</Problems>;
  }
  return (
    <div class={inline ? 'working' : 'working floating paper'}>
      <span role="status">{doing}…</span>
      {progress ? (
        <progress aria-label={doing} value={progress.done} max={progress.total} />
      ) : (
        <progress aria-label={doing} />
      )}
      {progress && (
        <span class="muted small">
          {whole(progress.done)} of {whole(progress.total)} {progress.unit}
        </span>
      )}
      {!committed && (
        <Button size="compact" onClick={task.cancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}

/** For taking in a file: a refusal changes nothing, so it can be put away. */
export function ReadingStatus({ task, onSheet }: { task: Task<unknown>; onSheet?(sheet: string): void }) {
  const sheets = task.problems?.find(({ code }) => code === 'several-sheets')?.choices;
  if (!task.problems) return task.running ? <Status task={task} doing="Reading" /> : null;
  return (
    <Problems problems={task.problems}>
      {sheets && onSheet && (
        <PickAndAct label="Sheet" action="Read this sheet" options={sheets} onPick={onSheet} />
      )}
      <div class="row">
        <Button size="compact" onClick={task.dismiss}>
          Dismiss
        </Button>
        <span class="muted">That file was not taken; the lab carries on with what it had.</span>
      </div>
    </Problems>
  );
}
