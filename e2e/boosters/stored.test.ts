import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createCollator, parseCardList, parseRecipe, planPacks } from '../../dist/packs.js';

const text = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const brief = (packs) => packs.map(({ cards }) => cards.map(({ id, variant }) => `${id} ${variant}`).join());

test('a recipe with bags, twins and spaced upgrades deals, and resumes, as it always did', async () => {
  const { seed, packs, state, afterState } = JSON.parse(text('fixtures/packs.json'));
  const list = await parseCardList(text('../compatibility/fixtures/v1/cards.csv'));
  const plan = planPacks(list, { recipe: await parseRecipe(text('fixtures/recipe.yaml')) });
  expect(brief(createCollator(plan, { seed }).take(packs.length))).toEqual(packs);
  expect(brief(createCollator(plan, { state }).take(afterState.length))).toEqual(afterState);
});
