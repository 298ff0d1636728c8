/** The draft jobs that take a stranger's input: reading what a host has uploaded, and dealing from it. */

import ember from '../../../content/sets/ember.csv?raw';
import sampleSeason from '../../../examples/dice/season.csv?raw';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { seasonCardList } from '../../dice/baseball/card-list.ts';
import { readSeason } from '../../dice/baseball/season/season.ts';
import { hashText } from '../../draft/log.ts';
import { parseRatings } from '../../draft/ratings.ts';
import { type DraftOptions, dealDraft, setupDraft } from '../../draft/setup.ts';
import type { CardList } from '../../packs/card.ts';
import { parseCardList } from '../../packs/lists/parse.ts';
import { summaryLines } from '../../packs/lists/summary.ts';
import { parseAssignment } from '../../packs/plan/assignment.ts';
import type { PlanOptions } from '../../packs/plan/plan.ts';
import { parseRecipe } from '../../packs/recipe/parse.ts';
import { MAX_TITLE_LENGTH, type NewDraft, newDraftSchema, type Upload } from '../../protocol/draft.ts';
import { checkDocument, documentOf } from '../../tables/document.ts';

/** What is kept of the lists, as JSON. A whole Magic set with its rules text is about a tenth of this. */
const MAX_SETUP_BYTES = 6 * 2 ** 20;
const MAX_WARNINGS = 50;

/** An error would lose its class between threads. */
export type Outcome = { result: unknown } | { problems: readonly Problem[] };

const fileOf = (upload: Upload, usualName: string) => ({
  file: upload.name ?? usualName,
  content: 'text' in upload ? Buffer.from(upload.text) : Buffer.from(upload.base64, 'base64'),
});

function readRequest(body: Uint8Array) {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new CardmillError({ code: 'bad-request', message: 'the body is not JSON' });
  }
  return checkDocument(documentOf(value), newDraftSchema);
}

/** Without files, the made-up season. */
async function listOfSeason(uploads: Upload[] | undefined): Promise<CardList> {
  const files = (uploads ?? [{ text: sampleSeason }]).map((upload) => ({
    name: upload.name,
    content: fileOf(upload, '').content,
  }));
  const { records, warnings } = await readSeason(files);
  const list = await parseCardList(`${seasonCardList(records).join('\n')}\n`);
  return { ...list, warnings: uploads ? [...warnings, ...list.warnings] : [] };
}

async function readRecipe(recipe: NewDraft['recipe']): Promise<PlanOptions> {
  if (typeof recipe !== 'object') return { recipe };
  const { file, content } = fileOf(recipe, 'recipe');
  return { recipe: await parseRecipe(content, { file }) };
}

/** After the list's file, or else its set. */
function titleOf({ sample, season, mode }: NewDraft, { file, set }: CardList): string {
  const stem = file?.replace(/^.*[/\\]|\.\w+$/g, '');
  const name = sample === 'ember' ? 'Ember' : sample || season ? 'Baseball' : stem || set || 'Card';
  return `${name.replace(/[\p{Cc}\p{Cs}]/gu, ' ').slice(0, MAX_TITLE_LENGTH - 10)} ${mode === 'sealed' ? 'sealed' : 'draft'}`;
}

/** A host who drops a list that names no recipe gets boosters by rarity if it can fill them, and else a cube. */
function setupWithAnyRecipe(list: CardList, options: DraftOptions): ReturnType<typeof setupDraft> {
  const standIn = (recipe: string) => {
    const { setup, warnings } = setupDraft(list, { ...options, recipe });
    const message = `the list doesn't say what its packs hold, so the recipe "${recipe}" is used`;
    return { setup, warnings: [{ code: 'recipe-chosen', file: list.file, message }, ...warnings] };
  };
  try {
    return setupDraft(list, options);
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'no-recipe') || options.recipe !== undefined)
      throw error;
    const has = (rarity: string) => list.cards.some((card) => card.rarity === rarity);
    return standIn(['Common', 'Uncommon', 'Rare'].every(has) ? 'classic' : 'cube');
  }
}

async function plan(body: Uint8Array) {
  const request = readRequest(body);
  const {
    sample,
    season,
    fileName,
    set,
    sheet,
    booster,
    near,
    mode,
    seats,
    rules,
    packs,
    take,
    burn,
    deckSize,
  } = request;
  const cards = request.cards?.map((upload) => fileOf(upload, 'card details'));
  const readList = ({ file, content }: { file: string | undefined; content: Uint8Array }, options = {}) =>
    parseCardList(content, { file, cards, ...options });
  const given = typeof request.list === 'object' ? request.list : { text: request.list ?? ember };
  const list =
    season || sample === 'baseball'
      ? await listOfSeason(season)
      : await readList({ ...fileOf(given, ''), file: given.name ?? fileName }, { set, sheet, booster });

  const rounds: NonNullable<DraftOptions['rounds']>[number][] = [];
  for (const round of request.rounds ?? []) {
    const own: CardList | undefined =
      round?.list && (await readList(fileOf(round.list, `the list of round ${rounds.length + 1}`)));
    rounds.push(own || round?.recipe ? { list: own, ...(await readRecipe(round?.recipe)) } : undefined);
  }
  const table = request.ratings && fileOf(request.ratings, 'ratings');
  const allCards = [list, ...rounds.flatMap((round) => round?.list ?? [])].flatMap((each) => each.cards);
  const rated = table && (await parseRatings(table.content, allCards, table));
  const belts = request.assignment && fileOf(request.assignment, 'assignment');
  const { setup, warnings } = setupWithAnyRecipe(list, {
    ...{ near, mode, seats, rules, packs, take, burn, deckSize, rounds },
    ...(await readRecipe(request.recipe)),
    assignment: belts && parseAssignment(belts.content, belts),
    ratings: rated?.ratings,
  });

  const json = JSON.stringify(setup);
  if (json.length > MAX_SETUP_BYTES) {
    const message = `the cards and their details come to more than ${MAX_SETUP_BYTES / 2 ** 20} MB`;
    throw new CardmillError({
      code: 'too-large',
      file: list.file,
      message,
      cure: 'Leave out cards or columns',
    });
  }
  return {
    setup: json,
    setupHash: hashText(json),
    mode: setup.mode,
    title: request.title ?? titleOf(request, list),
    timer: request.timer,
    summary: list.summary && request.list !== undefined ? summaryLines(list.summary) : [],
    warnings: [...warnings, ...(rated?.warnings ?? [])].slice(0, MAX_WARNINGS),
  };
}

const JOBS = {
  plan,
  deal: ({ setup, seed }: { setup: string; seed: string }) => dealDraft(JSON.parse(setup), seed),
};

export type DraftJobs = typeof JOBS;

export default async function run({
  name,
  input,
}: {
  name: keyof DraftJobs;
  input: never;
}): Promise<Outcome> {
  try {
    return { result: await JOBS[name](input) };
  } catch (error) {
    if (error instanceof CardmillError) return { problems: error.problems };
    throw error;
  }
}
