/** What the player may see of a run: `runView` while it lasts, and `runSummary`, its story, once it is over. */
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { ROLLS, rollWeight } from '../../dice/card.ts';
import { playerView } from '../battle/player-view.ts';
import { outcomeText } from '../event-text.ts';
import type { CardNumber } from '../model.ts';
import { allMoves, type BattleSetup, type BattleView } from '../view.ts';
import { archetypesOf, mainColours, suggestEtching } from './deck.ts';
import type { Chapter, FightKind, RunPhase, RunSet, RunSetup, RunSummary, RunView } from './model.ts';
import { draftAfter } from './packs.ts';
import { bossOf, monsterFor, rowCost, stakeRules, tradeOffers } from './route.ts';
import {
  battleSetupOf,
  buildOf,
  etchChoices,
  legalRunActions,
  type RunState,
  restHealing,
  runStatus,
} from './run.ts';

const FIGHT_POINTS: Record<FightKind, number> = { fight: 100, elite: 150, boss: 250 };
const POINTS_AN_HP = 3;

export function runView(setup: RunSetup, state: RunState): RunView {
  const { set } = setup;
  const { id, name, icon, blurb } = set.monsters[bossOf(set, state)]!;
  const battleSetup = state.battle ? battleSetupOf(setup, state) : undefined;
  const battle = battleSetup && playerView(battleSetup, state.battle!);
  const view: RunView = {
    step: state.step,
    status: runStatus(state),
    legal: state.phase === 'battle' ? battle!.legal : legalRunActions(setup, state),
    phase: state.phase,
    set: set.version,
    stake: setup.stake,
    act: state.act + 1,
    fight: state.fight + 1,
    hp: state.hp,
    maxHp: set.rules.battle.hp,
    deck: state.deck,
    pool: state.pool,
    column: ROLLS.map((row) => ({
      row,
      weight: rollWeight(row),
      maxCost: rowCost(setup, row),
      card: state.column.find((etching) => etching.row === row)?.card ?? null,
    })),
    relics: state.relics,
    boss: { id, name, icon, blurb },
    story: state.story,
    ...(battle && { battleSetup, battle }),
    ...phaseView(setup, state),
  };
  const tip = setup.stake === 0 && tipFor(view);
  return tip ? { ...view, tip } : view;
}

function phaseView(setup: RunSetup, state: RunState): Partial<RunView> {
  const { set } = setup;
  const { opened, current } = state;
  switch (state.phase) {
    case 'draft': {
      const { pack, picked, picks } = draftAfter(set, state.seed, state.picks);
      return { draft: { pack, picked, picks } };
    }
    case 'etch': {
      const choices = etchChoices(setup, state);
      const cards = [...new Set(choices.map(({ card }) => card))].map((card) => ({
        card,
        rows: choices.filter((choice) => choice.card === card).map(({ row }) => row),
      }));
      return { opened, etch: { cards, suggestion: suggestEtching(set, state.column, choices) } };
    }
    case 'build':
      return { opened, build: buildOf(setup, state) };
    case 'route':
      return {
        route: state.route.map((fight) => ({ ...fight, monster: monsterFor(setup, fight, state.fight) })),
      };
    case 'spoils':
      return {
        spoils: { pack: current!.pack!, healed: state.hp - state.battle!.player.hp, relic: current!.relic },
      };
    case 'stop':
      return {
        stop: {
          rest: restHealing(setup, state),
          offers: tradeOffers(set, state),
          copies: set.rules.rareCopies,
        },
      };
    case 'over':
      return { summary: runSummary(setup, state) };
    default:
      return {};
  }
}

/** For each phase, what to say the first time that it comes, the second time, and so on. */
const TIPS: Partial<Record<RunPhase, string[]>> = {
  start: ['Pick two colours. Your HP carries from fight to fight, and one loss ends the run.'],
  draft: ['Take one card and pass the rest on. Rares are the strongest; try to settle into two colours.'],
  etch: [
    'Etch a card on a row of your own column. When a turn ends on that row, the card plays free, once a battle.',
    'The middle rows come up most, so they take only cheap cards. A card of any colour can be etched.',
    'An etched card stays in your deck too. Etchings on neighbouring rows are easy to reach with a Nudge.',
  ],
  build: [
    'The suggested deck keeps to your two colours. Take it, or change whatever you like.',
    'A won pack gives two copies of its rare. Swap them in for your weakest cards.',
  ],
  route: [
    'Each fight shows the monster’s dice card and the pack that it pays. Choose the rares that you want.',
    'An elite meddles with your column, but pays two rares and a relic.',
    'A stop comes before every boss, so you can afford a hard fight now.',
    'A boss turns its card over at half HP. Read both sides before you start.',
  ],
};

function tipFor(view: RunView): string | undefined {
  const { phase, story } = view;
  if (phase === 'battle') return story.length < 2 ? battleTip(view.battleSetup!, view.battle!) : undefined;
  if (phase === 'stop' && !story.some(({ stop }) => stop))
    return 'Do one thing here: rest, move an etching (even to a row too likely for its cost), or trade a rare.';
  return TIPS[phase]?.[story.length];
}

function battleTip(
  { cards, monster }: BattleSetup,
  { intent, bends, round }: BattleView,
): string | undefined {
  const landing = bends.find((bend) => bend.action.type === 'nudge' && bend.intent.etching)?.intent;
  const dodge = bends.find((bend) => bend.intent.loss < intent.loss)?.intent;
  const name = (card: CardNumber | undefined) => cards[card!]!.name;
  if (intent.etching)
    return `End your turn on this roll and ${name(intent.etching)} plays free, before the monster moves.`;
  if (landing && dodge && landing !== dodge)
    return `One bend plays ${name(landing.etching)} free, and another saves you ${intent.loss - dodge.loss} HP. Which do you need?`;
  if (landing) return `A Nudge would bring the roll to ${name(landing.etching)}, which then plays free.`;
  if (dodge && allMoves(monster).find(({ id }) => id === intent.move)!.kind === 'heavy')
    return 'This is its worst blow, and lost HP stays lost. Bend the roll away, or Block.';
  return round === 2 ? 'You gain a Nudge every round, and unspent ones keep.' : undefined;
}

/** The run must be over. */
export function runSummary(setup: RunSetup, state: RunState): RunSummary {
  const { set, stake } = setup;
  const { story, deck, column, relics, hp } = state;
  const won = state.outcome === 'won';
  const wins = story.filter((chapter) => chapter.won);
  const rounds = sum(story.map((chapter) => chapter.rounds));
  const points = sum(wins.map(({ kind, rounds }) => Math.max(0, FIGHT_POINTS[kind] - rounds)));
  const archetype = archetypesOf(set, deck)[0]?.id;
  const actsPay = wins.flatMap(({ kind, act }) => (kind === 'boss' ? set.acts[act - 1]!.pays : []));
  return {
    format: 1,
    status: won ? 'won' : 'lost',
    abandoned: state.outcome === 'abandoned',
    stake,
    colours: mainColours(set, deck),
    archetype: set.archetypes.find(({ id }) => id === archetype)?.name ?? null,
    fightsWon: wins.length,
    hp,
    rounds,
    score: points + (won ? POINTS_AN_HP * hp : 0),
    ending: endingText(setup, state),
    chapters: story.map((chapter) => ({ ...chapter, text: chapterText(set, chapter) })),
    deck,
    column,
    relics,
    reward: [...actsPay, ...(won ? stakeRules(setup).pays : [])],
  };
}

function endingText(setup: RunSetup, state: RunState): string {
  const place = setup.set.acts[state.act]!.name;
  if (state.outcome === 'abandoned') return `You turned back in ${place}.`;
  const { outcome, monster } = state.battle!;
  const how = outcomeText(outcome!, battleSetupOf(setup, state));
  if (state.outcome === 'won') return `${how} You walked out of ${place} with ${state.hp} HP.`;
  return `${how} It had ${monster.hp} of its ${monster.maxHp} HP left.`;
}

function chapterText(set: RunSet, chapter: Chapter): string {
  const { monster, won, rounds, hpBefore, hpAfter, bestRound, rares, relic, etched, stop } = chapter;
  const name = (card: CardNumber) => set.cards[card]!.name;
  const length = counted(rounds, 'round');
  if (!won) return `You met ${monster.name} with ${hpBefore} HP, and lasted ${length}.`;
  const lost = hpBefore - hpAfter;
  const isNarrow = hpAfter * 5 <= set.rules.battle.hp;
  const cost = lost <= 0 ? 'without a scratch' : isNarrow ? `with only ${hpAfter} HP left` : `for ${lost} HP`;
  const found = [...rares.map(name), ...set.relics.filter(({ id }) => id === relic).map((item) => item.name)];
  return [
    `You beat ${monster.name} in ${length}, ${cost}.`,
    chapter.kind !== 'fight' && `Your best round dealt ${bestRound}.`,
    found.length > 0 && `You found ${new Intl.ListFormat('en-GB').format(found)}.`,
    etched && `You etched ${name(etched.card)} on ${etched.row}.`,
    stop?.type === 'rest' && 'Then you rested.',
    stop?.type === 'move' && `Then you moved an etching from ${stop.from} to ${stop.to}.`,
    stop?.type === 'trade' && `Then you traded ${name(stop.give)} for ${name(stop.take)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
