/** Every place in a sound file, in turn, gets each value that doesn't belong there. A reader may only refuse it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseOldValues } from '../../src/dice/baseball/record-file.ts';
import * as dice from '../../src/dice/index.ts';
import * as game from '../../src/game/index.ts';
import * as packs from '../../src/packs/index.ts';
import { root } from '../support/cli.ts';

/** JavaScript can make neither text nor a number of it, so it finds each unchecked `String(…)` and `<`. */
const UNPRINTABLE = { toString: 1, valueOf: 1 };
const WRONG = [UNPRINTABLE, [UNPRINTABLE], null, true];

const text = (path) => readFileSync(join(root, path), 'utf8');
const data = (path) => parse(text(path));
const fixture = (name) => data(`e2e/compatibility/fixtures/v1/${name}`);

/** Of a list's items, the first stands for the rest. */
function* spoilt(value, path = '') {
  for (const wrong of WRONG) yield [`${path} = ${JSON.stringify(wrong)}`, wrong];
  if (typeof value !== 'object' || value === null) return;
  for (const key of Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value)) {
    for (const [place, part] of spoilt(value[key], `${path}.${key}`)) {
      yield [place, Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part })];
    }
  }
}

const list = await packs.parseCardList(text('e2e/compatibility/fixtures/v1/cards.csv'));
const recipe = await packs.parseRecipe(text('e2e/compatibility/fixtures/v1/recipe.yaml'));
const plan = packs.planPacks(list, { recipe });
const deal = (...args) => packs.createCollator(packs.planPacks(...args), { seed: 1 }).next();
const dealList = async (json) => deal(await packs.parseCardList(json));

const card = { id: 'a', name: 'A', subtitle: 'B', number: 1, set: 'X', rarity: 'Common', type: 'Unit' };
const mtgCard = {
  uuid: 'u',
  name: 'A',
  number: '1',
  rarity: 'common',
  colors: ['W'],
  types: ['Land'],
  type: 'Land',
  manaCost: '{W}',
  manaValue: 1,
  text: 'T',
  setCode: 'X',
  finishes: ['foil'],
  identifiers: { scryfallId: 'x' },
};
const booster = {
  boosters: [{ contents: { a: 1 }, weight: 1 }],
  sheets: { a: { cards: { u: 1 }, foil: false, fixed: false, balanceColors: false } },
};
const record = {
  ...JSON.parse(text('examples/dice/chances.jsonl').split('\n')[0]),
  id: 'a',
  side: 'L',
  hand: 'L',
  year: 2019,
  power: 3,
};
const smallGame = Object.assign(
  {},
  ...['cards', 'game', 'world'].map((name) => data(`content/small-game/${name}.yaml`)),
);
const season = text('examples/dice/season.csv')
  .split('\n', 2)
  .map((line) => line.split(','));

const READERS = {
  'a card list': [
    { data: [{ ...card, aspects: ['Red'], variant: 'Foil', copies: 1, note: 'N' }] },
    packs.parseCardList,
  ],
  'an MTGJSON set': [
    { data: { code: 'X', name: 'X', cards: [mtgCard], booster: { play: booster } } },
    dealList,
  ],
  'Draftmancer’s cards': [
    [
      {
        name: 'A',
        mana_cost: '{R}',
        type: 'Land',
        subtypes: ['B'],
        colors: ['R'],
        rarity: 'rare',
        set: 'X',
        collector_number: '1',
        image_uris: { en: 'a' },
        oracle_text: 'T',
      },
    ],
    (json) => dealList(`[CustomCards]\n${json}\n[Main(1)]\nA`),
  ],
  'Draftmancer’s settings': [
    {
      name: 'A',
      withReplacement: true,
      colorBalance: false,
      layouts: {
        one: { weight: 1, slots: [{ name: 'S', count: 1, sheets: [{ name: 'Main', weight: 1 }] }] },
      },
      predeterminedLayouts: ['one'],
    },
    (json) => dealList(`[Settings]\n${json}\n[Main]\nA`),
  ],
  'a recipe': [fixture('recipe.yaml'), async (json) => deal(list, { recipe: await packs.parseRecipe(json) })],
  'an assignment': [
    fixture('assignment.yaml'),
    (json) => deal(list, { recipe, assignment: packs.parseAssignment(json) }),
  ],
  'a collator’s state': [
    packs.createCollator(plan, { seed: 1 }).save(),
    (json) => packs.createCollator(plan, { state: JSON.parse(json) }).next(),
  ],
  'a pack to audit': [deal(list, { recipe }), (json) => packs.auditPackFile(plan, json)],
  chances: [
    record,
    async (json) => (await dice.parsePlayerRecords(json)).map((each) => dice.buildPlayerCard(each)),
  ],
  'old values': [record, parseOldValues],
  'a season': [
    [Object.fromEntries(season[0].map((name, at) => [name, season[1][at]]))],
    (content) => dice.readSeason([{ name: 'season.json', content }]),
  ],
  'a contract': [
    fixture('contract.yaml'),
    (json) =>
      dice.buildPlayerCard(record, { contract: dice.parseContract(json, { vocabulary: dice.baseball }) }),
  ],
  'a built card': [fixture('card.json'), dice.parseBuiltCards],
  'a game': [smallGame, (json) => game.parseGame({ 'game.json': json })],
  'a replay': [data('src/game/battle/fixtures/replay-1.json'), game.parseReplay],
};

test.each(Object.keys(READERS))('%s with a value of the wrong type is read or refused', async (name) => {
  const [sound, read] = READERS[name];
  await read(JSON.stringify(sound));
  const crashes = [];
  for (const [place, value] of spoilt(sound)) {
    try {
      await read(JSON.stringify(value));
    } catch (error) {
      if (!(error instanceof packs.CardmillError))
        crashes.push(`${place}: ${error.message} ${error.stack.match(/src\/[^)\n]*/)}`);
    }
  }
  expect(crashes).toEqual([]);
});
