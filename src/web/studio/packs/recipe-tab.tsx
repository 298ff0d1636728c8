/** The Recipe tab: an editor that checks as you type, beside an outline of the pack that it gives. */

import { useId, useMemo, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { counted } from '../../../core/words.ts';
import { figure } from '../../../packs/odds/report.ts';
import { Pip, Rarity } from '../../cards/card-face.tsx';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { Glyph } from '../../ui/icon.tsx';
import { CommandLine, DownloadButton, Panel, Verdict } from '../../ui/layout.tsx';
import { percent } from '../../ui/numbers.ts';
import { DataTable, usePages } from '../common/data-table.tsx';
import { describeProblem } from '../common/problems.ts';
import { Status } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import type { Outline } from './jobs/plan.ts';
import { type Lab, planArguments } from './lab.ts';
import { baseOf, droppedFileOf, type Setup } from './setup.ts';
import { discardDraft, findDraft, saveDraft, setupOf } from './state.ts';
import './recipe.css';

export function RecipeTab(lab: Lab) {
  const { setup, prepared } = lab;
  const { id, draftId, basis, file } = prepared.recipe;
  const draft = findDraft(draftId);
  const edit = (text: string) => saveDraft({ id: draftId, text, basis: draft ? draft.basis : basis });
  const text = draft?.text ?? prepared.recipe.text;
  const base = baseOf(prepared.recipe.text);
  const writing = useTask<void>();
  const discard = async () => {
    const asked = droppedFileOf(id)
      ? {
          title: 'Remove this recipe?',
          text: `The lab will forget ${file} and your edits to it.`,
          action: 'Remove it',
        }
      : {
          title: 'Discard your edits?',
          text: 'The recipe goes back to how it came.',
          action: 'Discard them',
        };
    if (await confirm({ ...asked, danger: true })) discardDraft(draftId);
  };
  return (
    <div class="recipe-tab">
      <div class="stack">
        <div class="toolbar">
          <h3>{file}</h3>
          <div class="row">
            {draft && (
              <Button size="compact" onClick={discard}>
                {droppedFileOf(id) ? 'Remove' : 'Discard edits'}
              </Button>
            )}
            <DownloadButton onClick={() => download(file, text)}>Recipe</DownloadButton>
          </div>
        </div>
        {base && (
          <div class="notice toolbar">
            <p class="small">
              This recipe takes the rest from {base}. Add only what should differ, or have every slot and rate
              in front of you.
            </p>
            <Button
              size="compact"
              kind="primary"
              disabled={!prepared.outline}
              onClick={() =>
                writing.start(async (control) =>
                  edit(await run('packs.writeOutRecipe', setupOf(setup.list), control)),
                )
              }
            >
              Write it out in full
            </Button>
          </div>
        )}
        <Status task={writing} doing="Writing it out" />
        <Editor
          key={draftId}
          file={file}
          text={text}
          problems={prepared.problems}
          warnings={prepared.warnings.filter((warning) => warning.file === file)}
          onInput={edit}
        />
        <CommandLine label="Deal from it:" words={['packs', 'open', ...planArguments(lab)]} />
      </div>
      <div class="stack">
        {prepared.outline ? (
          <>
            <PackOutline lab={lab} outline={prepared.outline} />
            <Rarities setup={setup} />
          </>
        ) : (
          <p class="panel muted">
            What a pack holds, and its odds, will show here once the recipe is mended.
          </p>
        )}
      </div>
    </div>
  );
}

function describeUpgrade({
  name,
  perPack,
  boot,
}: Outline['layouts'][number]['slots'][number]['upgrades'][number]) {
  const rate =
    perPack === 0 ? 'never' : perPack > 1 ? `${figure(perPack)} a pack` : `1 in ${figure(1 / perPack)} packs`;
  return `${name}: ${rate}${boot ? `, spaced on a belt at ${boot.hits} in ${boot.length}` : ''}`;
}

function PackOutline({ lab, outline }: { lab: Lab; outline: Outline }) {
  const { layouts, supply, rounds, seats, isFromBag } = outline;
  const { shown, pager } = usePages(
    layouts.toSorted((one, other) => other.share - one.share),
    2,
    'layouts',
  );
  return (
    <Panel title="What a pack holds">
      {shown.map(({ name, share, slots, rounds: inRounds }) => (
        <div key={name}>
          {layouts.length > 1 && (
            <h3 class="eyebrow">
              {name}: {percent(share)} of packs
              {rounds > 1 && inRounds.length > 0 && `, in round ${inRounds.join(' and ')}`}
            </h3>
          )}
          <ol class="slots">
            {slots.map((slot, at) => (
              <li key={at}>
                <b class="slot-count">{slot.count}</b>
                <div>
                  <b>{slot.name}</b>{' '}
                  <span class="muted">
                    from {slot.kind} {slot.source}
                    {slot.cards !== undefined && ` (${counted(slot.cards, 'card')})`}
                  </span>{' '}
                  <span class="pips">
                    {slot.promises.map((aspect) => (
                      <Pip key={aspect} look={lab.list.looks.aspect(aspect)} />
                    ))}
                  </span>
                  <p class="small">
                    {slot.options.map((option) => `${option.name} ${percent(option.share)}`).join(' · ')}
                  </p>
                  {slot.upgrades.map((upgrade) => (
                    <p key={upgrade.name} class="small upgrades">
                      {describeUpgrade(upgrade)}
                    </p>
                  ))}
                </div>
              </li>
            ))}
          </ol>
        </div>
      ))}
      {pager}
      {rounds > 1 && (
        <p>
          The layouts go by round: {counted(rounds, 'round')} of {counted(seats, 'pack')}, or of a pack for
          each player in a draft pod.
        </p>
      )}
      {isFromBag && <p>Layouts are drawn without replacement, so they keep to these shares closely.</p>}
      {supply !== null && <p>The list runs out after {counted(supply, 'pack')} at most.</p>}
    </Panel>
  );
}

function Rarities({ setup }: { setup: Setup }) {
  const task = useJob('packs.rarities', setup, 200);
  return (
    <Panel title="What it gives">
      <Status task={task} doing="Working out the odds" />
      <DataTable
        label="Copies by rarity"
        rows={task.latest ?? []}
        columns={[
          { title: 'Rarity', cell: ({ rarity }) => <Rarity rarity={rarity} named /> },
          {
            title: 'Per pack',
            number: true,
            cell: ({ perPack, interval }) => (interval ? '~' : '') + figure(perPack),
          },
          {
            title: 'Per box',
            number: true,
            cell: ({ perBox, interval }) => (interval ? '~' : '') + figure(perBox),
          },
        ]}
      />
    </Panel>
  );
}

interface Props {
  file: string;
  text: string;
  problems: readonly Problem[];
  /** They don't stop the packs, but are marked at their lines too. */
  warnings: readonly Problem[];
  onInput(text: string): void;
}

/** As in recipe.css. */
const LINE_HEIGHT = 21;
const LINES_DRAWN = 80;
const MAX_COLOURED_LENGTH = 1000;
const MAX_PROBLEMS = 8;
const TOKENS = /("[^"]*"(?!:))|((?<!\S)#.*)|([\w$-]+|"[^"]*")(?=:(?:\s|$))|((?<![\w-])\d[\d./%]*(?![\w-]))/g;
const TOKEN_KINDS = ['text', 'comment', 'key', 'figure'];

function coloured(line: string) {
  if (line.length > MAX_COLOURED_LENGTH) return line;
  let end = 0;
  const parts = [...line.matchAll(TOKENS)].flatMap(({ 0: token, index, ...groups }) => {
    const before = line.slice(end, index);
    end = index + token.length;
    return [
      before,
      <span key={index} class={TOKEN_KINDS.find((_, at) => groups[at + 1])}>
        {token}
      </span>,
    ];
  });
  return [...parts, line.slice(end)];
}

/** A plain text area over a drawing of the lines in view, which adds numbers, colour and each fault at its line. */
function Editor({ file, text, problems: errors, warnings, onInput }: Props) {
  const problems = [...errors, ...warnings];
  const area = useRef<HTMLTextAreaElement>(null);
  const reportId = useId();
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const lines = useMemo(() => text.split('\n'), [text]);
  const first = Math.floor(scroll.top / LINE_HEIGHT);
  const lineOf = (problem: Problem) => (problem.file === file ? problem.line : undefined);

  const goTo = (line: number) => {
    const start = lines.slice(0, line - 1).reduce((total, { length }) => total + length + 1, 0);
    const element = area.current!;
    element.setSelectionRange(start, start);
    element.focus();
    element.scrollTo(0, (line - 4) * LINE_HEIGHT);
  };
  const keepIndent = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    const before = text.slice(0, area.current!.selectionStart);
    const indent = /^ */.exec(before.slice(before.lastIndexOf('\n') + 1))![0];
    // Unlike setting the value, this can be undone.
    if (document.execCommand('insertText', false, `\n${indent}${before.endsWith(':') ? '  ' : ''}`))
      event.preventDefault();
  };

  return (
    <>
      <div class="editor">
        <div class="editor-lines" aria-hidden="true" style={{ top: `${first * LINE_HEIGHT - scroll.top}px` }}>
          {lines.slice(first, first + LINES_DRAWN).map((line, offset) => {
            const number = first + offset + 1;
            const fault = problems.find((problem) => lineOf(problem) === number);
            return (
              <div key={number} class={classes(fault && 'faulty')}>
                <span class="gutter">
                  {fault && <Glyph name="warning" />}
                  {number}
                </span>
                <code style={{ marginLeft: `${-scroll.left}px` }}>{coloured(line)}</code>
                {fault && fault === problems.find(lineOf) && <p class="bubble">{describeProblem(fault)}</p>}
              </div>
            );
          })}
        </div>
        <textarea
          ref={area}
          aria-label="The recipe's text"
          aria-invalid={errors.length > 0}
          aria-describedby={reportId}
          value={text}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => onInput(event.currentTarget.value)}
          onKeyDown={keepIndent}
          onScroll={({ currentTarget }) =>
            setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })
          }
        />
      </div>
      <div id={reportId} class="editor-report" role="status">
        {problems.length === 0 && (
          <Verdict good>The recipe fits this list. Every tab follows your edits.</Verdict>
        )}
        {errors.length === 0 && warnings.length > 0 && (
          <p>The recipe deals packs, but they may not be the ones that you mean.</p>
        )}
        {problems.slice(0, MAX_PROBLEMS).map((problem, at) => (
          <p key={at}>
            <Verdict good={false}>
              {lineOf(problem) ? (
                <button type="button" class="link" onClick={() => goTo(problem.line!)}>
                  Line {problem.line}
                </button>
              ) : (
                [problem.file ?? 'Refused', problem.line].filter(Boolean).join(', line ')
              )}
            </Verdict>{' '}
            {describeProblem(problem)}
          </p>
        ))}
        {problems.length > MAX_PROBLEMS && <p>And {problems.length - MAX_PROBLEMS} more.</p>}
      </div>
    </>
  );
}
