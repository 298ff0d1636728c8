import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { csvLine } from '../../../tables/csv.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { FileDrop } from '../common/file-drop.tsx';
import { fetchGame } from '../common/game-cards.ts';
import { DownloadButton } from '../common/layout.tsx';
import { ReadingStatus } from '../common/status.tsx';
import { fileStem } from '../common/words.ts';
import { PrintButton } from '../print/button.tsx';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import type { JobControl } from '../work/run.ts';
import { useTask } from '../work/use-task.ts';
import { type Lab, movedCards } from './lab.ts';
import { openFiles, openList } from './load.ts';
import { DISTANCE, droppedFileOf, recipeTitle } from './setup.ts';
import { changeWork, EXAMPLE, recipes, workOn } from './state.ts';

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

/** The list and the recipe that are being worked on. */
export function ListBar({ source, lab }: { source: SourceFile; lab: Lab | undefined }) {
  const loading = useTask<void>();
  const [isOpen, setOpen] = useState(false);
  const take = (work: (control: Required<JobControl>) => Promise<void>) => () => {
    setOpen(false);
    loading.start(work);
  };
  const { name } = source.file;
  const moved = lab ? movedCards(lab.prepared) : 0;
  const facts = lab && [
    counted(lab.list.cards.length, 'card'),
    lab.list.set && `set ${lab.list.set}`,
    moved > 0 && `${moved} moved between belts`,
  ];
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>{source === EXAMPLE ? 'Ember, a made-up set' : name}</h2>
          <p class="muted small">
            {[...(facts ?? []), source === EXAMPLE && 'drop your own list anywhere']
              .filter(Boolean)
              .join(' · ')}
            &nbsp;
          </p>
        </div>
        {lab && <RecipeChoice {...lab} />}
        <FileDrop
          label="Choose a file"
          invitation="Drop a card list, a recipe or an assignment"
          onFiles={(files) => loading.start((control) => openFiles(files, control))}
        />
        <Button onClick={() => setOpen(true)}>Lists…</Button>
      </div>
      <ReadingStatus task={loading} />
      {isOpen && (
        <Dialog title="Lists" onClose={() => setOpen(false)}>
          <p>
            Drop a CSV, TSV, XLSX or JSON card list, an MTGJSON set or a Draftmancer list anywhere on the
            page; recipes and assignments too. Files are read in this browser, and never sent to the server.
          </p>
          <h3>{name}</h3>
          <TextField
            label="Set code, where the list has none"
            value={workOn(source).set}
            maxLength={12}
            onInput={(set) => changeWork(source, { set })}
          />
          <div class="row">
            <DownloadButton onClick={() => download(name, source.file)}>The list</DownloadButton>
            {lab && (
              <PrintButton
                name={fileStem(name)}
                cards={lab.list.cards.length}
                source={{ kind: 'list', list: lab.setup.list }}
              >
                Print the list…
              </PrintButton>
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

function RecipeChoice({ list, setup, prepared }: Lab) {
  const work = workOn(setup.list);
  const drafts = recipes.value.drafts.map(({ id }) => id);
  const ids = [...list.recipes, ...drafts.filter(droppedFileOf)];
  const chosen = ids.includes(work.recipe) ? work.recipe : prepared.recipe.id;
  const labelOf = (id: string) =>
    recipeTitle(id) + (drafts.includes(id) && !droppedFileOf(id) ? ' (edited)' : '');
  return (
    <>
      {list.boosters.length > 1 && (
        <SelectField
          label="Booster"
          value={work.booster}
          options={[['', 'The usual one'], ...list.boosters]}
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
