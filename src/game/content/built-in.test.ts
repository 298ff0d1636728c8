import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { checkBuiltCard } from '../../dice/card-file.ts';
import { gameFolder, loadGameFolder } from '../../node/game-folder.ts';
import { loadIcons } from '../../node/icons.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import { gameCardList, totalCost } from '../cards.ts';
import { GLOSSARY } from '../glossary.ts';
import { cardWorth, costBudget } from '../power.ts';
import { builtInGame } from './built-in.ts';
import { parseGame } from './load.ts';

const game = builtInGame();
const cards = [...game.cards.values()];
const stages = [...game.stages.values()];
const monsters = [...new Map(stages.map(({ monster }) => [monster.id, monster])).values()];
const colours = game.colours.map(({ id }) => id);
const mean = (values) => values.reduce((total, value) => total + value) / values.length;

describe('the catalogue', () => {
  test('is pinned, because players keep these cards for good', () => {
    const hash = createHash('sha256');
    const line = ({ op, amount, times, per, every, if: condition, reversed, colour }) =>
      [op, amount, times, per, every, condition, reversed, colour].join();
    for (const { number, name, colours, type, cost, keywords, effects, trigger, icon } of cards) {
      const rules = [effects.map(line), trigger?.when, trigger?.effects.map(line)];
      hash.update(JSON.stringify([number, name, colours, type, cost.any, cost.pips, keywords, rules, icon]));
    }
    expect(hash.digest('hex')).toBe('3c5973a5c95999644162aa08cd53062f0a149aa11cfc40b69fe7e991a11ffa6c');
  });

  test('keeps every card when ranges are added, wherever they are listed', () => {
    const files = import.meta.glob('../../../content/game/**/*.yaml', {
      query: '?raw',
      import: 'default',
      eager: true,
    });
    const adding = (...ranges) =>
      parseGame({
        ...files,
        '!more.json': JSON.stringify({
          ranges,
          cards: [{ number: 30_001, name: 'Mine', cost: 1, does: 'block 9' }],
        }),
      });
    const mine = { from: 30_001, to: 30_200, colours: ['cinder'] };
    const once = [...adding(mine).cards.values()];
    expect(JSON.stringify(once.slice(0, 20_000)) === JSON.stringify(cards)).toBe(true);
    expect(new Set(once.map(({ name }) => name)).size).toBe(20_200);
    const twice = [...adding({ from: 20_001, to: 20_300, colours: ['cinder'] }, mine).cards.values()];
    expect(twice.slice(-200)).toEqual(once.slice(-200));
  });

  test('has 20,000 numbers, whose colours follow from them', () => {
    const pairs = colours.flatMap((first, at) => colours.slice(at + 1).map((second) => [first, second]));
    const expected = (at) =>
      at < 10_000 ? [colours[Math.floor(at / 2000)]] : pairs[Math.floor(at / 1000) - 10];
    expect(cards).toHaveLength(20_000);
    expect(
      cards.filter((card, at) => +card.number !== at + 1 || `${card.colours}` !== `${expected(at)}`),
    ).toEqual([]);
    expect(cards.filter((card) => card.cost.pips.some((pip) => !card.colours.includes(pip)))).toEqual([]);
  });

  test('has distinct, readable names and nearly all distinct rules', () => {
    expect(new Set(cards.map(({ name }) => name.toLowerCase())).size).toBe(20_000);
    expect(cards.filter(({ name }) => !/^\p{Lu}[\p{L}’ -]{2,23}$/u.test(name))).toEqual([]);
    expect(new Set(cards.map(({ cost, text }) => totalCost(cost) + text)).size).toBeGreaterThan(19_000);
    expect(cards.filter(({ text }) => text.length > 115 || /undefined|NaN|~/.test(text))).toEqual([]);
  });

  test('grows only modestly with depth, and is shallow again where two colours meet', () => {
    const strength = (from, to) =>
      mean(cards.slice(from, to).map((card) => cardWorth(card) / costBudget(card.cost)));
    for (let start = 0; start < 10_000; start += 2000) {
      const shallow = strength(start + 50, start + 150);
      expect(strength(start + 1600, start + 1750) / shallow).toBeGreaterThan(1.1);
      expect(strength(start + 1600, start + 1750) / shallow).toBeLessThan(1.25);
      expect(strength(start + 1950, start + 2000) / shallow).toBeLessThan(1.05);
    }
  });

  test('has over 200 designed cards, the starter’s and the first packs’ neighbours among them', () => {
    const files = import.meta.glob('../../../content/game/cards/*', {
      query: '?raw',
      import: 'default',
      eager: true,
    });
    const designed = new Set(
      Object.values(files)
        .join()
        .match(/(?<=number: )\d{5}/g),
    );
    const firstPacks = stages.slice(0, 5).map(({ pack }) => game.packs.get(pack).near);
    const near = cards.filter(({ number }) => firstPacks.some((start) => Math.abs(start - number) <= 32));
    expect(near).toHaveLength(325);
    expect(near.filter(({ number }) => !designed.has(number))).toEqual([]);
  });

  test('starts a player with 45 cards', () => {
    const expected = ['00', '02', '04', '06', '08'].flatMap((block) =>
      [2, 2, 1, 1, 1, 1, 1].map((copies, at) => [`${block}00${at + 1}`, copies]),
    );
    expect(game.starter).toEqual(Object.fromEntries(expected));
  });
});

describe('the world', () => {
  test('passes every check from its folder, icons and recipes included', async () => {
    const checked = await loadGameFolder(gameFolder());
    expect([checked.version, checked.warnings]).toEqual([game.version, []]);
    expect(game.version).toBe('30670c9b0dc8d140');
    const icons = await loadIcons();
    expect(GLOSSARY.filter(({ icon }) => !icons.has(icon))).toEqual([]);
  });

  test('has 100 stages, over 40 monsters, and over 20 relics that bosses give', () => {
    expect(stages).toHaveLength(100);
    expect(monsters.length).toBeGreaterThan(40);
    expect(game.relics.size).toBeGreaterThan(20);
    expect(stages.flatMap(({ relics }) => relics).sort()).toEqual([...game.relics.keys()].sort());
    expect(stages.filter(({ monster, relics }) => monster.boss !== relics.length > 0)).toEqual([]);
  });

  test('puts every card within 200 of a stage’s pack', () => {
    const starts = stages.map(({ pack }) => game.packs.get(pack).near);
    expect(cards.filter(({ number }) => !starts.some((start) => Math.abs(start - number) <= 200))).toEqual(
      [],
    );
  });

  test('gives each monster a dice card that rolls the chances wished for', () => {
    for (const { card, moves } of monsters) {
      expect(checkBuiltCard(card)).toEqual([]);
      for (const { id, chances } of moves) {
        const cells = card.columns.flatMap(({ rows }) =>
          rows.flatMap(({ roll, results }) =>
            results
              .filter(({ outcome }) => outcome === id)
              .map(({ from, to }) => (6 - Math.abs(7 - roll)) * (to - from + 1)),
          ),
        );
        expect((mean(cells) * cells.length) / 20).toBeCloseTo(chances);
        expect(Math.abs(chances - card.raw[id])).toBeLessThan(0.1);
      }
    }
  });
});

describe('packs', () => {
  const deal = (list, pack, count) =>
    createCollator(list, { recipe: game.packs.get(pack).recipe, seed: 'shop' }).take(count);

  test('each shop pack holds every colour, and so no card twice', () => {
    const list = gameCardList(game);
    for (const { pack } of game.shop.offers) {
      for (const dealt of deal(list, pack, 300)) {
        expect(dealt.cards.flatMap(({ id }) => game.cards.get(id).colours)).toEqual(colours);
      }
    }
  });

  test.each([
    ['one card', (number) => number === 12_345],
    ['one colour', (number) => number <= 2000],
    ['every 31st card', (number) => number % 31 === 0],
    ['one card on each belt', (number) => number % 2000 === 50 || number % 2000 === 1600],
  ])('still hold five available cards when there is only %s', (_, isAvailable) => {
    const list = gameCardList(game, ({ number }) => isAvailable(+number));
    for (const pack of [stages[0].pack, stages[99].pack, ...game.shop.offers.map((offer) => offer.pack)]) {
      for (const dealt of deal(list, pack, 20)) {
        expect(dealt.cards.map(({ id }) => isAvailable(+id))).toEqual(Array(5).fill(true));
      }
    }
  });
});
