import { expect, test } from 'vitest';
import { assignmentOf, makeAssignment, parseAssignment, planPacks } from '../index.ts';
import { cardsOf, deal, emberList } from '../testing/lists.ts';

const list = await emberList();
const plan = planPacks(list, { recipe: 'swu-block-0' });
const lines = makeAssignment(assignmentOf(plan), plan).trimEnd().split('\n');
const replan = (edited) =>
  planPacks(list, { assignment: parseAssignment(edited.join('\n'), { file: 'belts.yaml' }) });
const first = lines.findIndex((line) => line.includes('- EMB_'));
const firstId = /EMB_\d+/.exec(lines[first])[0];

test('cards go by their first colour, and only those with none move', () => {
  const coloursOn = (belt) => new Set(plan.shared[belt].cards.map((card) => plan.cards[card].aspects[0]));
  expect(plan.shared.map(({ cards }) => cards.length)).toEqual([60, 30]);
  expect(coloursOn(0)).toEqual(new Set(['Vigilance', 'Command', 'Aggression', undefined]));
  expect(coloursOn(1)).toEqual(new Set(['Cunning', 'Villainy', 'Heroism']));
});

test('the written file gives the same packs, also with bare numbers and names', () => {
  expect(deal(replan(lines), 30)).toEqual(deal(plan, 30));
  expect(deal(replan(lines.map((line) => line.replace(/- EMB_0*/, '- '))), 30)).toEqual(deal(plan, 30));
});

test('a moved card is dealt from its new belt', () => {
  const moved = replan([...lines.toSpliced(first, 1), lines[first]]);
  const sources = cardsOf(deal(moved, 60)).filter((card) => card.id === firstId && card.slot === 'common');
  expect(new Set(sources.map((card) => card.source))).toEqual(new Set(['common-b']));
});

test('a missing, doubled, unknown or misnamed card is named', () => {
  const last = `belts.yaml:${lines.length + 1}`;
  expect(() => replan(lines.toSpliced(first, 1))).toThrow(new RegExp(`${firstId} .* is on no belt`));
  expect(() => replan([...lines, lines[first]])).toThrow(
    new RegExp(`${last}: ${firstId} .* is already on common-a`),
  );
  expect(() => replan([...lines, '    - EMB_999 Nobody'])).toThrow(
    `${last}: the list has no one card "EMB_999 Nobody"`,
  );
  expect(() => replan(lines.with(first, `    - ${firstId} Somebody Else`))).toThrow(
    `doesn't fit the list, which has ${firstId}`,
  );
  expect(() => replan([...lines, '    - EMB_001'])).toThrow("isn't among the cards for these belts");
});

test('an edit that breaks coverage is refused with the count', () => {
  const blue = lines.filter((line) => line.includes('# Vigilance')).slice(0, 10);
  const edited = [...lines.filter((line) => !blue.includes(line)), ...blue];
  expect(() => replan(edited)).toThrow(
    /^belts\.yaml:\d+: belt common-a needs 9 Vigilance cards to cover every 6 of its 50, and has 8/,
  );
});
