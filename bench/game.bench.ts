// Actions a second, beside the JSON round trip of the same states. Times are CPU time, the best of interleaved rounds.
import { tableLines } from '../src/cli/table.ts';
import { act, createSetup, startBattle } from '../src/game/battle/engine.ts';
import { playerView } from '../src/game/battle/player-view.ts';
import type { BattleState } from '../src/game/battle/state.ts';
import { createBot, playBattle } from '../src/game/bots/bots.ts';
import { builtInGame } from '../src/game/content/built-in.ts';
import { BOT_NAMES } from '../src/game/model.ts';
import { suggestDeck } from '../src/game/suggest-deck.ts';
import type { Action, BattleSetup } from '../src/game/view.ts';

const ROUNDS = 5;

interface Step {
  setup: BattleSetup;
  state: BattleState;
  action: Action;
}

function seconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const whole = (value: number) => Math.round(value).toLocaleString('en');

export default function bench(): void {
  const started = performance.now();
  const game = builtInGame();
  console.log(`Loading ${whole(game.cards.size)} cards: ${whole(performance.now() - started)} ms`);

  const everything = Object.fromEntries([...game.cards.keys()].map((card) => [card, 1]));
  const suggest = (colours: string[]) =>
    suggestDeck(everything, (card) => game.cards.get(card), game.deckRules, { colours });
  const decks = [game.starter, ...game.colours.map(({ id }) => suggest([id]))];
  console.log(`Suggesting a deck from them all: ${whole(1000 * seconds(() => suggest([])))} ms\n`);

  const relics = [...game.relics.keys()].slice(0, game.deckRules.relicSlots);
  const setups = [...game.stages.keys()].map((stage, at) =>
    createSetup(game, { stage, deck: decks[at % decks.length]!, relics }),
  );
  const steps = setups.flatMap((setup) => {
    let { state } = startBattle(setup, 'bench');
    return playBattle(setup, 'bench', createBot('greedy', 'bench')).actions.map((action): Step => {
      const step = { setup, state, action };
      ({ state } = act(setup, state, action));
      return step;
    });
  });

  const jobs: [name: string, job: (step: Step) => unknown][] = [
    ['baseline: JSON round trip of the state', ({ state }) => JSON.parse(JSON.stringify(state))],
    ['act', ({ setup, state, action }) => act(setup, state, action)],
    ['act and view', ({ setup, state, action }) => playerView(setup, act(setup, state, action).state)],
  ];
  const times = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, [, job]] of jobs.entries())
      times[at] = Math.min(
        times[at]!,
        seconds(() => steps.forEach(job)),
      );
  }
  const rows = jobs.map(([name], at) => [
    name,
    whole(steps.length / times[at]!),
    `${(times[0]! / times[at]!).toFixed(2)}×`,
  ]);
  console.log(
    tableLines([`${whole(steps.length)} actions`, 'A second', 'Against baseline'], rows).join('\n'),
    '\n',
  );

  const botRows = BOT_NAMES.map((name) => {
    const time = seconds(() => setups.map((setup) => playBattle(setup, 'bench', createBot(name, 'bench'))));
    return [name, whole(setups.length / time)];
  });
  console.log(tableLines(['Bot', 'Battles a second'], botRows).join('\n'));
}
