/** Hosting a draft, and the way back to those that one is in. */
import './home.css';
import { useEffect, useState } from 'preact/hooks';
import { formatProblem, joinCure, type Problem } from '../../core/errors.ts';
import { counted } from '../../core/words.ts';
import { builtInRulesNames } from '../../draft/rules.ts';
import { builtInRecipeNames } from '../../packs/recipe/parse.ts';
import {
  MAX_NAME_LENGTH,
  MAX_TITLE_LENGTH,
  MAX_UPLOAD_BYTES,
  type MyDrafts,
  type NewDraftAnswer,
} from '../../protocol/draft.ts';
import { errorMessage, ServerError } from '../client/errors.ts';
import { request } from '../client/http.ts';
import { Button } from '../ui/button.tsx';
import { Form, fieldsAreValid, NumberField, Segments, SelectField, TextField } from '../ui/fields.tsx';
import { FileButton, FileDrop } from '../ui/file-drop.tsx';
import { Glyph } from '../ui/icon.tsx';
import { bodyOf, type Choices, type Settings, takeHanded } from './new-draft.ts';
import {
  command,
  ensureOnline,
  go,
  href,
  join,
  Link,
  listReport,
  MODE_NAMES,
  playerName,
  TIMERS,
} from './state.ts';

const MODE_HINTS = {
  booster: 'Open a pack, take a card, and pass the rest on.',
  sealed: 'Everyone opens six packs and builds a deck.',
  grid: 'For two. Take a row or a column of nine face-up cards.',
  winston: 'For two. Take a face-down pile, or add to it and look at the next.',
};

const TIMER_HINTS = {
  off: 'No clock: the draft can go on for days.',
  relaxed: 'Two and a half minutes for the first pick, and half a minute for the last.',
  tournament: 'A minute for the first pick, and five seconds for the last.',
};

const STATUS_NAMES = { lobby: 'In the lobby', picking: 'Picking', building: 'Decks and games' };
const RECIPES = [['', 'Whatever suits the list'] as const, ...builtInRecipeNames];
/** Base64 takes four bytes for three. */
const MAX_FILE_BYTES = (MAX_UPLOAD_BYTES * 3) / 4 - 4096;

const FIELD_NAMES: Record<string, string> = {
  recipe: 'Recipe',
  set: 'Set code',
  sheet: "A workbook's sheet",
  booster: "An MTGJSON file's booster",
  cards: 'Card details',
};

/** A cure names this page's fields, not the command line's flags. */
function describe(problem: Problem): string {
  const fieldOf = (option: string) => FIELD_NAMES[option] && `“${FIELD_NAMES[option]}” under More options`;
  return formatProblem({
    ...problem,
    cure: problem.cureParts ? joinCure(problem.cureParts, fieldOf) : problem.cure,
  });
}

interface Editing {
  choices: Choices;
  change(changes: Partial<Choices>): void;
  set(changes: Settings): void;
}

const roundCountOf = ({ packs, mode }: Settings) => packs ?? (mode === 'sealed' ? 6 : 3);

export function Home() {
  const [choices, setChoices] = useState<Choices>({ settings: {}, files: {}, rounds: {} });
  const [mine, setMine] = useState<MyDrafts>();
  const [faults, setFaults] = useState<string[]>([]);
  useEffect(() => {
    takeHanded().then((handed) => handed && setChoices(handed));
    request<MyDrafts>('GET', '/api/drafts').then(setMine, () => {});
  }, []);
  const change = (changes: Partial<Choices>) => {
    setChoices((before) => ({ ...before, ...changes }));
    setFaults([]);
  };
  const set = (changes: Settings) => change({ settings: { ...choices.settings, ...changes } });
  const editing = { choices, change, set };
  const { mode = 'booster', timer = 'off', seats = 8 } = choices.settings;
  const isForTwo = mode === 'grid' || mode === 'winston';

  async function create(againstBots: boolean) {
    const files = [
      Object.values(choices.files).flat(),
      Object.values(choices.rounds).flatMap(({ list }) => list ?? []),
    ];
    if (files.flat().reduce((bytes, { size }) => bytes + size, 0) > MAX_FILE_BYTES) {
      return setFaults([
        `The files may be ${Math.round(MAX_FILE_BYTES / 2 ** 20)} MB in all. Choose smaller ones.`,
      ]);
    }
    try {
      await ensureOnline();
      const body = await bodyOf(choices, roundCountOf(choices.settings));
      const answer = await request<NewDraftAnswer>('POST', '/api/drafts', { body });
      const { draft } = answer;
      listReport.value = answer;
      go(href(draft.id));
      const name = playerName.value.trim() || 'Host';
      if ((await join(draft, name)) && againstBots) await command('draft.start', {});
    } catch (error) {
      if (error instanceof DOMException)
        setFaults(['A file has changed or moved since it was chosen. Choose it again.']);
      else
        setFaults(
          error instanceof ServerError ? error.problems.slice(0, 8).map(describe) : [errorMessage(error)],
        );
    }
  }

  const bots = isForTwo ? 1 : seats - 1;
  return (
    <div class="home stack">
      <div class="stack">
        <h1>Draft night</h1>
        <p class="muted">
          Bring any card list and share a link. Everyone picks on their own phone, with no sign-up, and can
          check afterwards that the deal was fair.
        </p>
      </div>
      {mine && mine.drafts.length > 0 && <DraftList drafts={mine.drafts} />}
      {mine?.mayHost === false ? (
        <p class="notice">This server does not host new drafts. A link to one that exists still works.</p>
      ) : (
        <Form class="panel paper stack" onSubmit={() => create(false)}>
          <h2>Host a draft</h2>
          <ListChoice {...editing} />
          <div class="choice">
            <h3>Way of drafting</h3>
            <Segments
              label="Way of drafting"
              value={mode}
              options={Object.entries({ ...MODE_NAMES, booster: 'Booster' }) as [typeof mode, string][]}
              onChange={(mode) => set({ mode })}
            />
            <p class="muted small">{MODE_HINTS[mode]}</p>
          </div>
          {mode !== 'sealed' && (
            <div class="choice">
              <h3>Timer</h3>
              <Segments label="Timer" value={timer} options={TIMERS} onChange={(timer) => set({ timer })} />
              <p class="muted small">{TIMER_HINTS[timer]}</p>
            </div>
          )}
          <div class="row fields">
            <TextField
              label="Your name"
              class="grow"
              value={playerName.value}
              maxLength={MAX_NAME_LENGTH}
              onInput={(name) => (playerName.value = name)}
            />
            {!isForTwo && (
              <NumberField label="Seats" value={seats} min={2} max={12} onInput={(seats) => set({ seats })} />
            )}
          </div>
          <MoreOptions {...editing} />
          <div role="alert" class="stack">
            {faults.map((fault) => (
              <p key={fault} class="notice bad">
                {fault}
              </p>
            ))}
          </div>
          <div class="row start">
            <Button type="submit" kind="primary">
              Open a table for friends
            </Button>
            <Button onClick={() => fieldsAreValid() && create(true)}>
              {mode === 'sealed' ? 'Open a pool alone' : `Draft against ${counted(bots, 'bot')}`}
            </Button>
          </div>
        </Form>
      )}
    </div>
  );
}

function DraftList({ drafts }: Pick<MyDrafts, 'drafts'>) {
  return (
    <section class="panel stack" aria-labelledby="my-drafts">
      <h2 id="my-drafts">Your drafts</h2>
      <ul class="my-drafts">
        {drafts.map(({ id, title, mode, status, myTurn, createdAt }) => (
          <li key={id}>
            <Link to={href(id)} class="clip">
              {title}
            </Link>
            <span class={myTurn ? 'chip turn' : 'chip'}>{myTurn ? 'Your pick' : STATUS_NAMES[status]}</span>
            <span class="muted small">
              {MODE_NAMES[mode]} ·{' '}
              {new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Chosen({ files = [], onClear }: { files: File[] | undefined; onClear(): void }) {
  if (files.length === 0) return null;
  const names = files.map(({ name }) => name).join(', ');
  return (
    <span class="chip chosen">
      <span class="clip">{names}</span>
      <Button kind="quiet" size="compact" aria-label={`Remove ${names}`} onClick={onClear}>
        <Glyph name="close" />
      </Button>
    </span>
  );
}

function ListChoice({ choices: { settings, files }, change, set }: Editing) {
  const own = [...(files.list ?? []), ...(files.season ?? [])];
  // What was chosen for one list, such as its set code or its belts, doesn't suit the next.
  const replace = (next: Choices['files']) => {
    const { mode, timer, seats, title } = settings;
    const { cards = [], ratings = [], recipe = [] } = own.length === 0 ? files : {};
    change({
      settings: own.length === 0 ? settings : { mode, timer, seats, title },
      files: { cards, ratings, recipe, ...next },
    });
  };
  const take = (dropped: File[]) => {
    const recipe = dropped.filter(({ name }) => /\.ya?ml$/i.test(name));
    const [list, ...cards] = dropped
      .filter((file) => !recipe.includes(file))
      .sort((one, other) => one.size - other.size);
    if (list)
      replace({ list: [list], ...(recipe.length > 0 && { recipe }), ...(cards.length > 0 && { cards }) });
    else change({ files: { ...files, recipe } });
  };
  return (
    <div class="choice">
      <h3>Cards</h3>
      <div class="row">
        {own.length === 0 && (
          <Segments
            label="Made-up cards"
            value={settings.sample ?? 'ember'}
            options={[
              ['ember', 'Ember'],
              ['baseball', 'Baseball'],
            ]}
            onChange={(sample) => set({ sample })}
          />
        )}
        <Chosen files={own} onClear={() => replace({})} />
        <FileDrop label="Your own list" invitation="Drop a card list to draft it" onFiles={take} />
        {own.length === 0 && settings.sample === 'baseball' && (
          <FileButton label="Your own season" multiple onFiles={(season) => replace({ season })} />
        )}
      </div>
      <p class="muted small">
        {own.length === 0 && 'Ember and the baseball season are made up. '}A list may be a spreadsheet, a
        cube, a Draftmancer list or an MTGJSON set. It is sent to this server.
        {(['cards', 'recipe'] as const).map(
          (slot) =>
            files[slot]?.[0] &&
            ` ${slot === 'cards' ? 'Card details come' : 'The recipe comes'} from ${files[slot][0].name}.`,
        )}
      </p>
    </div>
  );
}

function MoreOptions({ choices: { settings, files, rounds }, change, set }: Editing) {
  const isBooster = (settings.mode ?? 'booster') === 'booster';
  const number = (key: 'packs' | 'take' | 'burn' | 'deckSize', label: string, min: number, max: number) => (
    <NumberField
      {...{ label, min, max }}
      value={settings[key]}
      placeholder="Usual"
      onInput={(value) => set({ [key]: value })}
      onClear={() => set({ [key]: undefined })}
    />
  );
  const text = (key: 'title' | 'set' | 'sheet' | 'booster', label: string) => (
    <TextField
      label={label}
      value={settings[key] ?? ''}
      maxLength={MAX_TITLE_LENGTH}
      onInput={(value) => set({ [key]: value || undefined })}
    />
  );
  const file = (slot: 'cards' | 'ratings' | 'recipe' | 'assignment', label: string, hint: string) => (
    <div class="row">
      <FileButton
        compact
        label={label}
        multiple={slot === 'cards'}
        onFiles={(some) => change({ files: { ...files, [slot]: some } })}
      />
      <Chosen files={files[slot]} onClear={() => change({ files: { ...files, [slot]: [] } })} />
      <span class="muted small">{hint}</span>
    </div>
  );
  const setRound = (at: number, changes: Choices['rounds'][number]) =>
    change({ rounds: { ...rounds, [at]: { ...rounds[at], ...changes } } });
  return (
    <details>
      <summary>More options</summary>
      <div class="stack">
        <div class="option-grid">
          {text('title', 'Title')}
          <SelectField
            label="Recipe"
            value={settings.recipe ?? ''}
            options={RECIPES}
            onChange={(recipe) => set({ recipe: recipe || undefined, near: undefined })}
          />
          <SelectField
            label="Draft and deck rules"
            value={settings.rules ?? ''}
            options={[['', 'Those of the recipe'], ...builtInRulesNames]}
            onChange={(rules) => set({ rules: rules || undefined })}
          />
          {text('set', 'Set code, if the list has none')}
          {text('sheet', "A workbook's sheet")}
          {text('booster', "An MTGJSON file's booster")}
        </div>
        <div class="row fields">
          {(isBooster || settings.mode === 'sealed') && number('packs', 'Packs each', 1, 12)}
          {isBooster && number('take', 'Cards a pick', 1, 100)}
          {isBooster && number('burn', 'Burned a pick', 0, 100)}
          {number('deckSize', 'Deck size', 1, 500)}
        </div>
        {file('cards', 'Card details', 'Colours, costs and pictures for a list of bare names.')}
        {file('ratings', 'Ratings', 'A table of names and ratings, for the bots.')}
        {file('recipe', 'Recipe file', 'What a pack holds, in place of a built-in recipe.')}
        {files.assignment?.[0] && file('assignment', 'Belts', 'Which belt each card is on.')}
        {Array.from({ length: roundCountOf(settings) }, (_, at) => (
          <div key={at} class="row">
            <SelectField
              label={`Pack ${at + 1}`}
              class="inline"
              value={rounds[at]?.recipe ?? ''}
              options={[
                ['', rounds[at]?.list ? 'Whatever suits the list' : 'As above'],
                ...builtInRecipeNames,
              ]}
              onChange={(recipe) => setRound(at, { recipe: recipe || undefined })}
            />
            <FileButton
              compact
              label={`List for pack ${at + 1}`}
              onFiles={([list]) => setRound(at, { list })}
            />
            <Chosen
              files={[rounds[at]?.list ?? []].flat()}
              onClear={() => setRound(at, { list: undefined })}
            />
          </div>
        ))}
      </div>
    </details>
  );
}
