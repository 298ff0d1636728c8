import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '../node/testing/real-data.ts';
import { parseCardList } from '../packs/index.ts';
import { botPick, checkDeck, parseRatings, Random, setupDraft, simulateDraft, viewDraft } from './index.ts';
import { formatOf } from './setup.ts';
import { cardFigures } from './simulate.ts';
import { begin, cube, emberList, ids, magicCube } from './testing/drafts.ts';

/** The decks of ten drafts, with their cards looked up. */
function decksOf(list, options = {}) {
  const { setup } = setupDraft(list, options);
  const cardOf = new Map(list.cards.map((card) => [card.id, card]));
  return Array.from({ length: 10 }, (_, run) => simulateDraft(setup, 'bots', run + 1).decks)
    .flat()
    .map(({ leader, base, cards }) => ({
      givers: [cardOf.get(leader), cardOf.get(base)],
      cards: cards.map((id) => cardOf.get(id)),
    }));
}

const shareOf = (items, test) => items.filter(test).length / items.length;

function shareOnAspect(decks) {
  const count = (cards, aspect) =>
    cards.flatMap((card) => card.pips ?? card.aspects).filter((pip) => pip === aspect).length;
  const fits = decks.flatMap(({ givers, cards }) =>
    cards.map((card) => card.aspects.every((aspect) => count([card], aspect) <= count(givers, aspect))),
  );
  return shareOf(fits, Boolean);
}

const PAIRS = 'WU WB WR WG UB UR UG BR BG RG'.split(' ');
const hasTwoColours = ({ cards }) =>
  PAIRS.some(
    (pair) => cards.filter(({ aspects }) => aspects.every((colour) => pair.includes(colour))).length >= 22,
  );

describe('bots', () => {
  it('end with decks that are on aspect', () => {
    expect(shareOnAspect(decksOf(emberList))).toBeGreaterThan(0.95);
  });

  it('settle into two colours and mind their curve', () => {
    const decks = decksOf(magicCube, { recipe: 'cube' });
    expect(shareOf(decks, hasTwoColours)).toBeGreaterThan(0.9);
    const dear = decks.map(({ cards }) => cards.filter(({ extra }) => extra.cost > 4).length);
    // Three in seven of the cube's cards are dear, which would be ten in a deck.
    expect(shareOf(dear, (count) => count <= 8)).toBeGreaterThan(0.9);
  });

  it.each(['booster', 'sealed', 'grid', 'winston'])('build legal decks in a %s draft', (mode) => {
    for (const list of [emberList, magicCube, cube(360)]) {
      const { setup } = begin(list, { mode, seats: 2 });
      for (let run = 1; run <= 5; run++) {
        const { state, decks } = simulateDraft(setup, 'legal', run);
        expect(decks.flatMap((deck, at) => checkDeck(formatOf(setup), deck, state.seats[at].pool))).toEqual(
          [],
        );
      }
    }
  });

  it("take the best card by the list's column, or by a table in its place", () => {
    const list = cube(360, (at) => ({ aspects: ['WUBRG'[at % 5]], extra: { rating: String(at / 100) } }));
    const reversed = Object.fromEntries(list.cards.map(({ id }, at) => [id, -at]));
    for (const [ratings, end] of [
      [undefined, -1],
      [reversed, 0],
    ]) {
      const { setup, state } = begin(list, { ratings });
      for (const { saw, took } of simulateDraft(setup, 'test').state.seats.map(({ picks }) => picks[0])) {
        expect(took[0].id).toBe(ids(saw).sort().at(end));
      }
      expect(botPick(formatOf(setup), viewDraft(state, 1), Random.fromSeed(1), [7, 999])).toEqual({
        cards: [7],
      });
    }
  });

  it("report each card's average pick and how often it is played", () => {
    const { setup } = begin(
      cube(90, (at) => ({ extra: { rating: String(at) } })),
      { seats: 2 },
    );
    const figures = cardFigures(
      setup,
      [1, 2, 3].map((run) => simulateDraft(setup, 'figures', run)),
    );
    const of = (id) => figures.find(({ card }) => card.id === id);
    expect(of('c089')).toMatchObject({ taken: 3, averagePick: 1, played: 3 });
    expect(of('c000')).toMatchObject({ taken: 3, averagePick: 15, played: 0 });
  });
});

describe.skipIf(!hasRealData)('bots on real sets', () => {
  const read = (file) => parseCardList(readFileSync(realData(file)));

  it.each(['SOR', 'SHD', 'JTL', 'LOF', 'SEC', 'LAW'])('are on aspect in %s', async (set) => {
    expect(shareOnAspect(decksOf(await read(`swu/${set}.csv`)))).toBeGreaterThanOrEqual(0.95);
  });

  it.each(['KTK', 'THB'])('have 22 spells in two colours in %s', async (set) => {
    expect(shareOf(decksOf(await read(`mtg/${set}.json`)), hasTwoColours)).toBeGreaterThanOrEqual(0.9);
  });
});

describe('a table of ratings', () => {
  const { cards } = cube(4, (at) => ({
    number: String(at + 1),
    set: 'AAA',
    ...(at === 3 && { name: 'Card c0' }),
  }));

  it.each([
    ['name,rating\nCard c0,4.5\ncard C1,2\n', { c000: 4.5, c003: 4.5, c001: 2 }],
    ['My ratings\n\nId;Rating\nc001;3,5\nc002;\n', { c001: 3.5 }],
    ['Name,GIH WR\nCard c1,58.5%\n', { c001: 58.5 }],
    ['Set,Number,Grade\nAAA,2,A-\nAAA,3,F\nBBB,1,A\n', { c001: 10, c002: 0 }],
    ['name,number,rating\nCard c0,1,1\nCard c0,4,2\nSomething else,2,5\n', { c000: 1, c003: 2 }],
  ])('reads %j', async (text, ratings) => {
    expect((await parseRatings(text, cards)).ratings).toEqual(ratings);
  });

  it('finds a name however its accents and apostrophes are stored', async () => {
    const accented = [{ ...cards[0], name: "Ren\u00e9's Newt" }];
    expect((await parseRatings('name,rating\nRene\u0301’s Newt,2\n', accented)).ratings).toEqual({ c000: 2 });
  });

  it('names the rows that fit no card, and refuses what is no rating', async () => {
    const { warnings } = await parseRatings('name,rating\nCard c1,1\nNobody,2\n', cards);
    expect(warnings).toMatchObject([{ code: 'unknown-card', line: 3 }, { code: 'unrated-cards' }]);
    await expect(parseRatings('name,rating\nCard c1,good\n', cards, { file: 'r.csv' })).rejects.toThrow(
      /^r\.csv:2: "good"/,
    );
    await expect(parseRatings('name,colour\nCard c1,red\n', cards)).rejects.toMatchObject({
      code: 'missing-column',
    });
  });
});
