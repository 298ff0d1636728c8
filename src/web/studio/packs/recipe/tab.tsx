import './recipe.css';
import { counted } from '../../../../core/words.ts';
import { figure } from '../../../../packs/odds/report.ts';
import { Button } from '../../../ui/button.tsx';
import { confirm } from '../../../ui/dialog.tsx';
import { download } from '../../../ui/download.ts';
import { percent } from '../../../ui/numbers.ts';
import { DataTable } from '../../common/data-table.tsx';
import { usePages } from '../../common/pages.tsx';
import { CommandLine, DownloadButton, Panel } from '../../common/pieces.tsx';
import { Status } from '../../common/status.tsx';
import { run } from '../../work/run.ts';
import { useJob, useTask } from '../../work/use-task.ts';
import { Pip, Rarity } from '../card-bits.tsx';
import type { Outline } from '../jobs/outline.ts';
import { type Lab, planArguments } from '../lab.ts';
import { droppedFileOf, type Setup } from '../setup.ts';
import { keepDraft, recipes, setupOf } from '../state.ts';
import { Editor } from './editor.tsx';

export function RecipeTab(lab: Lab) {
  const { setup, prepared } = lab;
  const { id, file } = prepared.recipe;
  const draft = recipes.value.drafts.find((each) => each.id === id);
  const text = draft?.text ?? prepared.recipe.text;
  const base = /^\s*"?extends"?:\s*"?([^\s",]+)/m.exec(prepared.recipe.text)?.[1];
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
    if (await confirm({ ...asked, danger: true })) keepDraft(id);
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
                  keepDraft(id, await run('packs.writeOutRecipe', setupOf(setup.list), control)),
                )
              }
            >
              Write it out in full
            </Button>
          </div>
        )}
        <Status task={writing} doing="Writing it out" />
        <Editor
          key={id}
          file={file}
          text={text}
          problems={prepared.problems}
          onInput={(edited) => keepDraft(id, edited)}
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

function PackOutline({ lab, outline }: { lab: Lab; outline: Outline }) {
  const { layouts, supply } = outline;
  const { shown, pager } = usePages(
    layouts.toSorted((one, other) => other.share - one.share),
    2,
    'layouts',
  );
  return (
    <Panel title="What a pack holds">
      {shown.map(({ name, share, slots }) => (
        <div key={name}>
          {layouts.length > 1 && (
            <h3 class="eyebrow">
              {name}: {percent(share)} of packs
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
                  <p class="small upgrades">
                    {slot.upgrades
                      .map(
                        ({ name, chance }) =>
                          `${name} ${chance > 0 ? `1 in ${figure(1 / chance)}` : 'never'}`,
                      )
                      .join(' · ')}
                  </p>
                </div>
              </li>
            ))}
          </ol>
        </div>
      ))}
      {pager}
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
        rows={task.value ?? []}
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
