/**
 * A run as `(setup, state, action) → state + events`. Nothing here changes what it is given.
 *
 *     const setup = createRunSetup(builtInRunSet(), { stake: 0 });
 *     let state = startRun(setup, 'friday');
 *     while (runStatus(state) === 'active') state = actInRun(setup, state, legalRunActions(setup, state)[0]).state;
 *
 * Show a player `runView` and the events, never the state.
 */
import { CardmillError } from '../../core/errors.ts';
import { ROLLS } from '../../dice/card.ts';
import { isRecord } from '../../tables/json.ts';
import { act, battleStatus, concede, legalActions, startBattle } from '../battle/engine.ts';
import type { BattleState } from '../battle/state.ts';
import { totalCost } from '../cards.ts';
import type { CardCounts, CardNumber } from '../model.ts';
import type { BattleEvent, BattleSetup, BattleStatus, Etching } from '../view.ts';
import { addCounts, checkRunDeck, suggestBuild } from './deck.ts';
import type {
  Chapter,
  OpenedPack,
  RunAction,
  RunChoice,
  RunPack,
  RunPhase,
  RunSet,
  RunSetup,
  RunView,
} from './model.ts';
import { dealPack, draftAfter, draftPack } from './packs.ts';
import {
  battleFor,
  chooseRoute,
  type Fight,
  type Progress,
  rowCost,
  stakeRules,
  tradeOffers,
} from './route.ts';

/** JSON data, and secret, since it holds the seed. Its parts are replaced whole, so states share them. */
export interface RunState extends Progress {
  format: 1;
  /** Actions accepted so far. */
  step: number;
  phase: RunPhase;
  /** The keys taken in the draft. */
  picks: number[];
  /** By a pack's id, how many have been opened. */
  dealt: Record<string, number>;
  opened: OpenedPack[];
  route: Fight[];
  /** The fight in hand or just ended, with what the player brought to it. */
  current: (Fight & Pick<Progress, 'hp' | 'relics'>) | null;
  battle: BattleState | null;
  /** The HP that the monster has lost in this round of the battle, and the most in any round. */
  damage: { round: number; best: number };
  stopAhead: boolean;
  outcome: 'won' | 'lost' | 'abandoned' | null;
}

export interface RunTransition {
  state: RunState;
  /** Those of the battle; there are none between fights. */
  events: BattleEvent[];
}

/** A moved etching may cost this much more than its new row takes. */
const MOVE_ALLOWANCE = 1;

const battleSetups = new WeakMap<object, BattleSetup>();
const builds = new WeakMap<RunState, NonNullable<RunView['build']>>();

/** Checks a player's choices against the set. Whether the stake is open to them is the caller's affair. */
export function createRunSetup(set: RunSet, { stake, colours, draft }: RunChoice): RunSetup {
  const refuse = (message: string, cure: string) => new CardmillError({ code: 'bad-option', message, cure });
  if (!Number.isInteger(stake) || !set.stakes[stake])
    throw refuse(`there is no stake ${stake}`, `Give from 0 to ${set.stakes.length - 1}`);
  if (draft && colours) throw refuse('a draft has no colours beforehand', 'Choose sealed packs or the draft');
  if (draft && !draftPack(set)) throw refuse('these runs have no draft', 'Choose two colours');
  const pair = colours && colourPair(set, colours);
  if (colours && !pair)
    throw refuse(
      'sealed packs come in two colours',
      `Give two of ${set.colours.map(({ id }) => id).join(', ')}`,
    );
  return { format: 1, set, stake, ...(pair && { colours: pair }), ...(draft && { draft }) };
}

export function colourPairs({ colours }: Pick<RunSet, 'colours'>): string[][] {
  return colours.flatMap((first, at) => colours.slice(at + 1).map((second) => [first.id, second.id]));
}

function colourPair(set: RunSet, colours: unknown): string[] | undefined {
  if (!Array.isArray(colours) || colours.length !== 2) return undefined;
  return colourPairs(set).find((pair) => pair.every((id) => colours.includes(id)));
}

export function startRun(setup: RunSetup, seed: string): RunState {
  const { set } = setup;
  const state: RunState = {
    format: 1,
    step: 0,
    phase: setup.draft ? 'draft' : 'start',
    seed,
    act: 0,
    fight: 0,
    hp: set.rules.battle.hp,
    deck: set.starter,
    pool: set.starter,
    column: [],
    relics: [],
    story: [],
    picks: [],
    dealt: {},
    opened: [],
    route: [],
    current: null,
    battle: null,
    damage: { round: 0, best: 0 },
    stopAhead: false,
    outcome: null,
  };
  if (setup.colours) openSealed(set, state, setup.colours);
  return state;
}

export function runStatus({ outcome }: RunState): BattleStatus {
  return !outcome ? 'active' : outcome === 'won' ? 'won' : 'lost';
}

/** The setup of the battle in hand or just ended. It is the same object throughout that battle. */
export function battleSetupOf(setup: RunSetup, state: RunState): BattleSetup {
  const current = state.current!;
  if (!battleSetups.has(current))
    battleSetups.set(current, battleFor(setup, current, { ...state, ...current }));
  return battleSetups.get(current)!;
}

function freshCards(opened: readonly OpenedPack[]): CardCounts {
  return addCounts(...opened.flatMap(({ cards }) => cards.map(({ card, copies }) => ({ [card]: copies }))));
}

/** Both the view and the legal actions need it, so it is kept for as long as the state is. */
export function buildOf({ set }: RunSetup, state: RunState): NonNullable<RunView['build']> {
  const { deck, opened, story } = state;
  if (!builds.has(state)) builds.set(state, suggestBuild(set, deck, freshCards(opened), story.length === 0));
  return builds.get(state)!;
}

/** Each card of the last pack opened, on each row that takes it. */
export function etchChoices(setup: RunSetup, { opened }: RunState): Etching[] {
  const cards = [...new Set(opened.at(-1)!.cards.map(({ card }) => card))];
  return cards
    .filter((card) => !setup.set.cards[card]!.trigger)
    .flatMap((card) => ROLLS.filter((row) => fits(setup, card, row)).map((row) => ({ card, row })));
}

function fits(setup: RunSetup, card: CardNumber, row: number, allowance = 0): boolean {
  const limit = rowCost(setup, row);
  return limit >= 0 && totalCost(setup.set.cards[card]!.cost) <= limit + allowance;
}

export function restHealing(setup: RunSetup, { hp, act, fight }: RunState): number {
  const { rules, acts } = setup.set;
  const isRefused = stakeRules(setup).restless && fight === acts[act]!.fights;
  return isRefused ? 0 : Math.min(rules.rest, rules.battle.hp - hp);
}

function stopActions(setup: RunSetup, state: RunState): RunAction[] {
  const { set } = setup;
  const { column, pool } = state;
  const moves = column.flatMap(({ row: from, card }) =>
    ROLLS.filter((to) => {
      const other = column.find(({ row }) => row === to)?.card;
      return (
        other !== card &&
        fits(setup, card, to, MOVE_ALLOWANCE) &&
        (!other || fits(setup, other, from, MOVE_ALLOWANCE))
      );
    }).map((to): RunAction => ({ type: 'move', from, to })),
  );
  const rares = Object.keys(pool)
    .sort()
    .filter((card) => set.cards[card]!.rarity === 'rare');
  const trades = tradeOffers(set, state).flatMap((take) =>
    rares.filter((give) => give !== take).map((give): RunAction => ({ type: 'trade', give, take })),
  );
  return [...(restHealing(setup, state) > 0 ? [{ type: 'rest' } as const] : []), ...moves, ...trades];
}

/** Never empty before the run is over. Each action moves the run on, so any series of them ends it. */
export function legalRunActions(setup: RunSetup, state: RunState): RunAction[] {
  const { set } = setup;
  const skip = { type: 'skip' } as const;
  switch (state.phase) {
    case 'start':
      return [
        ...colourPairs(set).map((colours): RunAction => ({ type: 'sealed', colours })),
        ...(draftPack(set) ? [{ type: 'draft' } as const] : []),
      ];
    case 'draft':
      return draftAfter(set, state.seed, state.picks).pack.map(({ key }) => ({ type: 'pick', key }));
    case 'etch':
      return [...etchChoices(setup, state).map((choice): RunAction => ({ type: 'etch', ...choice })), skip];
    case 'build':
      return [{ type: 'deck', cards: buildOf(setup, state).suggestion }, skip];
    case 'route':
      return state.route.map((_, choice) => ({ type: 'fight', choice }));
    case 'battle':
      return legalActions(battleSetupOf(setup, state), state.battle!);
    case 'spoils':
      return [{ type: 'open-pack' }];
    case 'stop':
      return [...stopActions(setup, state), skip];
    case 'over':
      return [];
  }
}

/** Takes a legal action, or a deck of the player's own. Anything else throws: `illegal-action`, or a deck's fault. */
export function actInRun(setup: RunSetup, before: RunState, action: unknown): RunTransition {
  if (setup.format !== 1 || setup.set.format !== 1 || before.format !== 1) {
    const message = 'this run was saved by a newer cardmill';
    throw new CardmillError({ code: 'newer-format', message, cure: 'Upgrade cardmill' });
  }
  const state = { ...before, step: before.step + 1 };
  if (state.phase === 'battle')
    return afterBattleStep(setup, state, act(battleSetupOf(setup, state), state.battle!, action));
  const { set } = setup;
  const checked = checkAction(setup, before, action);
  switch (checked.type) {
    case 'sealed':
      openSealed(set, state, checked.colours);
      break;
    case 'draft':
      state.phase = 'draft';
      break;
    case 'pick':
      pick(set, state, checked.key);
      break;
    case 'fight': {
      state.deck = checked.deck ?? state.deck;
      state.current = { ...state.route[checked.choice]!, hp: state.hp, relics: state.relics };
      Object.assign(state, { phase: 'battle', route: [], damage: { round: 0, best: 0 } });
      return afterBattleStep(
        setup,
        state,
        startBattle(battleSetupOf(setup, state), `${state.seed}/battle/${state.story.length}`),
      );
    }
    case 'open-pack':
      openSpoils(set, state);
      break;
    case 'etch':
      etch(state, [{ row: checked.row, card: checked.card }]);
      note(state, { etched: { row: checked.row, card: checked.card } });
      state.phase = 'build';
      break;
    case 'deck':
      state.deck = checked.cards;
      moveOn(setup, state);
      break;
    case 'rest':
    case 'move':
    case 'trade':
      useStop(setup, state, checked);
      break;
    default:
      if (state.phase === 'etch') state.phase = 'build';
      else moveOn(setup, state);
  }
  return { state, events: [] };
}

/** Gives the run up. The bosses already beaten still pay. */
export function abandonRun(setup: RunSetup, before: RunState): RunTransition {
  if (before.outcome) throw illegal(before);
  const state = { ...before, step: before.step + 1 };
  const events = state.phase === 'battle' ? afterBattleStep(setup, state, concede(state.battle!)).events : [];
  return { state: { ...state, phase: 'over', outcome: 'abandoned' }, events };
}

function illegal({ outcome }: RunState): CardmillError {
  return new CardmillError({
    code: 'illegal-action',
    message: outcome ? 'the run is over' : 'that action is not legal now',
    cure: outcome ? undefined : 'Choose one of the legal actions',
  });
}

function checkAction(setup: RunSetup, state: RunState, asked: unknown): RunAction {
  if (!isRecord(asked)) throw illegal(state);
  const checkedDeck = (deck: unknown): CardCounts => {
    if (!isRecord(deck)) throw illegal(state);
    const problems = checkRunDeck(setup.set, deck as CardCounts, state.pool);
    if (problems.length > 0) throw new CardmillError(problems);
    return addCounts(Object.fromEntries(Object.entries(deck as CardCounts).filter(([, count]) => count > 0)));
  };
  const { type } = asked;
  const fields = Object.keys(asked).length;
  if (state.phase === 'build' && type === 'deck' && fields === 2)
    return { type, cards: checkedDeck(asked.cards) };
  if (state.phase === 'build' && type === 'skip' && fields === 1) return { type };
  const colours =
    state.phase === 'start' && type === 'sealed' && fields === 2 && colourPair(setup.set, asked.colours);
  if (colours) return { type: 'sealed', colours };
  const hasDeck = type === 'fight' && 'deck' in asked;
  const legal = legalRunActions(setup, state).find(
    (action) =>
      Object.keys(action).length === fields - Number(hasDeck) &&
      Object.entries(action).every(([key, value]) => asked[key] === value),
  );
  if (!legal) throw illegal(state);
  return legal.type === 'fight' && hasDeck ? { ...legal, deck: checkedDeck(asked.deck) } : legal;
}

function deal(set: RunSet, state: RunState, pack: RunPack): OpenedPack {
  const before = Object.hasOwn(state.dealt, pack.id) ? state.dealt[pack.id]! : 0;
  state.dealt = { ...state.dealt, [pack.id]: before + 1 };
  return dealPack(set, pack, state.seed, before);
}

function receive(state: RunState, opened: OpenedPack[], phase: RunPhase): void {
  Object.assign(state, { opened, phase, pool: addCounts(state.pool, freshCards(opened)) });
}

function openSealed(set: RunSet, state: RunState, colours: readonly string[]): void {
  const packs = colours.map((id) => set.packs.find(({ use, colour }) => use === 'sealed' && colour === id)!);
  const opened = Array.from({ length: set.rules.sealedPacks }, (_, at) =>
    deal(set, state, packs[at % packs.length]!),
  );
  receive(state, opened, 'etch');
}

/** Once the draft is over, each round's picks count as a pack. */
function pick(set: RunSet, state: RunState, key: number): void {
  state.picks = [...state.picks, key];
  const { pack, picked, rounds } = draftAfter(set, state.seed, state.picks);
  if (pack.length > 0) return;
  const edge = (round: number) => Math.floor((round * picked.length) / rounds);
  const opened = Array.from({ length: rounds }, (_, round) => ({
    pack: draftPack(set)!.id,
    cards: picked.slice(edge(round), edge(round + 1)).map((card) => ({ card, copies: 1 })),
  }));
  receive(state, opened, 'etch');
}

/** Adds to the story of the last fight. */
function note(state: RunState, more: Partial<Chapter>): void {
  if (state.story.length > 0) state.story = state.story.with(-1, { ...state.story.at(-1)!, ...more });
}

function etch(state: RunState, etchings: Etching[], cleared?: number): void {
  const kept = state.column.filter(
    ({ row }) => row !== cleared && !etchings.some((etching) => etching.row === row),
  );
  state.column = [...kept, ...etchings].sort((a, b) => a.row - b.row);
}

function afterBattleStep(
  setup: RunSetup,
  state: RunState,
  step: { state: BattleState; events: BattleEvent[] },
): RunTransition {
  const { state: battle, events } = step;
  let { round, best } = state.damage;
  for (const event of events) {
    if (event.type === 'round') round = 0;
    if (event.type === 'damage' && event.target === 'monster') round += event.amount;
    best = Math.max(best, round);
  }
  Object.assign(state, { battle, hp: battle.player.hp, damage: { round, best } });
  if (battle.outcome) endFight(setup, state, battle);
  return { state, events };
}

function endFight({ set }: RunSetup, state: RunState, battle: BattleState): void {
  const { kind, monster, hp, pack, relic } = state.current!;
  const { id, name, icon } = set.monsters[monster]!;
  const won = battleStatus(battle) === 'won';
  const chapter: Chapter = {
    act: state.act + 1,
    kind,
    monster: { id, name, icon },
    won,
    rounds: battle.round,
    hpBefore: hp,
    hpAfter: state.hp,
    bestRound: state.damage.best,
    etchingsPlayed: battle.board!.played,
    rares: [],
    ...(won && relic && { relic }),
  };
  state.story = [...state.story, chapter];
  if (!won || !pack) {
    Object.assign(state, { phase: 'over', outcome: won ? 'won' : 'lost' });
    return;
  }
  const {
    battle: { hp: maxHp },
    healAfterBoss,
    healAfterFight,
  } = set.rules;
  state.hp = Math.min(
    maxHp,
    state.hp + (kind === 'boss' ? Math.floor((maxHp * healAfterBoss) / 100) : healAfterFight),
  );
  if (relic) state.relics = [...state.relics, relic];
  state.phase = 'spoils';
}

function openSpoils(set: RunSet, state: RunState): void {
  const { kind, pack, stop } = state.current!;
  const opened = deal(set, state, set.packs.find(({ id }) => id === pack)!);
  receive(state, [opened], 'etch');
  note(state, {
    rares: opened.cards.map(({ card }) => card).filter((card) => set.cards[card]!.rarity === 'rare'),
  });
  const next = kind === 'boss' ? { act: state.act + 1, fight: 0 } : { fight: state.fight + 1 };
  Object.assign(state, next, { current: null, battle: null, stopAhead: stop });
}

function moveOn(setup: RunSetup, state: RunState): void {
  state.phase = state.stopAhead ? 'stop' : 'route';
  state.route = state.stopAhead ? [] : chooseRoute(setup, state);
  Object.assign(state, { opened: [], stopAhead: false });
}

function useStop(setup: RunSetup, state: RunState, action: NonNullable<Chapter['stop']>): void {
  note(state, { stop: action });
  if (action.type === 'trade') {
    trade(setup.set, state, action.give, action.take);
    return;
  }
  if (action.type === 'rest') state.hp += restHealing(setup, state);
  else {
    const { from, to } = action;
    const moved = state.column.filter(({ row }) => row === from || row === to);
    etch(
      state,
      moved.map(({ row, card }) => ({ row: row === from ? to : from, card })),
      from,
    );
  }
  moveOn(setup, state);
}

/** If the deck was using the copy given away, a copy of the new card takes its place, so the deck stays legal. */
function trade(set: RunSet, state: RunState, give: CardNumber, take: CardNumber): void {
  const { rareCopies } = set.rules;
  const replaces = Number(state.deck[give] === state.pool[give]);
  state.pool = addCounts(state.pool, { [give]: -1, [take]: replaces });
  state.deck = addCounts(state.deck, { [give]: -replaces, [take]: replaces });
  receive(state, [{ pack: null, cards: [{ card: take, copies: rareCopies - replaces }] }], 'build');
}
