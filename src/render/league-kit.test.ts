import { expect, test } from 'vitest';
import { GAME_CHART } from '../dice/baseball/chart.ts';
import { exampleSeason } from '../dice/testing/league.ts';
import { diceCards } from './dice-cards.ts';
import { leagueKit } from './league-kit.ts';
import { pageTexts, printPdf } from './testing/poppler.ts';

const { cards } = await exampleSeason();

test("a team's kit has its cards, the standard batting card, and a roster with the cards' own ratings", () => {
  const kit = leagueKit(cards, { teams: ['FOX'] });
  expect(kit.cards.map(({ name }) => name)).toEqual([
    ...cards.filter(({ team }) => team === 'FOX').map(({ name }) => name),
    'Pitcher batting',
  ]);
  expect(kit.pages.map(({ title }) => title)).toEqual([
    'Copper Hill Foxes',
    'Reading the cards',
    'Playing the game',
    'Scoresheet',
  ]);
  const [lineup, batters, pitchers] = kit.pages[0].tables;
  expect([lineup, batters, pitchers].map(({ rows }) => rows.length)).toEqual([9, 14, 10]);
  for (const row of batters.rows) {
    const { ratings, positions } = cards.find(({ name }) => name === row[0]);
    expect(row.slice(4, 7)).toEqual([ratings.running, ratings.stealing, ratings.bunting].map(String));
    expect(row.at(-1)).toContain(positions[0].position);
  }
});

test("a card shows its keep numbers, its ratings and the fan's line", () => {
  const card = cards.find(({ keep, position }) => keep?.homeruns > 1 && position === 'SS');
  const [{ notes, footer }] = diceCards([card])[0].sides;
  expect(notes.join('\n')).toMatch(
    new RegExp(`Keep: .*HR 1–${card.keep.homeruns}.*\nRuns: .*\nFields: SS \\d e\\d`),
  );
  expect(footer[0]).toMatch(/^\d+ AB · \.\d{3} AVG · \d+ HR · \d+ RBI$/);
  expect(diceCards([cards.at(-1)])[0].sides[0].footer[0]).toMatch(/^\d+–\d+ · \d\.\d\d ERA · \d+\.[012] IP/);
});

test('the pages hold every line of the charts, and a long roster runs on', {
  tags: ['poppler-utils'],
}, async () => {
  const { pages } = leagueKit(
    cards.map((card) => ({ ...card, stints: undefined, team: 'All', teamName: 'All' })),
  );
  const texts = pageTexts(await printPdf([], { pages }));
  expect(texts[1]).toContain('All, continued');
  for (const { name } of cards) expect(texts.join(' ')).toContain(name);
  for (const { effect } of GAME_CHART.flatMap(({ entries }) => entries))
    expect(texts.at(-2)).toContain(effect);
});

test('cards without teams are refused', () => {
  expect(() => leagueKit([{ ...cards[0], team: undefined, stints: undefined }])).toThrow(/name their teams/);
});
