/**
 * What a run meets: the rules of its stake, the fights to choose among, and each fight's battle. Every draw here
 * has a random stream of its own, so two players with one seed meet the same bosses whatever they choose.
 */
import { Random } from '../../core/random.ts';
import { scaleMonster } from '../content/monsters.ts';
import type { CardCounts, CardNumber, Monster } from '../model.ts';
import type { BattleSetup, Etching } from '../view.ts';
import { archetypesOf, mainColours } from './deck.ts';
import type { Chapter, FightKind, RouteChoice, RunPack, RunSet, RunSetup, Stake } from './model.ts';

/** A route's choice as a run's state holds it, with its monster by id. */
export type Fight = Omit<RouteChoice, 'monster'> & { monster: string };

/** How far a run has come, and what the player has. */
export interface Progress {
  seed: string;
  /** Both from 0. */
  act: number;
  fight: number;
  hp: number;
  deck: CardCounts;
  pool: CardCounts;
  column: Etching[];
  relics: string[];
  story: Chapter[];
}

/** As many as a battle's setup may hold. */
const MAX_RELICS = 10;
const TRADE_OFFERS = 3;

/** The rules of a stake together with those of all below it. */
export function stakeRules({ set, stake }: RunSetup): Omit<Stake, 'name' | 'text'> {
  const stakes = set.stakes.slice(0, stake + 1);
  const { hp, power } = stakes.at(-1)!;
  return {
    stake,
    hp,
    power,
    traits: stakes.flatMap(({ traits }) => traits),
    tokenLimit: stakes.findLast(({ tokenLimit }) => tokenLimit)?.tokenLimit ?? set.rules.battle.tokenLimit,
    closedRows: stakes.flatMap(({ closedRows }) => closedRows),
    forcedElite: stakes.some(({ forcedElite }) => forcedElite),
    bossesTurned: stakes.some(({ bossesTurned }) => bossesTurned),
    restless: stakes.some(({ restless }) => restless),
    pays: stakes.flatMap(({ pays }) => pays),
  };
}

/** The dearest card that a row takes, or -1 if the stake closes it. */
export function rowCost(setup: RunSetup, row: number): number {
  const isClosed = setup.set.stakes.some(
    ({ stake, closedRows }) => stake <= setup.stake && closedRows.includes(row),
  );
  return isClosed ? -1 : setup.set.rules.rowCosts[row - 2]!;
}

export function bossOf(set: RunSet, { seed, act }: Pick<Progress, 'seed' | 'act'>): string {
  return Random.fromSeed(seed, 'boss', act).pick(set.acts[act]!.monsters.boss);
}

/**
 * Two of the fights pay packs in the deck's own colours, and after the run's first fight one of those is an elite.
 * Any other pays a pack of any colour, and makes up for that with a stop.
 */
export function chooseRoute(setup: RunSetup, progress: Progress): Fight[] {
  const { set } = setup;
  const { seed, deck, story } = progress;
  const act = set.acts[progress.act]!;
  const stream = (name: string) => Random.fromSeed(seed, name, story.length);
  const [random, packs] = [stream('route'), stream('route packs')];
  const colours = mainColours(set, deck);
  const favourites = archetypesOf(set, deck).map(({ id }) => id);
  const relics = stream('relics')
    .shuffle(set.relics.map(({ id }) => id))
    .filter((id) => !progress.relics.includes(id));

  const packFor = (kind: FightKind, colour: string | undefined): string => {
    const ofUse = (use: RunPack['use']) => set.packs.filter((pack) => pack.use === use);
    const all = kind !== 'fight' && ofUse('hoard').length > 0 ? ofUse('hoard') : ofUse('fight');
    const ofColour = all.filter((pack) => pack.colour === colour);
    // Half the time it feeds what the deck has most of, so that a plan can be followed.
    const favourite = favourites.flatMap((id) => ofColour.filter(({ archetype }) => archetype === id))[0];
    return (favourite && packs.below(2) === 0 ? favourite : packs.pick(ofColour.length > 0 ? ofColour : all))
      .id;
  };
  const relicFor = (kind: FightKind) =>
    (kind !== 'fight' && progress.relics.length < MAX_RELICS && relics.shift()) || null;

  if (progress.fight === act.fights) {
    const isLast = progress.act === set.acts.length - 1;
    const pack = isLast ? null : packFor('boss', packs.pick(colours));
    return [
      {
        kind: 'boss',
        monster: bossOf(set, progress),
        pack,
        relic: isLast ? null : relicFor('boss'),
        stop: false,
      },
    ];
  }

  const wasMet = (id: string) => Number(story.some(({ monster }) => monster.id === id));
  const unmetFirst = (kind: FightKind) =>
    random.shuffle([...act.monsters[kind]]).sort((a, b) => wasMet(a) - wasMet(b));
  const waiting = { fight: unmetFirst('fight'), elite: unmetFirst('elite') };
  const isBeforeBoss = progress.fight === act.fights - 1;
  const onlyElites = isBeforeBoss && stakeRules(setup).forcedElite;
  const elitePlace = story.length > 0 ? random.below(2) : -1;
  const choices = Array.from({ length: set.rules.choices }, (_, at): Fight => {
    const kind = (onlyElites || at === elitePlace) && waiting.elite.length > 0 ? 'elite' : 'fight';
    const monster = waiting[kind][at % waiting[kind].length]!;
    const colour = colours[at] ?? (isBeforeBoss ? packs.pick(colours) : undefined);
    return {
      kind,
      monster,
      pack: packFor(kind, colour),
      relic: relicFor(kind),
      stop: isBeforeBoss || at >= 2,
    };
  });
  return random.shuffle(choices);
}

/** A fight's monster, grown by the stake and by the fights already won in its act. */
export function monsterFor(setup: RunSetup, { kind, monster: id }: Fight, fightsWon: number): Monster {
  const { set } = setup;
  const rules = stakeRules(setup);
  const base = set.monsters[id]!;
  const growth = kind === 'boss' ? 0 : set.rules.growth * fightsWon;
  const scaled = scaleMonster(
    base,
    rules.power + growth,
    Math.max(1, Math.round((base.hp * (rules.hp + growth)) / 100)),
  );
  const added = rules.traits.filter((trait) => trait.for.includes(kind));
  const traits = [...scaled.traits, ...added.map(({ when, effects, text }) => ({ when, effects, text }))];
  const { wounded, ...front } = { ...scaled, boss: kind === 'boss', traits };
  if (!wounded) return front;
  return rules.bossesTurned && kind === 'boss' ? { ...front, ...wounded } : { ...front, wounded };
}

export function battleFor(
  setup: RunSetup,
  fight: Fight,
  progress: Omit<Progress, 'seed' | 'pool' | 'story'>,
): BattleSetup {
  const { set } = setup;
  const { deck, column } = progress;
  const numbers = [...Object.keys(deck), ...column.map(({ card }) => card)];
  return {
    format: 2,
    content: set.version,
    stage: `run-${set.acts[progress.act]!.id}-${progress.fight + 1}`,
    rules: { ...set.rules.battle, tokenLimit: stakeRules(setup).tokenLimit! },
    colours: set.colours,
    monster: monsterFor(setup, fight, progress.fight),
    relics: progress.relics.map((id) => set.relics.find((relic) => relic.id === id)!),
    deck,
    cards: Object.fromEntries(numbers.map((number) => [number, set.cards[number]!])),
    hp: progress.hp,
    etchings: column,
    nudgesPerRound: set.rules.nudgesPerRound,
  };
}

/** Rares of the deck's colours, of which a deck could still hold all that a trade gives. */
export function tradeOffers(set: RunSet, { seed, deck, pool, story }: Progress): CardNumber[] {
  const colours = mainColours(set, deck);
  const room = set.rules.deck.copies - set.rules.rareCopies;
  const rares = Object.keys(set.cards)
    .sort()
    .filter((card) => set.cards[card]!.rarity === 'rare');
  return Random.fromSeed(seed, 'trade', story.length)
    .shuffle(rares)
    .filter(
      (card) => (pool[card] ?? 0) <= room && set.cards[card]!.colours.every((id) => colours.includes(id)),
    )
    .slice(0, TRADE_OFFERS);
}
