/**
 * Bots that play whole runs, and a tally of how they fared. Between fights a bot is given only the player's view
 * and the set, which holds no secret. In a fight it is one of the battle bots, or `simple`.
 */
import { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { playerView } from '../battle/player-view.ts';
import type { CardCounts, CardNumber, RunBotName } from '../model.ts';
import { cardRating } from '../power.ts';
import { addCounts, archetypesOf, etchingValue, mainColours } from '../run/deck.ts';
import type { RouteChoice, RunAction, RunChoice, RunSet, RunSetup, RunView } from '../run/model.ts';
import { actInRun, battleSetupOf, colourPairs, createRunSetup, type RunState, startRun } from '../run/run.ts';
import { runView } from '../run/view.ts';
import { allMoves } from '../view.ts';
import { type Bot, createBot } from './bots.ts';

export interface RunPlayer {
  bot: RunBotName;
  /** Etch any legal card on any legal row. */
  etchAtRandom?: boolean | undefined;
  /** Build the first deck, and never change it. */
  keepDeck?: boolean | undefined;
}

/** Chooses an action in a run that isn't over. It must be asked at every step. */
export type RunBot = (setup: RunSetup, state: RunState) => RunAction;

/** Plays whatever it can in the order of its hand, and bends only to get away from a monster's heavy blow. */
const simpleBot: Bot = (setup, state) => {
  const { legal, intent, bends } = playerView(setup, state);
  const next = legal.find(({ type }) => type === 'channel') ?? legal.find(({ type }) => type === 'play');
  if (next) return next;
  const isHeavy = allMoves(setup.monster).find(({ id }) => id === intent.move)!.kind === 'heavy';
  const dodge = bends.toSorted((a, b) => a.intent.loss - b.intent.loss)[0];
  return isHeavy && dodge && dodge.intent.loss < intent.loss ? dodge.action : { type: 'end-turn' };
};

export function createRunBot(player: RunPlayer, seed: string): RunBot {
  const random = Random.fromSeed(seed, 'run bot');
  const fighter = player.bot === 'simple' ? simpleBot : createBot(player.bot, seed);
  return (setup, state) =>
    state.phase === 'battle'
      ? fighter(battleSetupOf(setup, state), state.battle!)
      : betweenFights(setup.set, runView(setup, state), player, random);
}

function best<T>(items: readonly T[], score: (item: T) => number): T {
  return items.map((item) => ({ item, score: score(item) })).reduce((a, b) => (b.score > a.score ? b : a))
    .item;
}

function betweenFights(set: RunSet, view: RunView, player: RunPlayer, random: Random): RunAction {
  const { legal, phase, draft, etch, route } = view;
  const skip = { type: 'skip' } as const;
  if (phase === 'build' && player.keepDeck && view.story.length > 0) return skip;
  if (player.bot === 'random' || phase === 'start') return random.pick(legal);
  if (draft) {
    const picked = addCounts(...draft.picked.map((card) => ({ [card]: 1 })));
    const colours = mainColours(set, picked);
    const commitment = Math.min(0.8, 0.12 * draft.picked.length);
    const wanted = ({ card }: { card: CardNumber }) =>
      cardRating(set.cards[card]!) + (isIn(set, card, colours) ? commitment : 0);
    return { type: 'pick', key: best(draft.pack, wanted).key };
  }
  if (etch && player.etchAtRandom) return random.pick(legal.length > 1 ? legal.slice(0, -1) : legal);
  if (etch) return etch.suggestion ? { type: 'etch', ...etch.suggestion } : skip;
  if (route)
    return {
      type: 'fight',
      choice: route.indexOf(best(route, (choice) => routeAppeal(set, view, choice, player))),
    };
  if (phase !== 'stop') return legal[0]!;
  const allowed = legal.filter(({ type }) => type !== 'trade' || !player.keepDeck);
  return best(allowed, (action) => stopAppeal(set, view, action));
}

function isIn(set: RunSet, card: CardNumber, colours: readonly string[]): boolean {
  return set.cards[card]!.colours.every((colour) => colours.includes(colour));
}

function routeAppeal(
  set: RunSet,
  { deck, hp, maxHp }: RunView,
  choice: RouteChoice,
  { bot }: RunPlayer,
): number {
  const pack = set.packs.find(({ id }) => id === choice.pack);
  const health = hp / maxHp;
  const held = archetypesOf(set, deck).find(({ id }) => id === pack?.archetype)?.count ?? 0;
  const cards = mainColours(set, deck).includes(pack?.colour ?? '') ? 1 + held / 20 : 0;
  const elite = bot === 'simple' ? -2 : 6 * (health - 0.8);
  return cards + (choice.kind === 'elite' ? elite : 0) + (choice.stop ? 3 * (1 - health) : 0);
}

/** In HP, roughly. */
function stopAppeal(set: RunSet, view: RunView, action: RunAction): number {
  if (action.type === 'rest') return view.stop!.rest;
  if (action.type === 'trade') {
    const isSpare = (view.deck[action.give] ?? 0) < view.pool[action.give]!;
    return (
      12 * (cardRating(set.cards[action.take]!) - 0.9) -
      (isSpare ? 0 : 3 * cardRating(set.cards[action.give]!))
    );
  }
  if (action.type !== 'move') return 0;
  const gain = (from: number, to: number) => {
    const { card } = view.column[from - 2]!;
    return card ? etchingValue(set, { card, row: to }) - etchingValue(set, { card, row: from }) : 0;
  };
  return gain(action.from, action.to) + gain(action.to, action.from);
}

export interface PlayedRun {
  state: RunState;
  /** With the seed, these replay it. */
  actions: RunAction[];
  /** By card, the times that it was drawn and that it was played from the hand. */
  drawn: CardCounts;
  played: CardCounts;
}

export function playRun(setup: RunSetup, seed: string, bot: RunBot): PlayedRun {
  const run: PlayedRun = { state: startRun(setup, seed), actions: [], drawn: {}, played: {} };
  while (!run.state.outcome) {
    const action = bot(setup, run.state);
    const { state, events } = actInRun(setup, run.state, action);
    run.state = state;
    run.actions.push(action);
    for (const event of events) {
      if (event.type === 'play') add(run.played, event.card);
      if (event.type === 'draw') for (const card of event.cards) add(run.drawn, card);
    }
  }
  return run;
}

/** Runs `from` to `to - 1` of a series. Each has its own seed, so a series can be split between threads. */
export interface RunSeries extends RunPlayer, RunChoice {
  seed: string;
  from: number;
  to: number;
}

/** Counts by name, so that the tallies of a series' parts can be added. */
export type RunTally = Record<(typeof TALLIED)[number], Record<string, number>>;

// biome-ignore format: a list
const TALLIED = [
  'totals', 'causes', 'lostTo', 'pairPlayed', 'pairWon', 'archetypePlayed', 'archetypeWon',
  'owned', 'kept', 'keptWon', 'drawn', 'played',
] as const;

function add(counts: Record<string, number>, name: string, amount = 1): void {
  counts[name] = (Object.hasOwn(counts, name) ? counts[name]! : 0) + amount;
}

export function addRunTallies(...tallies: Partial<RunTally>[]): RunTally {
  const total = Object.fromEntries(TALLIED.map((key) => [key, {}])) as RunTally;
  for (const tally of tallies)
    for (const key of TALLIED)
      for (const [name, count] of Object.entries(tally[key] ?? {})) add(total[key], name, count);
  return total;
}

/** Without a choice of colours or of the draft, the series' runs take the pairs of colours in turn. */
export function seriesRun(set: RunSet, series: Omit<RunSeries, 'from' | 'to'>, index: number) {
  const pairs = colourPairs(set);
  const colours = series.colours ?? (series.draft ? undefined : pairs[index % pairs.length]);
  const setup = createRunSetup(set, { ...series, colours });
  const seed = `${series.seed}/${index + 1}`;
  return { setup, seed, ...playRun(setup, seed, createRunBot(series, seed)) };
}

export function simulateRuns(set: RunSet, series: RunSeries): RunTally {
  const tally = addRunTallies();
  for (let index = series.from; index < series.to; index++) {
    const { setup, state, drawn, played } = seriesRun(set, series, index);
    const { story, deck, pool } = state;
    const won = Number(state.outcome === 'won');
    const colours = mainColours(set, deck);
    const rounds = sum(story.map((chapter) => chapter.rounds));
    const etchings = sum(story.map((chapter) => chapter.etchingsPlayed));
    const totals = { played: 1, won, fights: story.length, rounds, etchings, actions: state.step };
    for (const [name, count] of Object.entries(totals)) add(tally.totals, name, count);
    if (!won) {
      add(tally.causes, state.battle!.outcome!.cause);
      add(tally.lostTo, story.at(-1)!.monster.id);
    }
    const pair = (setup.colours ?? set.colours.map(({ id }) => id).filter((id) => colours.includes(id))).join(
      '+',
    );
    add(tally.pairPlayed, pair);
    add(tally.pairWon, pair, won);
    for (const { id } of archetypesOf(set, deck).slice(0, 1)) {
      add(tally.archetypePlayed, id);
      add(tally.archetypeWon, id, won);
    }
    for (const card of Object.keys(pool).filter(
      (card) => set.cards[card]!.rarity === 'rare' && isIn(set, card, colours),
    )) {
      add(tally.owned, card);
      add(tally.kept, card, Number(card in deck));
      add(tally.keptWon, card, card in deck ? won : 0);
      add(tally.drawn, card, drawn[card] ?? 0);
      add(tally.played, card, played[card] ?? 0);
    }
  }
  return tally;
}
