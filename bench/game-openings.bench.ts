// Searches for the deck, column and relics that deal most on a run's first turn, and counts how often they kill.
// The deck may hold any cards of the set, which is more than a real run offers. The column and the relics are as
// many as a run can have by each fight.
import { Random } from '../src/core/random.ts';
import { rateInterval, sum } from '../src/core/stats.ts';
import { ROLLS } from '../src/dice/card.ts';
import { act, startBattle } from '../src/game/battle/engine.ts';
import { createBot } from '../src/game/bots/bots.ts';
import { totalCost } from '../src/game/cards.ts';
import { builtInRunSet } from '../src/game/content/built-in-run.ts';
import { cardRating } from '../src/game/power.ts';
import { addCounts } from '../src/game/run/deck.ts';
import { battleFor, rowCost } from '../src/game/run/route.ts';
import { createRunSetup } from '../src/game/run/run.ts';
import type { Etching } from '../src/game/view.ts';

const STEPS = 250;
const SEARCH_FIGHTS = 36;
const REPORT_FIGHTS = 2400;

/** Ten cards at four copies each. The first of the etchings and relics are the first to be had. */
interface Build {
  cards: string[];
  column: Etching[];
  relics: string[];
}

export default function bench(): void {
  const set = builtInRunSet();
  const setup = createRunSetup(set, { stake: set.stakes.length - 1 });
  const random = Random.fromSeed('openings');
  const all = Object.values(set.cards);
  const rares = all.filter(({ rarity }) => rarity === 'rare');

  /** For each fight, the share of the monster's HP that is gone before the second turn. */
  const openings = ({ cards, column, relics }: Build, seed: string, fights: number) =>
    Array.from({ length: fights }, (_, at) => {
      const won = at % 12;
      const [actIndex, fight] = [Math.floor(won / 4), won % 4];
      const kind = fight === 3 ? 'boss' : fight === 2 ? 'elite' : 'fight';
      const monster = Random.fromSeed(seed, at).pick(set.acts[actIndex]!.monsters[kind]);
      const battle = battleFor(
        setup,
        { kind, monster, pack: null, relic: null, stop: false },
        {
          act: actIndex,
          fight,
          hp: set.rules.battle.hp,
          deck: addCounts(...cards.map((card) => ({ [card]: 4 }))),
          column: column.slice(0, won + 1),
          relics: relics.slice(0, Math.max(0, won - 1)),
        },
      );
      const bot = createBot('lookahead', `${seed}/${at}`);
      let { state } = startBattle(battle, `${seed}/${at}`);
      while (!state.outcome && state.round === 1) state = act(battle, state, bot(battle, state)).state;
      return state.outcome?.winner === 'player' ? 1 : 1 - state.monster.hp / state.monster.maxHp;
    });
  // Squares favour the rare big turn over a steady one.
  const score = (build: Build) => sum(openings(build, 'search', SEARCH_FIGHTS).map((share) => share * share));

  const anyCard = () => random.pick(random.below(2) === 0 ? rares : all);
  const etchingOn = (row: number): Etching => {
    const card = anyCard();
    return !card.trigger && totalCost(card.cost) <= rowCost(setup, row) + 1
      ? { row, card: card.number }
      : etchingOn(row);
  };
  const changed = ({ cards, column, relics }: Build): Build => {
    const [kind, at] = [random.below(5), random.below(10)];
    const card = anyCard().number;
    if (kind < 3) return { cards: cards.includes(card) ? cards : cards.with(at, card), column, relics };
    if (kind === 3) return { cards, relics, column: column.with(at, etchingOn(column[at]!.row)) };
    const other = random.below(relics.length);
    return { cards, column, relics: relics.with(at, relics[other]!).with(other, relics[at]!) };
  };

  const rows = ROLLS.filter((row) => rowCost(setup, row) >= 0).sort(
    (a, b) => Math.abs(a - 7) - Math.abs(b - 7),
  );
  const starts = set.colours.map(({ id }): Build => {
    const quick = all.filter(
      ({ colours, type, cost }) => colours[0] === id && type === 'attack' && totalCost(cost) <= 2,
    );
    const cards = quick
      .sort((a, b) => cardRating(b) - cardRating(a))
      .slice(0, 10)
      .map(({ number }) => number);
    return {
      cards,
      column: rows.map(etchingOn),
      relics: random.shuffle(set.relics.map((relic) => relic.id)),
    };
  });
  const climb = (start: Build, steps: number) => {
    let best = { build: start, score: score(start) };
    for (let step = 0; step < steps; step++) {
      const build = changed(best.build);
      const next = { build, score: score(build) };
      if (next.score > best.score) best = next;
    }
    return best;
  };
  const promising = starts
    .map((start) => climb(start, STEPS / 5))
    .reduce((a, b) => (b.score > a.score ? b : a));
  const { build } = climb(promising.build, 2 * STEPS);

  const shares = openings(build, 'report', REPORT_FIGHTS);
  const kills = shares.filter((share) => share === 1).length;
  const interval = rateInterval(kills, REPORT_FIGHTS).map((rate) => (100 * rate).toFixed(2));
  console.log(`Four each of ${build.cards.map((card) => set.cards[card]!.name).join(', ')}`);
  console.log(
    `At stake ${setup.stake} its first turn takes ${Math.round((100 * sum(shares)) / REPORT_FIGHTS)}% of a monster's HP.`,
  );
  console.log(`It kills in ${kills} of ${REPORT_FIGHTS} other fights (95% interval ${interval.join('–')}%).`);
}
