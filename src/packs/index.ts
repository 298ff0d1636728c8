/**
 * A card list and a recipe in, boosters and their odds out. It runs in Node and in a browser.
 *
 *     const collator = createCollator(await parseCardList(textOrBytes), { seed: 'friday' });
 *     collator.next().cards;
 *     packOdds(collator.plan).cards;
 */
export { CardmillError, type Problem } from '../core/errors.ts';
export type { AuditReport } from './audit/audit.ts';
export { type AuditOptions, auditPackFile, auditPlan, type PackFileOptions } from './audit/audit.ts';
export type { Card, CardList, ListSummary, Printing } from './card.ts';
export { picturesOf } from './card.ts';
export { type Collator, type CollatorOptions, type CollatorState, createCollator } from './deal/collator.ts';
export { type ListOptions, parseCardList } from './lists/parse.ts';
export { packsToComplete } from './odds/completion.ts';
export type { CardOdds, Completion, Odds, RarityOdds, Rate, VariantOdds } from './odds/odds.ts';
export { type OddsOptions, packOdds } from './odds/odds.ts';
export { pullRatesPage } from './odds/report.ts';
export type { DealtCard, Pack } from './pack.ts';
export { type Assignment, assignmentOf, makeAssignment, parseAssignment } from './plan/assignment.ts';
export { type PlanOptions, planPacks } from './plan/plan.ts';
export type { Plan } from './plan/types.ts';
export { builtInRecipeNames, builtInRecipeText, parseRecipe, type RecipeOptions } from './recipe/parse.ts';
export type { Recipe, RecipeInput } from './recipe/schema.ts';
