import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../core/random.ts';
import { packagePath } from '../../../node/paths.ts';
import { total } from '../../testing/dice.ts';
import { exampleSeason } from '../../testing/league.ts';
import { buildPlayerCard } from '../build.ts';
import { actInGame, legalGameActions, resumeGame, startGame } from './engine.ts';
import { findTeam, makeTeams } from './league.ts';
import { createGameSetup } from './lineup.ts';
import { managerAction, playGame } from './manager.ts';
import { makeSchedule, replayReport, replaySeasons } from './replay.ts';
import { boxScore, gameEventText, scoresheetMark } from './report.ts';

const season = await exampleSeason();
const teams = makeTeams(season.cards, season.teams);
const gameOf = (seed) =>
  createGameSetup(teams[seed % 6], teams[(seed + 1) % 6], { seed: String(seed), usesDh: seed % 2 === 0 });

/** Checks the box score against itself, and against the runners' moves in the play-by-play. */
function expectSound(setup, { state, events }) {
  const boxes = boxScore(setup, state);
  for (const [side, own] of boxes.entries()) {
    const { totals, runs, leftOnBase, innings } = own;
    const pitched = (count) => total(boxes[1 - side].pitchers.map((line) => line[count]));
    const moves = events.flatMap((event) =>
      event.type === 'play' && event.team === side ? event.moves : [],
    );
    expect(totals.pa).toBe(totals.ab + totals.bb + totals.hbp + totals.sh + totals.sf);
    expect(totals.pa).toBe(runs + leftOnBase + pitched('outs'));
    expect([
      total(innings),
      totals.r,
      pitched('r'),
      moves.filter(({ to, out }) => to === 4 && !out).length,
    ]).toEqual(Array(4).fill(runs));
    expect(['bf', 'h', 'hr', 'bb', 'so'].map(pitched)).toEqual(
      ['pa', 'h', 'hr', 'bb', 'so'].map((count) => totals[count]),
    );
    expect(moves.filter(({ out }) => out)).toHaveLength(pitched('outs'));
    expect(Math.max(totals.rbi, pitched('er'))).toBeLessThanOrEqual(runs);
    const decisions = own.pitchers.map(({ decision }) => decision).join('');
    expect(decisions).toMatch(runs > boxes[1 - side].runs ? /^WS?$/ : /^L$/);
  }
  expect(total(boxes[1].pitchers.map(({ outs }) => outs))).toBe(3 * state.inning);
  expect(state.inning).toBeGreaterThanOrEqual(9);
  for (const event of events) expect(gameEventText(setup, event)).not.toMatch(/undefined|null|^$/);
}

describe('a game', () => {
  test('has a box score that adds up', () => {
    for (let seed = 0; seed < 40; seed++) expectSound(gameOf(seed), playGame(gameOf(seed)));
  });

  test('adds up whatever legal things its managers do', () => {
    for (let seed = 0; seed < 8; seed++) {
      const [setup, random] = [gameOf(seed), Random.fromSeed(seed)];
      let { state, events } = startGame(setup);
      while (!state.over) {
        const legal = [0, 1].flatMap((side) => legalGameActions(setup, state, side));
        const type =
          random.below(3) > 0 && legal.some((each) => each.type === 'swing')
            ? 'swing'
            : random.pick(legal).type;
        const step = actInGame(setup, state, random.pick(legal.filter((each) => each.type === type)));
        [state, events] = [step.state, [...events, ...step.events]];
      }
      expectSound(setup, { state, events });
    }
  });

  test('is the same after it has been saved and taken up again, and the computer does only what is legal', () => {
    for (const setup of [gameOf(1), gameOf(2)]) {
      const { actions, ...played } = playGame(setup);
      expect(resumeGame(JSON.parse(JSON.stringify({ setup, actions })))).toEqual(played);
      const { state } = resumeGame({ setup, actions: actions.slice(0, 50) });
      expect(
        managerAction(setup, state, 1 - state.batting) ?? managerAction(setup, state, state.batting),
      ).toEqual(actions[50]);
    }
  });

  test('that was saved as version 1 plays to the same end', () => {
    const { saved, state } = JSON.parse(
      gunzipSync(readFileSync(packagePath('src/dice/baseball/game/fixtures/game-v1.json.gz'))),
    );
    expect(resumeGame(saved).state).toMatchObject(state);
  });

  test('reads the printed cell that its dice name, on the card of the player who is up or pitching', () => {
    const setup = gameOf(3);
    const { events } = playGame(setup);
    for (const [at, event] of events.entries()) {
      if (event.type !== 'roll' || !event.result) continue;
      const play = events.find((later, index) => index > at && later.type === 'play');
      const player = setup.teams[event.team].team.players[event.column <= 3 ? play.batter : play.pitcher];
      const [card] = event.column <= 3 ? player.batting : player.pitching;
      const { results } = card.columns.find(({ column }) => column === event.column).rows[
        total(event.dice) - 2
      ];
      expect(event.result).toEqual(results.find(({ to }) => event.d20 <= to));
    }
  });

  test('refuses an illegal action and an unsound lineup, and leaves its state alone', () => {
    const setup = gameOf(0);
    const { state } = startGame(setup);
    const before = structuredClone(state);
    expect(() => actInGame(setup, state, { type: 'steal', from: 1 })).toThrow(/can't be done now/);
    actInGame(setup, state, { type: 'swing' });
    expect(state).toEqual(before);
    setup.teams[0].lineup[1] = setup.teams[0].lineup[0];
    expect(() => startGame(setup)).toThrow(/is listed twice/);
  });
});

describe('the charts', () => {
  /** Teams whose every cell is one outcome, with runners where the digits say, after one swing. */
  function after(outcome, runners, outs, { details = {}, seed = 'chart' } = {}) {
    const cardOf = (kind, at, more) => {
      const card = buildPlayerCard({
        name: `${kind} ${at}`,
        kind,
        team: 'T',
        chances: { strikeout: 108 },
        ...more,
      });
      for (const { results } of card.columns.flatMap(({ rows }) => rows)) results[0].outcome = outcome;
      return card;
    };
    const batters = Array.from({ length: 9 }, (_, at) =>
      cardOf('batter', at, { ratings: { error: 0 }, ...details }),
    );
    const [team] = makeTeams([
      ...batters,
      cardOf('pitcher', 0, { ratings: { wildPitch: 0, error: 0 }, ...details }),
    ]);
    const setup = createGameSetup(team, team, { seed });
    const bases = ['1', '2', '3'].map((base, at) =>
      runners.includes(base) ? { line: at + 5, pitcher: 0, earned: true } : null,
    );
    const { state, events } = actInGame(setup, { ...startGame(setup).state, bases, outs }, { type: 'swing' });
    const play = events.find(({ type }) => type === 'play');
    const now = state.bases.map((runner, at) => (runner ? at + 1 : '')).join('');
    return { summary: `${now}|${play.outs} out|${play.score[0]} in`, play, state };
  }

  test.each([
    ['homerun', '13', 0, '|0 out|3 in'],
    ['double_two', '12', 0, '23|0 out|1 in'],
    ['double_three', '1', 1, '2|1 out|1 in'],
    ['single_one', '23', 2, '13|2 out|1 in'],
    ['single_two', '12', 0, '13|0 out|1 in'],
    ['walk', '13', 0, '123|0 out|0 in'],
    ['hbp', '123', 0, '123|0 out|1 in'],
    ['flyout_a', '23', 0, '3|1 out|1 in'],
    ['flyout_cf_b', '23', 1, '2|2 out|1 in'],
    ['flyout_cf_b', '3', 2, '|3 out|0 in'],
    ['flyout_c', '3', 0, '3|1 out|0 in'],
    ['groundout_a', '13', 0, '|2 out|1 in'],
    ['groundout_a', '13', 1, '|3 out|0 in'],
    ['groundout_a', '2', 0, '2|1 out|0 in'],
    ['groundout_b', '12', 1, '13|2 out|0 in'],
    ['groundout_c', '13', 0, '2|1 out|1 in'],
  ])('%s with runners on %s and %i out leaves %s', (outcome, runners, outs, summary) => {
    expect(after(outcome, runners, outs).summary).toBe(summary);
  });

  test('a keep number of 0 makes a popout, and an error rating of 100 an error', () => {
    expect(scoresheetMark(after('homerun', '', 0, { details: { keep: { homeruns: 0 } } }).play)).toMatch(
      /^P\d$/,
    );
    const { summary, play } = after('single_two', '1', 0, {
      details: { ratings: { error: 100, wildPitch: 0 } },
    });
    expect([summary, play.error]).toEqual(['2|0 out|1 in', true]);
  });

  test.each([
    ['', 0, '|1 out|0 in', false],
    ['2', 2, '|3 out|0 in', false],
    ['2', 1, '3|2 out|0 in', true],
  ])('a wild throw with runners on "%s" and %i out leaves %s', (runners, outs, summary, isError) => {
    const details = { ratings: { error: 100, wildPitch: 0 } };
    const plays = Array.from({ length: 6 }, (_, seed) =>
      after('flyout_c', runners, outs, { details, seed: `${seed}` }),
    );
    const caught = plays.filter(({ play }) => play.outs > outs);
    expect(caught.length).toBeGreaterThan(0);
    for (const each of caught)
      expect([each.summary, !!each.play.error, each.state.teams[1].errors]).toEqual([
        summary,
        isError,
        +isError,
      ]);
  });

  test('a single to centre offers the lead runner another base, more safely with two out', () => {
    expect(after('single_center', '12', 2).state.extraBase).toMatchObject({ from: 3, upTo: 15 });
    expect(after('single_center', '3', 0).state.extraBase).toBeNull();
  });
});

describe('a replay', () => {
  const run = (first, count) => replaySeasons(teams, { seed: 'season', first, count });

  test("gives the season's runs, standings and playing time, however its replays are shared out", () => {
    const report = replayReport(teams, [run(0, 1), run(1, 3)]);
    expect(replayReport(teams, [run(0, 4)])).toEqual(report);
    expect(report.league.runs.replayed / report.league.runs.real).toBeCloseTo(1, 1);
    expect(report.wins.correlation).toBeGreaterThan(0.8);
    for (const { games, wins, losses } of report.teams) expect([games, wins + losses]).toEqual([120, 120]);
    for (const { ab, real } of report.batters) expect(Math.abs(ab - real.ab)).toBeLessThan(50);
    for (const { outs, real } of report.pitchers) expect(Math.abs(outs - real.outs)).toBeLessThan(40);
  });

  test('gives uneven teams their own numbers of games, and keeps a closed league to itself', () => {
    const club = (league, games) => ({ league, games, real: { wins: games / 2, losses: games / 2 } });
    const clubs = [
      ...[114, 112, 90, 18, 8].map((games) => club('UA', games)),
      ...[50, 50, 50].map((games) => club('NL', games)),
    ];
    const schedule = makeSchedule(clubs);
    expect(clubs.map((_, at) => schedule.flat().filter((team) => team === at).length)).toEqual(
      clubs.map(({ games }) => games),
    );
    expect(schedule.filter(([away, home]) => clubs[away].league !== clubs[home].league)).toEqual([]);
  });
});

test('a team is found by its id or a part of its name, and by its year where there are several', () => {
  const years = [1927, 2019].map((year) => ({ ...teams[0], id: 'NYA', name: 'New York Yankees', year }));
  expect(findTeam(teams, 'herons').id).toBe('HER');
  expect(['1927 nya', 'Yankees:2019'].map((wanted) => findTeam(years, wanted).year)).toEqual([1927, 2019]);
  expect(() => findTeam(years, 'NYA')).toThrow(/"1927 NYA"/);
});
