import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { packagePath } from '../../node/paths.ts';
import { tinyContent } from '../testing/arena.ts';
import { parseGame } from './load.ts';
import { fileSchema } from './schema.ts';

const small = Object.fromEntries(
  ['cards.yaml', 'game.yaml', 'world.yaml'].map((file) => [
    file,
    readFileSync(packagePath('content/small-game', file), 'utf8'),
  ]),
);

function edited(...edits) {
  const files = { ...small };
  for (const [file, from, to] of edits) {
    expect(files[file]).toContain(from);
    files[file] = files[file].replace(from, to);
  }
  return files;
}

function faultsOf(files, options) {
  try {
    parseGame(files, options);
  } catch (error) {
    return error.problems;
  }
  return [];
}

const lineWith = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

const FAULTS = [
  ['cards.yaml', 'does: damage 6,', 'does: damge 6,', /no effect "damge".*"damage"/],
  ['cards.yaml', 'damage 4; burn 4', 'damage 4 burn 4', /"burn" has no place/],
  ['cards.yaml', 'burn 3 if high', 'burn 3 if hihg', /no condition "hihg".*"high"/],
  ['cards.yaml', 'does: block 5 ', 'does: block -5 ', /whole number from 1/],
  ['cards.yaml', 'Splash, cost: W', 'Splash, cost: F', /not a cost for a Water card/],
  ['cards.yaml', 'name: Eddy, cost', 'name: Eddy, cots', /cots|cost/],
  ['cards.yaml', 'opener; when round', 'opener; when battle', /no card is in play/],
  ['cards.yaml', 'does: when round -> block 2', 'does: block 2', /need a trigger/],
  [
    'cards.yaml',
    'leads: { damage 1: 4, block 1: 4',
    'leads: { heal 1: 4, block 1: 4',
    /no motif has nouns for "heal"/,
  ],
  ['game.yaml', '  hp: 30', '  hp: lots', /hp/],
  ['game.yaml', 'pack: lucky-dip', 'pack: lucky-dipp', /"lucky-dip"/],
  ['game.yaml', 'unavailable:', 'unavailible:', /no section.*"unavailable"/],
  ['world.yaml', 'contract: shy', 'contract: sly', /not one of the contracts.*"shy"/],
  ['world.yaml', 'does: block 8', 'does: draw 8', /not monsters/],
  ['world.yaml', 'relics: warm-stone', 'relics: cold-stone', /not one of the relics/],
];

describe('faults', () => {
  test.each([
    ...FAULTS,
    ['cards.yaml', 'number: 00005', 'number: 00004, flavour: Again', /00004 is already at cards.yaml:\d+/],
    ['cards.yaml', 'number: 00005', 'number: 00900', /in no range/],
    ['cards.yaml', 'icon: campfire', 'image: ../secret.png', /outside the game's folder/],
    ['cards.yaml', 'icon: campfire', 'image: art/fire.svg', /not a picture/],
    ['cards.yaml', 'name: Warm Stone,', 'name: Warm Stone, id: __proto__,', /lower-case letters/],
    ['game.yaml', '{ from: 00201, to: 00250', '{ from: 00190, to: 00250', /overlaps 00101–00200/],
    [
      'game.yaml',
      'from: 00001, to: 00004, copies: 4',
      'from: 00001, to: 00004, copies: 1',
      /starter deck.*has 20/,
    ],
    ['game.yaml', 'version: 1\ntitle', 'version: 2\ntitle', /must be 1/],
    ['world.yaml', 'after: the-reeds', 'after: the-island', /no run of wins/],
    ['world.yaml', 'monster: old-heron', 'monster: heron', /not one of the monsters/],
    ['world.yaml', 'starts: hide 1', 'starts: damage 1', /only helpful statuses/],
  ])('%s: "%s" as "%s" is named at its line', (file, from, to, expected) => {
    const files = edited([file, from, to]);
    const [fault] = faultsOf(files);
    expect([fault.file, fault.line]).toEqual([file, lineWith(small[file], from)]);
    expect(`${fault.message} ${fault.cure}`).toMatch(expected);
  });

  test('are all named at once, and none causes others', () => {
    const places = faultsOf(edited(...FAULTS)).map(({ file, line }) => `${file}:${line}`);
    expect(new Set(places)).toEqual(
      new Set(FAULTS.map(([file, from]) => `${file}:${lineWith(small[file], from)}`)),
    );
  });

  test('a file that can’t be read is the only fault reported', () => {
    expect(faultsOf({ ...small, 'game.yaml': 'title: [' })).toMatchObject([{ file: 'game.yaml' }]);
  });

  test('missing sections, icons and pictures are named', () => {
    expect(faultsOf({ 'game.yaml': 'version: 1\ntitle: Bare' }).map(({ code }) => code)).toEqual(
      Array(6).fill('missing'),
    );
    const files = edited(['cards.yaml', 'icon: campfire', 'image: art/fire.png']);
    expect(faultsOf(files, { images: new Set(['art/fires.png']) })).toMatchObject([
      { cure: 'Did you mean "art/fires.png"?' },
    ]);
    expect(parseGame(files, { images: new Set(['art/fire.png']) }).images).toEqual(['art/fire.png']);
    expect(faultsOf(small, { icons: new Set(['frogs']) })).toContainEqual(
      expect.objectContaining({ cure: 'Did you mean "frogs"?' }),
    );
  });

  test('a recipe that the cards can’t fill is refused', () => {
    const [fault] = faultsOf(edited(['game.yaml', 'from: 101, to: 200', 'from: 901, to: 902']));
    expect(fault).toMatchObject({ file: 'game.yaml', line: expect.any(Number) });
  });
});

describe('a game', () => {
  test('has a version that follows what the files say, not how they are saved', () => {
    const { version } = parseGame(small);
    const saved = Object.entries(small).map(([file, text]) => [
      file,
      Buffer.from(`\ufeff# Mine\n${text}`.replaceAll('\n', '\r\n'), 'utf16le'),
    ]);
    expect(parseGame(Object.fromEntries(saved)).version).toBe(version);
    expect(parseGame(edited(['world.yaml', 'hp: 70', 'hp: 71'])).version).not.toBe(version);
  });

  test('keeps its other cards when one is designed', () => {
    const before = parseGame(small).cards;
    const after = parseGame({
      ...small,
      'more.yaml': 'cards: [{ number: 50, name: Mine, cost: 1, does: heal 3 }]',
    }).cards;
    expect(
      [...after.values()].filter((card) => JSON.stringify(card) !== JSON.stringify(before.get(card.number))),
    ).toMatchObject([{ number: '00050', type: 'guard', text: 'Heal 3.' }]);
  });

  test('scales a monster by its stage, orders stages by depth and marks unavailable cards', () => {
    const game = parseGame(small);
    expect(
      [...game.stages.values()].map(({ depth, monster }) => [depth, monster.hp, monster.moves[0].text]),
    ).toEqual([
      [0, 70, 'Deal 5 damage.'],
      [1, 100, 'Deal 8 damage.'],
      [2, 110, 'Deal 9 damage.'],
    ]);
    expect([...game.cards.values()].filter(({ available }) => !available)).toHaveLength(10);
  });

  test('takes names in any script, and a name in place of an id', () => {
    const files = edited(
      ['world.yaml', 'name: The Pond', 'name: 池'],
      ['world.yaml', 'name: Old Heron', 'name: Старая цапля'],
      ['world.yaml', 'monster: old-heron', 'monster: старая цапля'],
      ['world.yaml', 'after: the-reeds', 'after: The Reeds'],
    );
    expect(parseGame(files).stages.get('the-island')).toMatchObject({
      requires: ['the-reeds'],
      monster: { name: 'Старая цапля', id: expect.stringMatching(/^[a-z0-9-]+$/) },
    });
  });

  test('warns of cards that no pack reaches, and of shared names', () => {
    const content = tinyContent({ cards: [{ name: 'Blank', does: 'block 1' }] });
    content.stages[0].pack = 250;
    expect(
      parseGame({ 'a.json': JSON.stringify(content) })
        .warnings.map(({ code }) => code)
        .sort(),
    ).toEqual(['out-of-reach', 'same-name']);
  });

  test('lays equal odds out differently under different contracts', () => {
    const [shy, bold] = ['shy', 'bold'].map(
      (contract) =>
        parseGame(edited(['world.yaml', 'contract: shy', `contract: ${contract}`])).stages.get('the-bank')
          .monster.card,
    );
    const onSeven = (card) => card.columns.map(({ rows }) => rows[5].results[0].text);
    expect(bold.fitted).toEqual(shy.fitted);
    expect(onSeven(bold)).toEqual(Array(3).fill('Belly Flop'));
    expect(onSeven(shy)).not.toContain('Belly Flop');
    expect([shy.columns[0].rows[8], shy.columns[2].rows[2]].map(({ results }) => results[0].text)).toEqual([
      'Belly Flop',
      'Belly Flop',
    ]);
  });
});

test.each([
  ['Pierce; DAMAGE 4×2', 'Pierce. Deal 4 damage twice.'],
  [
    'damage 4; damage 2 if odd; draw 1 if odd',
    'Deal 4 damage. On an odd roll: deal 2 more damage and draw 1 card.',
  ],
  ['block 1 per 3 discard; bleed 2 on self', 'Gain 1 Block per 3 discarded cards. Suffer 2 Bleed.'],
  ['energy 2 blue; nudge 2;', 'Gain 2 Blue. Gain 2 Nudges.'],
  [
    'shatter; when bend -> damage 3; heal 1 if deep',
    'Break its Block. After you Bend the roll, deal 3 damage; if Deep: heal 1.',
  ],
])('"%s" reads "%s"', (does, text) => {
  expect(
    parseGame({ 'a.json': JSON.stringify(tinyContent({ cards: [does] })) }).cards.get('00001').text,
  ).toBe(text);
});

test('the schema for editors is up to date', async () => {
  const schema = z.toJSONSchema(fileSchema, { io: 'input' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../schemas/game.schema.json',
  );
});

test('a game of one’s own is told how to keep its generated cards, and then keeps them', () => {
  const files = Object.fromEntries(
    ['game', 'cards', 'world'].map((name) => [
      `${name}.yaml`,
      readFileSync(packagePath(`content/small-game/${name}.yaml`), 'utf8'),
    ]),
  );
  files['game.yaml'] = files['game.yaml'].replace('to: 00250, colours', 'to: 00260, colours');
  const before = parseGame(files);
  const [line] = /firstRanges: \[.*\]/.exec(before.warnings[0].cure);
  const after = parseGame({
    ...files,
    'more.yaml': `${line}\nranges: [{ from: 261, to: 300, colours: [fire] }]`,
  });
  expect([after.cards.size, after.warnings]).toEqual([300, []]);
  expect([...after.cards.values()].slice(0, 260)).toEqual([...before.cards.values()]);
  expect(() => parseGame({ ...files, 'more.yaml': 'firstRanges: [2]' })).toThrow('no range starts at 00002');
});
