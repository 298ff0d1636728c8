/** Before the first pitch: the two teams, who manages them, and their lineups. */
import { useMemo, useState } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import { checkPlan } from '../../../dice/baseball/game/engine.ts';
import { type Team, teamTitle } from '../../../dice/baseball/game/league.ts';
import { planGame, rosterFault } from '../../../dice/baseball/game/lineup.ts';
import { GAME_VERSION, type LineupSlot, type TeamPlan } from '../../../dice/baseball/game/state.ts';
import { describePosition, detailsOf, recordLine } from '../../../dice/baseball/player.ts';
import { Button } from '../../ui/button.tsx';
import { CheckField, SelectField, TextField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { Panel } from '../../ui/layout.tsx';
import { sortedBy } from '../../ui/sort.ts';
import { Problems, Status } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useResult } from '../work/use-task.ts';
import { ballpark, beginGame, type ListedTeam, titleOfSeason } from './state.ts';

const SIDES = ['away', 'home'] as const;
const SIDE_NAMES = ['Visitors', 'Home team'];

/** A name, and the real season's line. */
export function playerLabel({ players }: Team, player: number, kind: 'batting' | 'pitching'): string {
  const { name, [kind]: cards } = players[player]!;
  const { positions } = detailsOf(cards[0]!);
  const fields = kind === 'batting' && positions?.slice(0, 3).map(describePosition).join(', ');
  return [name, cards.length === 1 && recordLine(cards[0]!), fields].filter(Boolean).join(' · ');
}

export function NewGame({ teams }: { teams: readonly ListedTeam[] }) {
  const { away, home, managed } = ballpark.value;
  const visitors = teams.find(({ key }) => key === away) ?? teams[0]!;
  const chosen = [
    visitors,
    teams.find(({ key }) => key === home) ?? teams.find((team) => team !== visitors)!,
  ];
  const key = JSON.stringify(chosen.map((team) => team.key));
  const task = useResult(key, async (control) => {
    const built: Team[] = [];
    for (const { season, year, id } of chosen)
      built.push(await run('ballpark.team', { season, year, id }, control));
    return built;
  });
  const options = useMemo(() => {
    const titles = teams.map(teamTitle);
    return teams.map(({ key, season }, at) => {
      const isShared = titles.indexOf(titles[at]!) !== titles.lastIndexOf(titles[at]!);
      return [key, isShared ? `${titles[at]} (${titleOfSeason(season)})` : titles[at]!] as const;
    });
  }, [teams]);
  const faults = task.value?.flatMap((team) => {
    const fault = rosterFault(team);
    return fault
      ? { code: 'short-roster', message: `${teamTitle(team)} ${fault}`, cure: 'Choose another team' }
      : [];
  });
  return (
    <>
      <div class="columns">
        {SIDES.map((side, at) => (
          <div key={side} class="row fields">
            <SelectField
              label={SIDE_NAMES[at]!}
              class="grow"
              value={chosen[at]!.key}
              options={options}
              onChange={(key) => ballpark.update({ away: chosen[0]!.key, home: chosen[1]!.key, [side]: key })}
            />
            <CheckField
              label={`I manage the ${SIDE_NAMES[at]!.toLowerCase()}`}
              checked={managed[at]!}
              onChange={(isManaged) => ballpark.update({ managed: managed.with(at, isManaged) })}
            />
          </div>
        ))}
      </div>
      <Status task={task} doing="Building the teams' cards" inline />
      <Problems problems={faults} />
      {task.value && faults?.length === 0 && <Lineups key={key} teams={task.value} managed={managed} />}
    </>
  );
}

function Lineups({ teams, managed }: { teams: readonly Team[]; managed: boolean[] }) {
  const [usesDh, setUsesDh] = useState(teams[1]!.usesDh);
  const [seed, setSeed] = useState('');
  const usual = (at: number, usesDh: boolean, pitcher?: number) =>
    planGame(teams[at]!, { usesDh, opponent: teams[1 - at], pitcher });
  const [plans, setPlans] = useState(() => [usual(0, usesDh), usual(1, usesDh)]);
  const problems = plans.flatMap((plan) =>
    checkPlan(plan).map((fault) => ({ code: 'bad-lineup', message: `${teamTitle(plan.team)}: ${fault}` })),
  );
  const start = () =>
    beginGame({ version: GAME_VERSION, seed: seed || freshSeed(), teams: [plans[0]!, plans[1]!] }, managed);
  return (
    <>
      <div class="toolbar">
        <Button kind="primary" size="large" disabled={problems.length > 0} onClick={start}>
          Play ball
        </Button>
        <div class="row">
          <CheckField
            label="Designated hitters"
            checked={usesDh}
            onChange={(usesDh) => {
              setUsesDh(usesDh);
              setPlans(plans.map(({ pitcher }, at) => usual(at, usesDh, pitcher)));
            }}
          />
          <TextField
            label="Seed"
            class="inline seed"
            value={seed}
            placeholder="Any"
            maxLength={200}
            onInput={setSeed}
          />
        </div>
      </div>
      <Problems problems={problems} />
      <div class="columns">
        {plans.map((plan, at) => (
          <Lineup
            key={at}
            plan={plan}
            side={SIDE_NAMES[at]!}
            onChange={(plan) => setPlans(plans.with(at, plan))}
            onPitcher={(pitcher) => setPlans(plans.with(at, withPitcher(plan, usual(at, usesDh, pitcher))))}
          />
        ))}
      </div>
    </>
  );
}

/** Keeps the lineup as it was arranged, unless either pitcher has another place in it. */
function withPitcher(plan: TeamPlan, usual: TeamPlan): TeamPlan {
  const others = plan.lineup.filter(({ position }) => position !== 'P').map(({ player }) => player);
  if (others.includes(usual.pitcher) || others.includes(plan.pitcher)) return usual;
  return withLineup(
    usual,
    plan.lineup.map((slot) => (slot.position === 'P' ? { ...slot, player: usual.pitcher } : slot)),
  );
}

/** Whoever leaves the lineup goes to the bench. */
function withLineup(plan: TeamPlan, lineup: LineupSlot[]): TeamPlan {
  const isOut = (player: number) =>
    player !== plan.pitcher &&
    !plan.bullpen.includes(player) &&
    lineup.every((slot) => slot.player !== player);
  return {
    ...plan,
    lineup,
    bench: [...plan.lineup.map(({ player }) => player), ...plan.bench].filter(isOut),
  };
}

interface LineupProps {
  plan: TeamPlan;
  side: string;
  onChange(plan: TeamPlan): void;
  onPitcher(player: number): void;
}

function Lineup({ plan, side, onChange, onPitcher }: LineupProps) {
  const { team, lineup, bench, pitcher } = plan;
  const pitchers = sortedBy(
    [...team.players.keys()].filter((player) => team.players[player]!.pitching.length > 0),
    (player) => -team.players[player]!.time.starts,
  );
  const fielders = lineup.filter(({ position }) => position !== 'P');
  const batters = [...fielders.map(({ player }) => player), ...bench];
  /** A slot that already has this player or position gets the one that it replaces. */
  const put = <Field extends keyof LineupSlot>(at: number, field: Field, value: LineupSlot[Field]) => {
    const swapped = lineup.map((slot) =>
      slot[field] === value ? { ...slot, [field]: lineup[at]![field] } : slot,
    );
    onChange(withLineup(plan, swapped.with(at, { ...lineup[at]!, [field]: value })));
  };
  const moveUp = (at: number) =>
    onChange({ ...plan, lineup: lineup.with(at, lineup[at - 1]!).with(at - 1, lineup[at]!) });
  return (
    <Panel title={teamTitle(team)}>
      <SelectField
        label={`${side}: starting pitcher`}
        value={String(pitcher)}
        options={pitchers.map((player) => [String(player), playerLabel(team, player, 'pitching')] as const)}
        onChange={(player) => onPitcher(Number(player))}
      />
      <ol class="lineup" aria-label={`${side}: batting order`}>
        {lineup.map(({ player, position }, at) => (
          <li key={at}>
            <b>{at + 1}</b>
            <SelectField
              label={`${side}: batter ${at + 1}`}
              bare
              value={String(player)}
              options={(position === 'P' ? [player] : batters).map(
                (each) => [String(each), playerLabel(team, each, 'batting')] as const,
              )}
              onChange={(each) => put(at, 'player', Number(each))}
            />
            <SelectField
              label={`${side}: position of batter ${at + 1}`}
              bare
              value={position}
              options={position === 'P' ? [position] : fielders.map((slot) => slot.position).sort()}
              onChange={(each) => put(at, 'position', each)}
            />
            <Button
              kind="quiet"
              size="compact"
              aria-label={`${side}: move batter ${at + 1} up`}
              disabled={at === 0}
              onClick={() => moveUp(at)}
            >
              <Glyph name="up" />
            </Button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
