/** The diamond, on which the last play's runners move from base to base. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameEvent, GameSetup, GameState } from '../../../dice/baseball/game/state.ts';
import { classes } from '../../ui/classes.ts';

/** Home, first, second, third and home again. */
const BASES = [
  [100, 158],
  [162, 96],
  [100, 34],
  [38, 96],
  [100, 158],
] as const;
const BASE_NAMES = ['first', 'second', 'third'];
/** The dice land first. */
const DELAY_MS = 350;
const MS_A_BASE = 380;

interface Runner {
  name: string;
  from: number;
  to: number;
  out: boolean;
  /** Still on base after the play. */
  stays: boolean;
}

interface Props {
  setup: GameSetup;
  state: GameState;
  /** Those of the last play. */
  events: readonly GameEvent[];
}

function runnersOf({ setup, state, events }: Props): Map<string, Runner> {
  const runners = new Map<string, Runner>();
  const nameOf = (team: number, player: number) => setup.teams[team]!.team.players[player]!.name;
  for (const event of events) {
    if (event.type !== 'play') continue;
    for (const { player, from, to, out } of event.moves) {
      // A batter who is put out in the air, or strikes out, never leaves the plate.
      if (from === 0 && out && !['groundout', 'double-play', 'sacrifice'].includes(event.play)) continue;
      runners.set(`${event.team} ${player}`, {
        name: nameOf(event.team, player),
        from,
        to,
        out,
        stays: false,
      });
    }
  }
  for (const [at, runner] of state.bases.entries()) {
    if (!runner) continue;
    const { player } = state.teams[state.batting].batting[runner.line]!;
    const key = `${state.batting} ${player}`;
    const { from = at + 1 } = runners.get(key) ?? {};
    runners.set(key, { name: nameOf(state.batting, player), from, to: at + 1, out: false, stays: true });
  }
  return runners;
}

export function Diamond(props: Props) {
  const runners = [...runnersOf(props)];
  const onBase = runners
    .filter(([, { stays }]) => stays)
    .map(([, { name, to }]) => `${name} on ${BASE_NAMES[to - 1]}`);
  return (
    <svg
      class="diamond-field"
      viewBox="0 0 200 180"
      role="img"
      aria-label={onBase.join(', ') || 'The bases are empty'}
    >
      <path class="grass" d="M100 172L2 74Q100-66 198 74Z" />
      <path class="base-path" d={`M${BASES.join('L')}Z`} />
      <circle class="mound" cx="100" cy="96" r="7" />
      {BASES.slice(0, 4).map(([x, y], at) => (
        <path key={at} class="base" d={`M${x} ${y - 7}l7 7-7 7-7-7z`} />
      ))}
      {runners.map(([key, runner]) => (
        <Token key={`${key} ${props.state.step}`} {...runner} />
      ))}
    </svg>
  );
}

const placeOf = (base: number) => `translate(${BASES[base]![0]}px, ${BASES[base]![1]}px)`;

function Token({ name, from, to, out, stays }: Runner) {
  const token = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (from === to || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const path = Array.from({ length: to - from + 1 }, (_, at) => ({
      transform: placeOf(from + at),
      opacity: 1,
    }));
    const frames = stays ? path : [...path, { transform: placeOf(to), opacity: 0 }];
    token.current!.animate(frames, {
      delay: DELAY_MS,
      duration: MS_A_BASE * (frames.length - 1),
      fill: 'backwards',
    });
  }, []);
  return (
    <g
      ref={token}
      class={classes('runner', out && 'out')}
      style={{ transform: placeOf(to), opacity: Number(stays) }}
    >
      <circle r="10" />
      <text y="-14">
        {name
          .replace(/,? (?:[JS]r\.?|I+)$/, '')
          .split(' ')
          .at(-1)!
          .slice(0, 10)}
      </text>
    </g>
  );
}
