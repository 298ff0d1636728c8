// Searches for the deck, column and relics that deal most on a first turn at the highest stake, and counts how often
// they kill in other fights. It then searches a set with one degenerate card added, which it must find.
//
// The search is given more than a player has. Its deck may hold any cards of the set from the first fight on, and it
// plays each turn knowing the draw order and the dice. The column and the relics are as many as a run can have by then.
import { Random } from '../src/core/random.ts';
import { rateInterval, sum } from '../src/core/stats.ts';
import { ROLLS } from '../src/dice/card.ts';
import { legalActions, startBattle } from '../src/game/battle/engine.ts';
import { type BattleState, copyState } from '../src/game/battle/state.ts';
import { endActions, enemyTurn, perform, tickStatuses } from '../src/game/battle/turn.ts';
import { createBot } from '../src/game/bots/bots.ts';
import { totalCost } from '../src/game/cards.ts';
import { builtInRunSet } from '../src/game/content/built-in-run.ts';
import type { Relic } from '../src/game/model.ts';
import { etchingWorth } from '../src/game/power.ts';
import type { RunCard, RunSet, RunSetup } from '../src/game/run/model.ts';
import { battleFor, rowCost } from '../src/game/run/route.ts';
import { createRunSetup } from '../src/game/run/run.ts';
import type { BattleSetup } from '../src/game/view.ts';

/** Change it after tuning the content against what the search found. */
const SEED = 'january';
const GENERATIONS = 20;
/** The builds that a generation tries in each fight, and the share of them that it learns from. */
const TRIES = 150;
const BEST_SHARE = 0.08;
const LEARNING = 0.55;
const REPORT_RUNS = 200;
const [SEARCH_BEAM, REPORT_BEAM] = [1, 4];
/** In damage: what an energy and a card in hand are worth to a turn that isn't over. */
const [ENERGY, CARD] = [5, 3];

/** Each card has as many copies as a deck allows. The first of the etchings and relics are the first to be had. */
interface Build {
  cards: RunCard[];
  column: { row: number; card: RunCard }[];
  relics: Relic[];
}

interface Fight {
  battle: BattleSetup;
  seed: string;
  /** The fights before it in its run. */
  won: number;
}

/** The fights of one run, with an elite before each boss, as the highest stake has. */
function fightsOf(setup: RunSetup, seed: string): Fight[] {
  const { acts, rules } = setup.set;
  const random = Random.fromSeed(seed);
  const places = acts.flatMap(({ fights }, act) =>
    Array.from({ length: fights + 1 }, (_, fight) => ({ act, fight, left: fights - fight })),
  );
  return places.map(({ act, fight, left }, won) => {
    const kind = left === 0 ? 'boss' : left === 1 ? 'elite' : 'fight';
    const monster = random.pick(acts[act]!.monsters[kind]);
    const battle = battleFor(
      setup,
      { kind, monster, pack: null, relic: null, stop: false },
      { act, fight, hp: rules.battle.hp, deck: {}, column: [], relics: [] },
    );
    return { battle, seed: `${seed}/${won}`, won };
  });
}

/** Cards are numbered by their place in the build. */
function equipped(set: RunSet, { cards, column, relics }: Build, { battle, won }: Fight): BattleSetup {
  const etched = column.slice(0, won + 1);
  const placed = [...cards, ...etched.map(({ card }) => card)].map((card, at) => ({
    ...card,
    number: String(at),
  }));
  return {
    ...battle,
    cards: Object.fromEntries(placed.entries()),
    deck: Object.fromEntries(cards.map((_, at) => [at, set.rules.deck.copies])),
    etchings: etched.map(({ row }, at) => ({ row, card: String(cards.length + at) })),
    relics: relics.slice(0, Math.max(0, won - 1)),
  };
}

/** The share of the monster's HP that is gone or doomed. It is 1 only for a kill. */
function shareDealt({ outcome, monster }: BattleState): number {
  if (outcome) return Number(outcome.winner === 'player');
  return 1 - Math.max(1, monster.hp - (monster.statuses.doom ?? 0)) / monster.maxHp;
}

function turnEnded(setup: BattleSetup, state: BattleState): BattleState {
  if (state.outcome) return state;
  const battle = { setup, state: copyState(state) };
  endActions(battle);
  enemyTurn(battle);
  tickStatuses(battle);
  return battle.state;
}

/** Where the best first turn that a beam search finds leads, once Burn and the like have had their effect. */
function bestOpening(setup: BattleSetup, seed: string, width = REPORT_BEAM): BattleState {
  let best = startBattle(setup, seed).state;
  let beam = [best];
  while (beam.length > 0 && shareDealt(best) < 1) {
    const lines = new Map<number, BattleState>();
    for (const before of beam) {
      const legal = legalActions(setup, before).slice(0, -1);
      // Channelling first costs no play, and the first two colours are enough.
      const actions = before.channelled ? legal : legal.filter(({ type }) => type === 'channel').slice(0, 2);
      for (const action of actions) {
        const state = copyState(before);
        perform({ setup, state }, action);
        const ended = turnEnded(setup, state);
        const share = shareDealt(ended);
        if (share > shareDealt(best)) best = ended;
        const promise = share * state.monster.maxHp + ENERGY * sum(state.pools) + CARD * state.hand.length;
        if (!lines.has(promise)) lines.set(promise, state);
      }
    }
    beam = [...lines]
      .sort(([a], [b]) => b - a)
      .slice(0, width)
      .map(([, state]) => state);
  }
  return best;
}

function lookaheadOpening(setup: BattleSetup, seed: string): BattleState {
  const bot = createBot('lookahead', seed);
  const { state } = startBattle(setup, seed);
  while (!state.outcome && state.round === 1) perform({ setup, state }, bot(setup, state));
  return state;
}

/** Cards that draw more than they cost, which is what a long turn is made of. */
function fuelOf({ effects, cost }: RunCard): number {
  return (
    sum(effects.map(({ op, amount }) => (op === 'draw' || op === 'energy' ? amount : 0))) - totalCost(cost)
  );
}

/** Chances for the choices of one part of a build, which move toward those that the best turns used. */
class Odds<T> {
  private readonly weights: Map<T, number>;
  private uses: T[] = [];

  constructor(choices: readonly T[], weight: (choice: T) => number = () => 1) {
    const total = sum(choices.map(weight));
    this.weights = new Map(choices.map((choice) => [choice, weight(choice) / total]));
  }

  /** Different choices, each drawn by its chance among those left. */
  draw(random: Random, count: number): T[] {
    const drawn = new Set<T>();
    for (let left = 1; drawn.size < count; ) {
      let at = (left * random.uint32()) / 2 ** 32;
      let last: T | undefined;
      for (const [choice, weight] of this.weights) {
        if (drawn.has(choice)) continue;
        last = choice;
        at -= weight;
        if (at < 0) break;
      }
      drawn.add(last!);
      left -= this.weights.get(last!)!;
    }
    return [...drawn];
  }

  likeliest(): T[] {
    return [...this.weights].sort((a, b) => b[1] - a[1]).map(([choice]) => choice);
  }

  credit(choice: T): void {
    this.uses.push(choice);
  }

  learn(): void {
    if (this.uses.length === 0) return;
    // A few uses say little, so they move the chances less.
    const step = (LEARNING * this.uses.length) / (this.uses.length + 20);
    for (const [choice, weight] of this.weights) this.weights.set(choice, weight * (1 - step));
    for (const choice of this.uses)
      this.weights.set(choice, this.weights.get(choice)! + step / this.uses.length);
    this.uses = [];
  }
}

/** The cross-entropy method: play many random builds, favour what the best turns used, and go again. */
function search(setup: RunSetup, seed: string, liking: (card: RunCard) => number): Build {
  const { set } = setup;
  const random = Random.fromSeed(seed);
  const all = Object.values(set.cards);
  const size = Math.ceil(set.rules.deck.least / set.rules.deck.copies);
  const cards = new Odds(all, liking);
  const relics = new Odds(set.relics);
  // A stop can move an etching to a row that takes 1 less than its cost.
  const fits = (row: number) => (card: RunCard) =>
    !card.trigger && totalCost(card.cost) <= rowCost(setup, row) + 1;
  const rows = ROLLS.filter((row) => rowCost(setup, row) >= 0)
    .sort((a, b) => Math.abs(a - 7) - Math.abs(b - 7))
    .map((row) => ({ row, odds: new Odds(all.filter(fits(row)), (card) => 1 + etchingWorth(card) ** 2) }));

  for (let generation = 0; generation < GENERATIONS; generation++) {
    // Monsters have least HP in the first half of a run, so the search looks there. The report counts every fight.
    const fights = fightsOf(setup, `${seed}/${generation}`);
    for (const fight of fights.slice(0, fights.length / 2)) {
      const tries = Array.from({ length: TRIES }, () => {
        const build: Build = {
          cards: cards.draw(random, size),
          column: rows
            .slice(0, fight.won + 1)
            .map(({ row, odds }) => ({ row, card: odds.draw(random, 1)[0]! })),
          relics: relics.draw(random, Math.max(0, fight.won - 1)),
        };
        const end = bestOpening(equipped(set, build, fight), `${random.uint32()}`, SEARCH_BEAM);
        return { build, end, share: shareDealt(end) };
      });
      for (const { build, end } of tries.sort((a, b) => b.share - a.share).slice(0, TRIES * BEST_SHARE)) {
        for (const place of new Set([...end.discard, ...end.rites]))
          cards.credit(build.cards[Number(place)]!);
        for (const relic of build.relics) relics.credit(relic);
        for (const [at, { row, card }] of build.column.entries())
          if (end.board!.playedThisTurn.includes(row)) rows[at]!.odds.credit(card);
      }
    }
    for (const odds of [cards, relics, ...rows.map((row) => row.odds)]) odds.learn();
  }
  return {
    cards: cards.likeliest().slice(0, size),
    column: rows.map(({ row, odds }) => ({ row, card: odds.likeliest()[0]! })),
    relics: relics.likeliest(),
  };
}

const names = (items: { name: string }[]) => items.map(({ name }) => name).join(', ');

/** Prints a build's kills in fights that the search never saw, and returns the higher of the two players' rates. */
function report(setup: RunSetup, build: Build, runs: number): number {
  const { set } = setup;
  const fights = Array.from({ length: runs }, (_, at) => fightsOf(setup, `${SEED}/report/${at}`)).flat();
  console.log(`Deck: ${names(build.cards)}`);
  console.log(`  First etchings: ${names(build.column.slice(0, 3).map(({ card }) => card))}`);
  console.log(`  First relics: ${names(build.relics.slice(0, 2))}`);
  const players = { 'Knowing the draws': bestOpening, 'The lookahead bot': lookaheadOpening };
  const rates = Object.entries(players).map(([name, opening]) => {
    const shares = fights.map((fight) => shareDealt(opening(equipped(set, build, fight), fight.seed)));
    const kills = shares.filter((share) => share === 1).length;
    const interval = rateInterval(kills, fights.length).map((rate) => (100 * rate).toFixed(2));
    const mean = Math.round((100 * sum(shares)) / fights.length);
    console.log(
      `  ${name}: ${kills} kills in ${fights.length} fights (95% interval ${interval.join('–')}%), ${mean}% of HP on average`,
    );
    return kills / fights.length;
  });
  return Math.max(...rates);
}

export default function bench(): void {
  const set = builtInRunSet();
  const stake = set.stakes.length - 1;
  const setup = createRunSetup(set, { stake });
  console.log(`The best first turns found at stake ${stake}, which should kill in under 1% of fights.`);
  // A deck of free cards is good only once most of it is free, so one search starts by favouring those.
  const likings = { even: () => 1, fuel: (card: RunCard) => 4 ** Math.max(-1, fuelOf(card)) };
  for (const [name, liking] of Object.entries(likings))
    if (report(setup, search(setup, `${SEED}/${name}`, liking), REPORT_RUNS) >= 0.01) process.exitCode = 1;

  const planted: RunCard = {
    ...Object.values(set.cards).find(({ rarity }) => rarity === 'rare')!,
    number: 'planted',
    name: 'Planted Card',
    type: 'hex',
    cost: { any: 1, pips: [] },
    effects: [{ op: 'might', amount: 8, per: 'played' }],
  };
  console.log(
    '\nThe search must fail a set with a degenerate card, even one that deals no damage by itself.',
  );
  const spoilt = createRunSetup({ ...set, cards: { ...set.cards, planted } }, { stake });
  const build = search(spoilt, `${SEED}/planted`, likings.even);
  if (report(spoilt, build, REPORT_RUNS / 10) < 0.01 || !build.cards.includes(planted)) process.exitCode = 1;
}
