/**
 * Reads a run set from the `run:` sections of a game's files. It borrows the game's colours, starter deck and
 * commons, and copies them, so that the result stands alone. The game's own version takes no notice of it.
 */
import { capitalised, counted } from '../../core/words.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import { checkRecipe } from '../../packs/recipe/parse.ts';
import { triggerText } from '../card-text.ts';
import { cardNumber } from '../cards.ts';
import type { Game, Monster } from '../model.ts';
import { checkRunDeck } from '../run/deck.ts';
import type { Act, Archetype, FightKind, RunCard, RunPack, RunRules, RunSet, Stake } from '../run/model.ts';
import { draftPack, draftSetupOf, runCardList } from '../run/packs.ts';
import { numbersOf, readCard, readRelics } from './cards.ts';
import { checkRules, type ParseGameOptions } from './load.ts';
import { readMonsters, scaleMonster } from './monsters.ts';
import { RUN_LISTS, RUN_SETTINGS } from './schema.ts';
import { ArtChecker, hashOf, type Loader, part, readScript, Sources } from './sources.ts';

const NEEDED = ['version', 'packs', 'monsters', 'acts', 'stakes'];
const FIGHT_KINDS = ['fight', 'elite', 'boss'] as const;

/** Gives nothing if no file has a `run:` section. Throws one error that names every fault. */
export function parseRunSet(
  files: Record<string, string | Uint8Array>,
  game: Game,
  options: ParseGameOptions = {},
): RunSet | undefined {
  const sources = new Sources(files, options.folder, 'run');
  if (sources.isEmpty) return undefined;
  sources.need(NEEDED);
  const loader: Loader = { sources, art: new ArtChecker(sources, options), colours: game.colours, run: true };
  const rules = readRules(loader, game);
  const archetypes = readArchetypes(loader);
  const cards = readRunCards(loader, game, archetypes);
  const relics = readRelics(loader);
  const packs = readRunPacks(loader, cards, archetypes);
  const lazyMonsters = readMonsters(loader, sources.entries('monsters', RUN_LISTS.monsters));
  const acts = readActs(loader, game, lazyMonsters);
  const stakes = readStakes(loader, game);
  sources.throwIfFaulty();

  const content = {
    colours: game.colours,
    rules: rules!,
    starter: game.starter,
    cards,
    archetypes: [...archetypes.values()],
    packs,
    relics: [...relics.values()],
    monsters: Object.fromEntries(
      [...lazyMonsters].map(([id, monster]) => [id, scaleMonster(monster(), 100)]),
    ),
    acts,
    stakes,
    images: [...loader.art.used].sort(),
  };
  const set: RunSet = { format: 1, version: hashOf(content), ...content };
  if (draftPack(set)) sources.attempt(sources.sections('packs')[0], () => draftSetupOf(set));
  sources.throwIfFaulty();
  return set;
}

function readRules({ sources }: Loader, game: Game): RunRules | undefined {
  const entry = sources.single('rules', RUN_SETTINGS.rules);
  if (!entry) return undefined;
  const document = entry.document.file ? entry.document : (sources.sections('version')[0] ?? entry.document);
  const { battle: changes, deck, ...others } = entry.value;
  const rules = {
    ...others,
    deck: { ...game.deckRules, ...deck, copies: deck.copies ?? Math.max(4, ...Object.values(game.starter)) },
    battle: { ...game.rules, ...changes },
  } as RunRules;
  checkRules(
    sources,
    { value: rules.battle, document },
    { value: { ...game.deckRules, ...rules.deck }, document },
  );
  for (const { code, message } of checkRunDeck({ rules }, game.starter, game.starter)) {
    sources.fault(document, code, `the starter deck: ${message}`, 'Change it, or the run’s "deck" rules');
  }
  if (rules.rareCopies > rules.deck.copies)
    sources.fault(
      document,
      'bad-rules',
      'a rare gives more copies than a deck may hold',
      'Lower "rareCopies"',
    );
  if (game.colours.length < 2)
    sources.fault(
      document,
      'bad-rules',
      'a run starts with two colours, and the game has one',
      'Add a colour',
    );
  return rules;
}

function coloursById({ colours }: Loader) {
  return new Map(colours.map((colour) => [colour.id, colour]));
}

function readArchetypes(loader: Loader): Map<string, Archetype> {
  const { sources, art } = loader;
  return sources.byId(
    'archetypes',
    sources.entries('archetypes', RUN_LISTS.archetypes),
    ({ value, document }, id) => {
      const colour = sources.find(coloursById(loader), 'colours', value.colour, part(document, 'colour'));
      return colour && { ...value, id, icon: art.icon(value.icon, part(document, 'icon')) };
    },
  );
}

function readRunCards(loader: Loader, game: Game, archetypes: Map<string, Archetype>): RunSet['cards'] {
  const { sources } = loader;
  const cards: Record<string, RunCard> = {};
  for (const { value, document } of sources.entries('commons', RUN_LISTS.commons)) {
    const found = numbersOf(loader, value, document).flatMap(
      (number) => game.cards.get(cardNumber(number)) ?? [],
    );
    if (found.length === 0)
      sources.fault(document, 'unknown-card', 'the game has no card with these numbers', 'Check them');
    for (const card of found) cards[card.number] = { ...card, rarity: 'common' };
  }
  for (const number in game.starter) cards[number] ??= { ...game.cards.get(number)!, rarity: 'starter' };
  for (const entry of sources.entries('rares', RUN_LISTS.rares)) {
    const { value, document } = entry;
    const number = cardNumber(value.number);
    if (game.cards.has(number) || cards[number]) {
      const message = `there is already a card ${number}, in the game or among the rares`;
      sources.fault(document, 'duplicate', message, 'Give this rare a number that no range has');
    }
    const archetype = sources.find(archetypes, 'archetypes', value.archetype, part(document, 'archetype'));
    const card = readCard(loader, entry, archetype && [archetype.colour]);
    if (card) cards[number] = { ...card, rarity: 'rare', archetype: archetype!.id };
  }
  return cards;
}

function readRunPacks(loader: Loader, cards: RunSet['cards'], archetypes: Map<string, Archetype>): RunPack[] {
  const { sources, colours } = loader;
  const list = sources.problems.length === 0 && runCardList(cards);
  const packs = sources.byId(
    'packs',
    sources.entries('packs', RUN_LISTS.packs),
    ({ value, document }, id) => {
      const archetype =
        value.archetype &&
        sources.find(archetypes, 'archetypes', value.archetype, part(document, 'archetype'));
      if (value.colour) sources.find(coloursById(loader), 'colours', value.colour, part(document, 'colour'));
      const recipe = sources.attempt(document, () => checkRecipe(part(document, 'recipe')));
      if (!recipe) return undefined;
      if (list) sources.attempt(document, () => planPacks(list, { recipe }));
      if (Object.values(recipe.sources).some((source) => source.kind === 'cube' && !source.refill))
        sources.fault(
          document,
          'bad-pack',
          'a cube could run out in the middle of a run',
          'Give it "refill: true"',
        );
      const colour = archetype ? archetype.colour : value.colour;
      const pack: RunPack = { id, name: value.name, use: value.use, recipe };
      return { ...pack, ...(colour && { colour }), ...(archetype && { archetype: archetype.id }) };
    },
  );
  const all = [...packs.values()];
  const at = sources.sections('packs')[0];
  if (!at || sources.excused('packs')) return all;
  if (!all.some(({ use }) => use === 'fight'))
    sources.fault(at, 'missing', 'no pack is for ordinary fights to pay', 'Add one with "use: fight"');
  for (const { id, name } of colours) {
    if (all.some(({ use, colour }) => use === 'sealed' && colour === id)) continue;
    sources.fault(
      at,
      'missing',
      `${name} has no sealed pack`,
      `Add one with "use: sealed" and "colour: ${id}"`,
    );
  }
  return all;
}

function readActs({ sources, art }: Loader, game: Game, monsters: Map<string, () => Monster>): Act[] {
  const acts = sources.byId('acts', sources.entries('acts', RUN_LISTS.acts), (entry, id): Act => {
    const { monsters: fight, elites: elite, bosses: boss, ...value } = entry.value;
    for (const key of ['monsters', 'elites', 'bosses'] as const)
      for (const monster of entry.value[key])
        sources.find(monsters, 'monsters', monster, part(entry.document, key));
    for (const pack of value.pays)
      sources.find(game.packs, 'game’s packs', pack, part(entry.document, 'pays'));
    for (const [at, icon] of value.motifs.entries()) art.icon(icon, part(entry.document, 'motifs', at));
    return { ...value, id, ...art.image(entry), monsters: { fight, elite, boss } };
  });
  return [...acts.values()];
}

function readStakes(loader: Loader, game: Game): Stake[] {
  const { sources } = loader;
  return sources.entries('stakes', RUN_LISTS.stakes).map(({ value, document }, stake) => {
    for (const pack of value.pays) sources.find(game.packs, 'game’s packs', pack, part(document, 'pays'));
    const { for: kinds = [...FIGHT_KINDS], traits: _written, tokenLimit, ...rules } = value;
    const triggers = readScript(loader, part(document, 'traits'), 'monster', ['triggers'])?.triggers ?? [];
    const traits = triggers.map((trigger) => ({
      ...trigger,
      text: triggerText(trigger, { voice: 'monster' }),
      for: kinds,
    }));
    const read = { ...rules, stake, traits, ...(tokenLimit && { tokenLimit }) };
    return { ...read, text: stakeText(read) };
  });
}

function stakeText({
  traits,
  tokenLimit,
  closedRows,
  forcedElite,
  bossesTurned,
  restless,
  hp,
  power,
}: Omit<Stake, 'text'>): string {
  const names: Record<FightKind, string> = { fight: 'ordinary monster', elite: 'elite', boss: 'boss' };
  const who = (kinds: FightKind[]) =>
    new Set(kinds).size === 3 ? 'monster' : kinds.map((kind) => names[kind]).join(' and ');
  const rows =
    closedRows.length === 1
      ? `Row ${closedRows[0]} of your column takes`
      : `Rows ${closedRows.join(', ')} of your column take`;
  return [
    ...traits.map((trait) => `Every ${who(trait.for)} has this trait: ${capitalised(trait.text)}`),
    tokenLimit && `You can hold only ${counted(tokenLimit, 'token')} of each kind.`,
    closedRows.length > 0 && `${rows} no Etching.`,
    forcedElite && 'The last fight before each boss is against an elite.',
    restless && 'The stop before a boss offers no rest.',
    bossesTurned && 'Bosses start with their wounded side up.',
    (hp !== 100 || power !== 100) && `Monsters have ${hp}% HP and ${power}% strength.`,
  ]
    .filter(Boolean)
    .join(' ');
}
