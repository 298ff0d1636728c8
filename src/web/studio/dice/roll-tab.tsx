import { useMemo, useState } from 'preact/hooks';
import { freshSeed, Random } from '../../../core/random.ts';
import { counted } from '../../../core/words.ts';
import type { PlayerCard, StatLine } from '../../../dice/baseball/player.ts';
import {
  asStatLine,
  expectedLine,
  matchupsOf,
  type PlateAppearance,
  rollPlateAppearance,
  slashLine,
} from '../../../dice/baseball/simulate.ts';
import { lineOf } from '../../../dice/baseball/stats.ts';
import { Button } from '../../ui/button.tsx';
import { Die } from '../../ui/dice.tsx';
import { SelectField } from '../../ui/fields.tsx';
import { Panel } from '../../ui/layout.tsx';
import { whole } from '../../ui/numbers.ts';
import { Status } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import { battingRate, CardFace, LineTable } from './card-view.tsx';
import { previewOf } from './chances.ts';
import type { DiceWork } from './player.ts';
import { type Player, playerId } from './player.ts';
import { currentCopy, STARTING_POINTS, updateCopy } from './working-copy.ts';

const KINDS = ['batter', 'pitcher'] as const;
const MANY = 100_000;
const PLAY_NAMES: Record<PlateAppearance['play'], string> = {
  singles: 'Single',
  doubles: 'Double',
  triples: 'Triple',
  homeruns: 'Home run',
  walks: 'Walk',
  hbp: 'Hit by pitch',
  strikeouts: 'Strikeout',
  out: 'Out',
};
const random = Random.fromSeed(freshSeed());

const personOf = ({ record }: Player) => `${playerId(record)}|${record.year}`;

/** A made-up opponent stands in where the files hold only one kind of player. */
function ofKind(players: readonly Player[], kind: string): Player[] {
  const found = players.filter(({ record }) => record.kind === kind);
  return found.length > 0
    ? found
    : STARTING_POINTS.filter((record) => record.kind === kind).map((record) => ({
        key: record.name,
        record,
      }));
}

export function RollTab({ batch, player }: DiceWork) {
  const sides = useMemo(() => KINDS.map((kind) => ofKind(batch.players, kind)), [batch.players]);
  // The card chosen in the list takes its place; the other side is the one last chosen, or else is of another team.
  const chosen = KINDS.map((kind, at) => {
    const wanted = player.record.kind === kind ? personOf(player) : currentCopy()[kind];
    const first =
      sides[at]!.find((each) => personOf(each) === wanted) ??
      sides[at]!.find(({ record }) => record.team !== player.record.team) ??
      sides[at]![0]!;
    return sides[at]!.filter((each) => personOf(each) === personOf(first));
  });
  const task = useJob('dice.build', {
    ...batch,
    players: chosen.flat().map((each) => ({ ...each, record: previewOf(each.record) })),
  });
  const cards = task.value?.cards ?? [];
  const [{ batter, pitcher } = {}] = matchupsOf(
    cards.filter(({ kind }) => kind === 'batter'),
    cards.filter(({ kind }) => kind === 'pitcher'),
  );
  const hasYears = new Set(batch.players.flatMap(({ record }) => record.year ?? [])).size > 1;
  const choose = (kind: (typeof KINDS)[number], at: number) => (person: string) =>
    updateCopy({
      [kind]: person,
      ...(player.record.kind === kind && {
        selected: sides[at]!.find((each) => personOf(each) === person)!.key,
      }),
    });
  return (
    <>
      <div class="row fields">
        {KINDS.map((kind, at) => (
          <SelectField
            key={kind}
            label={kind === 'batter' ? 'Batter' : 'Pitcher'}
            class="grow"
            value={personOf(chosen[at]![0]!)}
            options={[
              ...new Map(
                sides[at]!.map((each) => [
                  personOf(each),
                  [each.record.name, each.record.team, hasYears && each.record.year]
                    .filter(Boolean)
                    .join(', '),
                ]),
              ),
            ]}
            onChange={choose(kind, at)}
          />
        ))}
      </div>
      <Status task={task} doing="Fitting the cards" />
      {batter && pitcher && (
        <Matchup key={JSON.stringify([batter, pitcher])} batter={batter} pitcher={pitcher} />
      )}
    </>
  );
}

function Matchup(matchup: { batter: PlayerCard; pitcher: PlayerCard }) {
  const [line, setLine] = useState(lineOf(0, () => 0));
  const [last, setLast] = useState<PlateAppearance>();
  const task = useTask<void>();
  const add = (more: StatLine) =>
    setLine((line) => lineOf(line.pa + more.pa, (play) => line[play] + more[play]));
  const roll = () => {
    const rolled = rollPlateAppearance(matchup, random);
    setLast(rolled);
    add(lineOf(1, (play) => Number(play === rolled.play)));
  };
  const isSplit = last && last.result.to - last.result.from < 19;
  return (
    <>
      <div class="panel dice-tray">
        <div class="row">
          <Button kind="primary" size="large" onClick={roll}>
            Roll
          </Button>
          <Button
            size="compact"
            onClick={() =>
              task.start(async (control) =>
                add(await run('dice.simulate', { matchup, times: MANY }, control)),
              )
            }
          >
            Roll {whole(MANY)}
          </Button>
        </div>
        {last && (
          <div class="row" key={line.pa}>
            <Die kind="column" value={last.column} rolling />
            <Die value={last.dice[0]} rolling />
            <Die value={last.dice[1]} rolling />
            {isSplit && <Die kind="d20" value={last.d20} rolling />}
            {last.redirectD20 && <Die kind="d20" value={last.redirectD20} rolling />}
            {last.keepD20 && <Die kind="d20" value={last.keepD20} rolling />}
          </div>
        )}
        <p class="grow" role="status">
          {last ? (
            <>
              <b class="play-name">{PLAY_NAMES[last.play]}</b>{' '}
              <span class="muted">
                {last.result.text} at {last.column}-{last.roll} on the {last.card}'s card
                {last.redirectD20 && `, then ${last.redirectD20} on the d20`}
                {last.keepD20 && `, then ${last.keepD20} against the keep number`}
              </span>
            </>
          ) : (
            <span class="muted">
              One die picks the column: 1 to 3 read the batter's card, 4 to 6 the pitcher's.
            </span>
          )}
        </p>
        {line.pa > 0 && (
          <p class="small">
            <b>{Object.values(slashLine(line)).map(battingRate).join(' / ')}</b>{' '}
            <span class="muted">in {counted(line.pa, 'roll')}</span>
          </p>
        )}
      </div>
      <Status task={task} doing="Rolling" />
      <div class="columns matchup">
        {KINDS.map((kind) => (
          <CardFace key={kind} card={matchup[kind]} lit={last?.card === kind ? last : undefined} />
        ))}
      </div>
      <Panel title="How they fare">
        <LineTable
          lines={[
            [`Rolled: ${counted(line.pa, 'plate appearance')}`, line],
            ['These two cards, exactly', expectedLine(matchup)],
            [`${matchup.batter.name}'s real season`, asStatLine(matchup.batter.stats)],
            [`Batters against ${matchup.pitcher.name}`, asStatLine(matchup.pitcher.stats)],
          ]}
        />
      </Panel>
    </>
  );
}
