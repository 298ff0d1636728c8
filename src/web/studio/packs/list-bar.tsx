/** The top of the pack lab: which list is open, how it is read, and which recipe deals it. */

import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { csvLine } from '../../../tables/csv.ts';
import { handToDraft } from '../../draft/new-draft.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { FileButton, FileDrop } from '../../ui/file-drop.tsx';
import { DownloadButton, Outdated } from '../../ui/layout.tsx';
import { fileStem } from '../../ui/words.ts';
import { fetchGame } from '../common/game-cards.ts';
import { route } from '../common/route.tsx';
import { ReadingStatus, Status } from '../common/status.tsx';
import { PrintButton } from '../print/button.tsx';
import { copyOf, sourceOf } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { ASSIGNMENT_FILE, type Lab, movedCards } from './lab.ts';
import { openFiles, openList, setDetails, setSetCode, sheetQuestion } from './load.ts';
import { DISTANCE, draftIdOf, droppedFileOf, type ListFiles, recipeTitle } from './setup.ts';
import { changeWork, EXAMPLE, isExample, recipes, workOn } from './state.ts';

const HEADER = 'number name type colours cost pips text flavour icon available'.split(' ');

/** The cards of this server's game as a card list, with its colours and a starting number that its packs use. */
async function gameList({ signal, report }: Required<JobControl>) {
  const { world, cards } = await fetchGame(report, signal);
  const colourOf = new Map(world.colours.map((colour) => [colour.id, colour]));
  const rows = cards.map(({ number, name, type, colours, cost, text, flavour = '', icon, available }) => {
    const names = colours.map((id) => colourOf.get(id)?.name).join('|');
    const pips = cost.pips.map((id) => colourOf.get(id)?.letter).join('');
    return [
      number,
      name,
      type,
      names,
      cost.any + cost.pips.length,
      pips,
      text,
      flavour,
      icon,
      String(available),
    ];
  });
  const starts = world.stages.flatMap(({ pack }) => pack.near ?? []);
  return {
    source: sourceOf(new File([`${[HEADER, ...rows].map(csvLine).join('\n')}\n`], 'game-cards.csv')),
    near: starts[starts.length >> 1] ?? 1,
    paints: world.colours.map(({ name, hex }): [string, string] => [name, hex]),
  };
}

async function openGameList(control: Required<JobControl>): Promise<void> {
  const { source, near, paints } = await gameList(control);
  changeWork(source, { paints });
  if (!workOn(source).recipe) changeWork(source, { recipe: DISTANCE, near });
  await openList(source, control);
}

/** Opens the hosting page with the list, the recipe and the belts as they are here. */
async function draftIt({ setup, prepared }: Lab, control: JobControl): Promise<void> {
  const { file, details, set, sheet, booster } = setup.list;
  const recipe = new File([await run('packs.writeOutRecipe', setup, control)], prepared.recipe.file);
  const belts = movedCards(prepared) > 0 ? [await run('packs.assignmentFile', setup, control)] : [];
  await handToDraft({
    settings: { set: set.trim() || undefined, sheet: sheet || undefined, booster: booster || undefined },
    files: {
      list: [file],
      cards: details.map((each) => each.file),
      recipe: [recipe],
      assignment: belts.map((text) => new File([text], ASSIGNMENT_FILE)),
    },
  });
}

const TYPING_MS = 250;

/** The list and the recipe that are being worked on. */
export function ListBar({ source, lab }: { source: ListFiles; lab: Lab | undefined }) {
  const loading = useTask<void>();
  const [isOpen, setOpen] = useState(false);
  const [typedSet, setTypedSet] = useState<{ list: string; text: string }>();
  const work = workOn(source);
  const setCode = typedSet?.list === source.key ? typedSet.text : work.set;
  // It runs here, so that closing the dialog doesn't drop what was typed last.
  const recoding = useResult(
    `${source.key} ${setCode}`,
    async (control) => setCode === work.set || setSetCode(source, setCode, control),
    TYPING_MS,
  );
  const take = (work: (control: Required<JobControl>) => Promise<void>) => () => {
    setOpen(false);
    sheetQuestion.value = undefined;
    loading.start(work);
  };
  const { name } = source.file;
  const moved = lab ? movedCards(lab.prepared) : 0;
  const facts = lab && [
    counted(lab.list.cards.length, 'card'),
    lab.list.set && `set ${lab.list.set}`,
    moved > 0 && `${moved} moved between belts`,
  ];
  const { sheet, sheets = [] } = lab?.list.summary ?? {};
  const isAuditing = route.value[1] === 'audit' && !!lab?.prepared.outline;
  const question = sheetQuestion.value;
  const recodingStatus = setCode !== work.set && <Status task={recoding} doing="Applying the set code" />;
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>{isExample(source) ? 'Ember, a made-up set' : name}</h2>
          <p class="muted small">
            {[...(facts ?? []), isExample(source) && 'drop your own list anywhere']
              .filter(Boolean)
              .join(' · ')}
            &nbsp;
          </p>
        </div>
        {sheet !== undefined && sheets.length > 1 && (
          <SelectField
            label="Sheet"
            value={sheet}
            options={sheets}
            onChange={(sheet) => loading.start((control) => openList(source, control, sheet))}
          />
        )}
        {lab && <RecipeChoice {...lab} />}
        <FileDrop
          label="Choose a file"
          invitation={
            isAuditing
              ? 'Drop the packs to audit'
              : 'Drop a card list, a recipe, an assignment or packs to audit'
          }
          onFiles={(files) => loading.start((control) => openFiles(files, isAuditing, control))}
        />
        <Button onClick={() => setOpen(true)}>Lists…</Button>
        <Button
          disabled={!lab?.prepared.outline}
          onClick={() => loading.start((control) => draftIt(lab!, control))}
        >
          Draft it
        </Button>
      </div>
      <ReadingStatus task={loading} />
      {!isOpen && recodingStatus}
      {question && (
        <Dialog
          title="Which sheet holds the cards?"
          onClose={() => {
            sheetQuestion.value = undefined;
          }}
        >
          <p>{question.source.file.name} has several sheets that could.</p>
          {question.sheets.map((sheet) => (
            <Button key={sheet} onClick={take((control) => openList(question.source, control, sheet))}>
              {sheet}
            </Button>
          ))}
        </Dialog>
      )}
      {isOpen && (
        <Dialog title="Lists" onClose={() => setOpen(false)}>
          <p>
            Drop a card list anywhere on the page: a table or workbook, a deck or cube export, a card database
            or a Draftmancer list. Files are read in this browser, and never sent to the server.
          </p>
          <h3>{name}</h3>
          <TextField
            label="Set code, where the list has none"
            value={setCode}
            maxLength={12}
            onInput={(text) => setTypedSet({ list: source.key, text })}
          />
          {recodingStatus}
          <DetailFiles source={source} lab={lab} />
          <div class="row">
            <DownloadButton onClick={() => download(name, source.file)}>The list</DownloadButton>
            {lab && (
              <Outdated when={setCode !== lab.setup.list.set}>
                <PrintButton
                  name={fileStem(name)}
                  cards={lab.list.cards.length}
                  source={{ kind: 'list', list: lab.setup.list }}
                >
                  Print the list…
                </PrintButton>
              </Outdated>
            )}
          </div>
          <h3>Examples</h3>
          <Button onClick={take((control) => openList(EXAMPLE, control))}>
            Ember: a made-up set, on belts
          </Button>
          <Button onClick={take(openGameList)}>The game's cards, in distance packs</Button>
          <div class="row">
            <PrintButton name="game-cards" source={{ kind: 'game' }}>
              Print the game's cards…
            </PrintButton>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** The second files that give the list's cards their colours, costs and pictures. */
function DetailFiles({ source, lab }: { source: ListFiles; lab: Lab | undefined }) {
  const task = useTask<void>();
  const without = (names: string[]) => source.details.filter(({ file }) => !names.includes(file.name));
  const add = (files: File[]) =>
    task.start(async (control) => {
      const added = await Promise.all(files.map(copyOf));
      await setDetails(source, [...without(files.map(({ name }) => name)), ...added], control);
    });
  return (
    <>
      <p class="muted small">
        A second file can fill in the cards' colours, costs and pictures: an MTGJSON set, a Scryfall file or a
        table.
      </p>
      {source.details.map(({ file, key }) => {
        const read = lab?.list.summary.details.find((each) => each.file === file.name);
        return (
          <div key={key} class="row">
            <span class="grow prose">
              <b>{file.name}</b> {read && <span class="muted">matched {counted(read.matched, 'card')}</span>}
            </span>
            <Button
              size="compact"
              aria-label={`Remove ${file.name}`}
              onClick={() => task.start((control) => setDetails(source, without([file.name]), control))}
            >
              Remove
            </Button>
          </div>
        );
      })}
      <div class="row">
        <FileButton label="Add details from a file" compact multiple onFiles={add} />
      </div>
      <Status task={task} doing="Reading" inline />
    </>
  );
}

function RecipeChoice({ list, setup, prepared }: Lab) {
  const work = workOn(setup.list);
  const { boosters = [] } = list.summary;
  const drafts = recipes.value.drafts.map(({ id }) => id);
  const ids = [...list.recipes, ...drafts.filter(droppedFileOf)];
  const chosen = ids.includes(work.recipe) ? work.recipe : prepared.recipe.id;
  const labelOf = (id: string) =>
    recipeTitle(id) + (drafts.includes(draftIdOf(id, work.booster)) && !droppedFileOf(id) ? ' (edited)' : '');
  return (
    <>
      {boosters.length > 1 && (
        <SelectField
          label="Booster"
          value={work.booster}
          options={[['', 'The usual one'], ...boosters]}
          onChange={(booster) => changeWork(setup.list, { booster })}
        />
      )}
      <SelectField
        label="Recipe"
        class="title-bar-choice"
        value={chosen}
        options={ids.map((id) => [id, labelOf(id)] as const)}
        onChange={(recipe) => changeWork(setup.list, { recipe })}
      />
      {chosen === DISTANCE && !drafts.includes(DISTANCE) && (
        <NumberField
          label="Starting number"
          value={work.near}
          min={0}
          max={999_999}
          onInput={(near) => changeWork(setup.list, { near })}
        />
      )}
    </>
  );
}
