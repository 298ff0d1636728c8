/** The Game tab: a game roll by roll, with a person or the computer managing each team. */
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { actInGame, type GameStep, legalGameActions, startGame } from '../../../dice/baseball/game/engine.ts';
import { teamTitle } from '../../../dice/baseball/game/league.ts';
import { managerAction } from '../../../dice/baseball/game/manager.ts';
import { stealNumber } from '../../../dice/baseball/game/plays.ts';
import { profilesOf } from '../../../dice/baseball/game/profile.ts';
import { gameEventText } from '../../../dice/baseball/game/report.ts';
import {
  batterOf,
  fielderAt,
  type GameAction,
  type GameEvent,
  type GameSetup,
  type GameState,
  otherTeam,
  pitcherOf,
  type RollEvent,
  type TeamIndex,
} from '../../../dice/baseball/game/state.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Die } from '../../ui/dice.tsx';
import { Segments, SelectField } from '../../ui/fields.tsx';
import { CardFace } from '../dice/card-view.tsx';
import { Diamond } from './diamond.tsx';
import { NewGame, playerLabel } from './new-game.tsx';
import { GameRecord, LineScore } from './scoresheet.tsx';
import { game, type ListedTeam, leaveGame, loadedGame } from './state.ts';

export function GameTab({ teams }: { teams: readonly ListedTeam[] }) {
  const { id, setup } = loadedGame.value;
  // A game in progress holds its own cards, so it needn't wait for the seasons to be read.
  const newGame = teams.length > 0 && <NewGame teams={teams} />;
  if (!game.value.id) return newGame;
  if (id !== game.value.id) return <span class="waiting sr-only">Loading…</span>;
  if (setup) return <Game key={id} setup={setup} />;
  return (
    <>
      <p class="notice">This browser did not keep the last game's cards, so it can't go on.</p>
      {newGame}
    </>
  );
}

const SUBSTITUTIONS: GameAction['type'][] = ['relieve', 'replace', 'switch', 'pinch-hit', 'pinch-run'];
const isSubstitution = ({ type }: GameAction) => SUBSTITUTIONS.includes(type);

/** What the computer does next for the teams that no person manages. The team in the field decides first. */
function computersAction(
  setup: GameSetup,
  state: GameState,
  managed: readonly boolean[],
): GameAction | undefined {
  const actionOf = (side: TeamIndex) => (managed[side] ? undefined : managerAction(setup, state, side));
  return actionOf(otherTeam(state.batting)) ?? actionOf(state.batting);
}

function Game({ setup }: { setup: GameSetup }) {
  const { actions, shownFrom, managed } = game.value;
  const steps = useMemo(() => {
    const steps: GameStep[] = [startGame(setup)];
    for (const action of actions) steps.push(actInGame(setup, steps.at(-1)!.state, action));
    return steps;
  }, [actions]);
  const { state } = steps.at(-1)!;
  const shown = steps.slice(shownFrom + 1).flatMap(({ events }) => events);
  const roll = shown.find((event) => event.type === 'roll');

  /** Takes the actions that `next` gives, then the computer's substitutions, so that they are seen before the next throw. */
  function advance(next: (state: GameState) => GameAction | false | undefined) {
    const taken = [...actions];
    let now = state;
    const takeAll = (next: (state: GameState) => GameAction | false | undefined) => {
      for (let action = next(now); action; action = next(now)) {
        now = actInGame(setup, now, action).state;
        taken.push(action);
      }
    };
    takeAll(next);
    const shownFrom = taken.length - 1;
    takeAll((now) => {
      const action = computersAction(setup, now, managed);
      return action && isSubstitution(action) && action;
    });
    game.update({ actions: taken, shownFrom });
  }
  const take = (action: GameAction) => advance((now) => now === state && action);
  const skip = (goesOn: (now: GameState) => boolean) =>
    advance((now) => goesOn(now) && computersAction(setup, now, []));
  const finish = async () => {
    const text = 'The computer manages both teams to the last out.';
    if (await confirm({ title: 'Finish the game?', text, action: 'Finish it' })) skip(() => true);
  };
  const leave = async () => {
    const text = 'The game in progress will be lost.';
    if (
      state.over ||
      state.step === 0 ||
      (await confirm({ title: 'Leave this game?', text, action: 'Leave it', danger: true }))
    )
      leaveGame();
  };

  return (
    <>
      <LineScore setup={setup} state={state} />
      <div class="ballgame">
        <div class="stack">
          <div class="panel field-panel">
            <Diamond setup={setup} state={state} events={shown} />
            <Situation setup={setup} state={state} />
          </div>
          <div class="panel stack last-play">
            <Dice key={shownFrom} events={shown} />
            <div role="status">
              {shown.length === 0 && (
                <p class="muted">
                  One die picks the column: 1 to 3 read the batter's card, and 4 to 6 the pitcher's.
                </p>
              )}
              {shown.map((event, at) => (
                <p
                  key={at}
                  class={event.type === 'roll' || event.type === 'chart' ? 'muted small' : 'play-text'}
                >
                  {gameEventText(setup, event)}
                </p>
              ))}
            </div>
          </div>
          {!state.over && <Choices setup={setup} state={state} managed={managed} onAction={take} />}
          <div class="row game-tools">
            {!state.over && (
              <>
                <Button size="compact" onClick={() => skip(({ batting }) => batting === state.batting)}>
                  Skip this half inning
                </Button>
                <Button size="compact" onClick={finish}>
                  Finish the game…
                </Button>
              </>
            )}
            <Button size="compact" {...(state.over && { kind: 'primary' })} onClick={leave}>
              New game
            </Button>
          </div>
        </div>
        <Cards setup={setup} state={state} roll={roll} />
      </div>
      <GameRecord setup={setup} state={state} events={steps.flatMap(({ events }) => events)} />
    </>
  );
}

interface Props {
  setup: GameSetup;
  state: GameState;
}

function matchupOf({ setup, state }: Props) {
  const [batting, fielding] = [state.batting, otherTeam(state.batting)];
  const [offence, defence] = [setup.teams[batting].team, setup.teams[fielding].team];
  return {
    batting,
    fielding,
    offence,
    defence,
    batter: batterOf(state.teams[batting]),
    pitcher: pitcherOf(state.teams[fielding]),
  };
}

function Situation(props: Props) {
  const { setup, state } = props;
  if (state.over) return <h3>Final</h3>;
  const { offence, defence, batter, pitcher } = matchupOf(props);
  return (
    <div class="situation">
      <h3>{gameEventText(setup, { type: 'inning', inning: state.inning, team: state.batting })}</h3>
      <p>
        <b>{counted(state.outs, 'out')}</b>
      </p>
      <p>
        <span class="muted small">At bat</span> {offence.players[batter.player]!.name}{' '}
        <span class="muted small">{batter.pa > 0 && `${batter.h} for ${batter.ab}`}</span>
      </p>
      <p>
        <span class="muted small">Pitching</span> {defence.players[pitcher.player]!.name}{' '}
        {pitcher.tired && <span class="chip">tired</span>}
      </p>
    </div>
  );
}

function Dice({ events }: { events: readonly GameEvent[] }) {
  return (
    <div class="row thrown">
      {events.map((event, at) => {
        if (event.type === 'chart')
          return event.d20 !== null && <Die key={at} kind="d20" value={event.d20} rolling />;
        if (event.type !== 'roll') return null;
        return [
          <Die key="column" kind="column" value={event.column} rolling />,
          ...event.dice.map((value, die) => <Die key={die} value={value} rolling />),
          <Die key="d20" kind="d20" value={event.d20} rolling />,
          <span key="d100" class="chip">
            d100: {event.d100}
          </span>,
        ];
      })}
    </div>
  );
}

/** The card that the dice read, with its cell lit, beside a card of the next matchup. */
function Cards({ roll, ...props }: Props & { roll: RollEvent | undefined }) {
  const [side, setSide] = useState<'batter' | 'pitcher'>('batter');
  const { offence, defence, batter, pitcher } = matchupOf(props);
  const [batterProfile, pitcherProfile] = [
    profilesOf(offence)[batter.player]!,
    profilesOf(defence)[pitcher.player]!,
  ];
  const { batsLeft } = batterProfile;
  const isLeft = batsLeft === 'switch' ? !pitcherProfile.throwsLeft : batsLeft;
  const next = {
    batter: batterProfile.batting[Number(pitcherProfile.throwsLeft)]!.card,
    pitcher: pitcherProfile.pitching[Number(isLeft)]!.card,
  };
  const read =
    roll &&
    props.setup.teams[roll.team].team.players[roll.player]![roll.card === 'batter' ? 'batting' : 'pitching'][
      roll.index
    ]!;
  return (
    <div class="columns game-cards">
      <div class="stack">
        <h3>{read ? 'The dice read' : 'Pitching'}</h3>
        <CardFace card={read ?? next.pitcher} lit={roll?.result ? roll : undefined} />
      </div>
      {!props.state.over && (
        <div class="stack">
          {read ? (
            <Segments
              label="Next card"
              value={side}
              options={[
                ['batter', 'Next batter'],
                ['pitcher', 'Pitcher'],
              ]}
              onChange={setSide}
            />
          ) : (
            <h3>At bat</h3>
          )}
          <CardFace card={next[read ? side : 'batter']} />
        </div>
      )}
    </div>
  );
}

const BASES = ['', 'first', 'second', 'third', 'home'];

function labelOf(props: Props, action: GameAction): string {
  const { state } = props;
  const { batting, fielding, offence, defence } = matchupOf(props);
  const runnerAt = (base: number) => state.teams[batting].batting[state.bases[base - 1]!.line]!.player;
  const fielderIn = (slot: number) => {
    const { player, position } = state.teams[fielding].lineup[slot]!;
    return `${defence.players[player]!.name} (${position})`;
  };
  switch (action.type) {
    case 'swing':
      return 'Swing';
    case 'bunt':
      return 'Bunt';
    case 'intentional-walk':
      return 'Walk the batter';
    case 'hold':
      return 'Hold the runner';
    case 'send': {
      const { from, upTo } = state.extraBase!;
      return `Try for ${BASES[from + 1]} (safe on 1–${upTo})`;
    }
    case 'steal': {
      const catcher = profilesOf(defence)[fielderAt(state.teams[fielding], 'C')]!;
      const upTo = stealNumber(profilesOf(offence)[runnerAt(action.from)]!, catcher);
      return `Steal ${BASES[action.from + 1]} (safe on 1–${upTo})`;
    }
    case 'relieve':
      return playerLabel(defence, action.player, 'pitching');
    case 'pinch-hit':
      return playerLabel(offence, action.player, 'batting');
    case 'pinch-run':
      return `On ${BASES[action.from]}: ${offence.players[action.player]!.name}, running ${profilesOf(offence)[action.player]!.running}`;
    case 'replace':
      return `For ${fielderIn(action.slot)}: ${playerLabel(defence, action.player, 'batting')}`;
    case 'switch':
      return `${fielderIn(action.slot)} and ${fielderIn(action.other)}`;
  }
}

const SUBSTITUTION_NAMES: Partial<Record<GameAction['type'], string>> = {
  'pinch-hit': 'A pinch hitter',
  'pinch-run': 'A pinch runner',
  relieve: 'A new pitcher',
  replace: 'A new fielder',
  switch: 'Two fielders change places',
};

function Choices({
  managed,
  onAction,
  ...props
}: Props & { managed: readonly boolean[]; onAction(action: GameAction): void }) {
  const { setup, state } = props;
  const [askedAt, setAskedAt] = useState<number>();
  const { batting, fielding, defence } = matchupOf(props);
  const computers = computersAction(setup, state, managed);
  const isWalking = computers?.type === 'intentional-walk';
  const legal = [batting, fielding].flatMap((side) =>
    managed[side] && !isWalking ? legalGameActions(setup, state, side) : [],
  );
  const substitutions = legal.filter(isSubstitution);
  const plays = legal
    .filter((action) => !isSubstitution(action))
    .map((action) => ({ action, label: labelOf(props, action) }));
  if (computers) {
    const isPitch = managed[fielding] && !state.extraBase;
    plays.unshift({
      action: computers,
      label: isWalking ? 'Take the intentional walk' : isPitch ? 'Pitch' : 'Next play',
    });
  }
  return (
    <div class="row game-choices">
      {plays.length === 0 && <p>The {teamTitle(defence)} need a new pitcher.</p>}
      {plays.map(({ action, label }, at) => (
        // Keyed by place, so that the first button keeps the keyboard's focus from play to play.
        <Button
          key={at}
          {...(at === 0 && { kind: 'primary' })}
          onClick={(event) => isRepeatPress(`step ${state.step}`, event) || onAction(action)}
        >
          {label}
        </Button>
      ))}
      {substitutions.length > 0 && (
        <Button {...(plays.length === 0 && { kind: 'primary' })} onClick={() => setAskedAt(state.step)}>
          Substitute…
        </Button>
      )}
      {askedAt === state.step && (
        <Substitutions
          {...props}
          actions={substitutions}
          onAction={onAction}
          onClose={() => setAskedAt(undefined)}
        />
      )}
    </div>
  );
}

function Substitutions({
  actions,
  onAction,
  onClose,
  ...props
}: Props & { actions: GameAction[]; onAction(action: GameAction): void; onClose(): void }) {
  const types = [...new Set(actions.map(({ type }) => type))];
  const [type, setType] = useState(types[0]!);
  const [picked, setPicked] = useState('');
  const options = actions.flatMap((action, at) =>
    action.type === type ? [[String(at), labelOf(props, action)] as const] : [],
  );
  const [value] = options.find(([at]) => at === picked) ?? options[0]!;
  return (
    <Dialog title="Substitute" onClose={onClose}>
      <SelectField
        label="Change"
        value={type}
        options={types.map((each) => [each, SUBSTITUTION_NAMES[each]!] as const)}
        onChange={setType}
      />
      <SelectField label="Who" value={value} options={options} onChange={setPicked} />
      <div class="row actions">
        <Button kind="primary" onClick={() => onAction(actions[Number(value)]!)}>
          Make the change
        </Button>
      </div>
    </Dialog>
  );
}
