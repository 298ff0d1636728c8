/** The games after a draft: Swiss pairings, results and standings. */
import { counted } from '../../core/words.ts';
import { type Match, usualRounds } from '../../draft/swiss.ts';
import type { Draft } from '../../protocol/draft.ts';
import { Button } from '../ui/button.tsx';
import { classes } from '../ui/classes.ts';
import { confirm } from '../ui/dialog.tsx';
import { SelectField } from '../ui/fields.tsx';
import { command, nameAt } from './state.ts';

const RESULTS = ['2 0 0', '2 1 0', '1 0 0', '1 1 0', '1 1 1', '0 0 1', '0 1 0', '1 2 0', '0 2 0'];

function resultText([one, other]: string[], [won, lost, drawn]: number[]): string {
  const score = `${Math.max(won!, lost!)}–${Math.min(won!, lost!)}${drawn ? `–${drawn}` : ''}`;
  return won === lost ? `Drawn ${score}` : `${won! > lost! ? one : other} won ${score}`;
}

function MatchRow({ draft, round, match: { seats, result } }: { draft: Draft; round: number; match: Match }) {
  const names = seats.flatMap((seat) => (seat === null ? [] : nameAt(draft, seat)));
  const isMine = draft.seat !== null && seats.includes(draft.seat);
  const mayReport = seats[1] !== null && (draft.host || (isMine && round === draft.matches.length));
  const value = result?.join(' ') ?? '';
  const options = [...new Set([...RESULTS, value || RESULTS[0]!])].map(
    (text) => [text, resultText(names, text.split(' ').map(Number))] as const,
  );
  const report = (text: string) =>
    command('draft.report', {
      round,
      seat: seats[0],
      result: text ? (text.split(' ').map(Number) as Match['result']) : null,
    });
  return (
    <li class={classes(isMine && 'mine')}>
      <b class="grow">{names.join(' v ')}</b>
      {mayReport ? (
        <SelectField
          label={`Result of ${names.join(' against ')}`}
          bare
          value={value}
          options={[['', 'No result yet'], ...options]}
          onChange={report}
        />
      ) : (
        <span class="muted">
          {seats[1] === null
            ? 'A bye, which counts as a win'
            : result
              ? resultText(names, result)
              : 'No result yet'}
        </span>
      )}
    </li>
  );
}

function Standings({ draft }: { draft: Draft }) {
  return (
    <section class="panel stack" aria-labelledby="standings">
      <h2 id="standings">Standings</h2>
      <table class="table standings">
        <thead>
          <tr>
            <th>Rank</th>
            <th>Player</th>
            <th class="number">Points</th>
            <th class="number record">W–L–D</th>
            <th class="number">Tie-breaks</th>
          </tr>
        </thead>
        <tbody>
          {draft.standings.map(({ seat, rank, points, wins, losses, draws, tieBreaks }) => (
            <tr key={seat} class={classes(seat === draft.seat && 'mine')}>
              <td>{rank}</td>
              <th scope="row">
                {nameAt(draft, seat)}{' '}
                {draft.seats[seat - 1]!.dropped && <span class="muted small">dropped</span>}
              </th>
              <td class="number">{points}</td>
              <td class="number record">{`${wins}–${losses}–${draws}`}</td>
              <td class="number small muted">
                {tieBreaks.map((rate) => `${Math.round(100 * rate)}%`).join(' ')}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        A win is 3 points and a draw 1. Ties go by the opponents' match wins, then one's own game wins, then
        the opponents' game wins.
      </p>
    </section>
  );
}

export function Games({ draft }: { draft: Draft }) {
  const { matches, host, seats } = draft;
  const players = seats.filter(({ kind, dropped }) => (kind === 'person' || kind === 'away') && !dropped);
  if (players.length < 2 && matches.length === 0)
    return <p class="panel">Games are paired among people, and this table has fewer than two.</p>;
  const isRoundOpen = matches.at(-1)?.some(({ result }) => !result) ?? false;
  const usual = usualRounds(draft.standings.length);
  const takeBack = async () => {
    const text = 'Its pairings and results are removed.';
    if (
      await confirm({
        title: `Take back round ${matches.length}?`,
        text,
        action: 'Take it back',
        danger: true,
      })
    ) {
      await command('draft.pair', { rounds: matches.length - 1 });
    }
  };
  return (
    <>
      <div class="row">
        <p class="grow muted round-note" role="status">
          {matches.length === 0 &&
            `${players.filter(({ ready }) => ready).length} of ${counted(players.length, 'deck')} ready. `}
          {isRoundOpen
            ? `Round ${matches.length} is being played. Either player enters the result. `
            : !host && 'The host pairs each round. '}
          {counted(usual, 'round')} {usual === 1 ? 'is' : 'are'} usual for{' '}
          {counted(draft.standings.length, 'player')}.
        </p>
        {host && matches.length > 0 && <Button onClick={takeBack}>Take back round {matches.length}</Button>}
        {host && (
          <Button
            kind="primary"
            disabled={isRoundOpen || players.length < 2}
            onClick={() => command('draft.pair', { rounds: matches.length + 1 })}
          >
            Pair round {matches.length + 1}
          </Button>
        )}
      </div>
      <div class="lobby">
        <div class="stack">
          {matches
            .map((round, at) => (
              <section key={at} class="panel stack" aria-label={`Round ${at + 1}`}>
                <h2>Round {at + 1}</h2>
                <ul class="matches">
                  {round.map((match) => (
                    <MatchRow key={match.seats[0]} draft={draft} round={at + 1} match={match} />
                  ))}
                </ul>
              </section>
            ))
            .reverse()}
        </div>
        {matches.length > 0 && <Standings draft={draft} />}
      </div>
    </>
  );
}
