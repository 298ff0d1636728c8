import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { deckParts, deckSize, missingAspects } from '../../draft/deck.ts';
import { makeDraftLog } from '../../draft/log.ts';
import { parseRatings } from '../../draft/ratings.ts';
import {
  type DraftCard,
  type DraftOptions,
  type DraftSetup,
  formatOf,
  setupDraft,
} from '../../draft/setup.ts';
import {
  type CardFigures,
  cardFigures,
  deckIds,
  type SimulatedDraft,
  simulateDraft,
} from '../../draft/simulate.ts';
import { readUserFile, writeUserFile } from '../../node/files.ts';
import { loadList, loadPlanOptions, type PlanFiles } from '../../node/pack-plan.ts';
import { refuseToOverwrite } from '../../node/whole-file.ts';
import { fullName, shortId } from '../../packs/finder.ts';
import { csvLine } from '../../tables/csv.ts';
import { printable, seedOrChoose, warn, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';

interface SimulateOptions
  extends PlanFiles,
    Pick<DraftOptions, 'mode' | 'seats' | 'rules' | 'packs' | 'take' | 'burn' | 'deckSize'> {
  drafts: number;
  ratings?: string;
  roundList?: (string | undefined)[];
  roundRecipe?: (string | undefined)[];
  log?: string;
  seed?: string;
  format: 'table' | 'jsonl' | 'csv';
}

export async function simulate(file: string, options: SimulateOptions): Promise<void> {
  const setup = await loadSetup(file, options);
  const seed = seedOrChoose(options.seed);
  if (options.log) {
    await refuseToOverwrite(options.log, [file, options.ratings ?? []].flat());
    const log = makeDraftLog({ setup, seed, state: simulateDraft(setup, seed).state });
    await writeUserFile(options.log, `${JSON.stringify(log)}\n`);
  }
  function* drafts(): Generator<SimulatedDraft> {
    const progress = options.format === 'jsonl' ? undefined : startProgress('Drafting', options.drafts);
    try {
      for (let run = 1; run <= options.drafts; run++) {
        yield simulateDraft(setup, seed, run);
        progress?.advance(1);
      }
    } finally {
      progress?.stop();
    }
  }
  if (options.format === 'jsonl') return writeLines(seatLines(drafts()));
  const figures = cardFigures(setup, drafts());
  if (options.format === 'csv') return writeLines(csvLines(figures));
  const decks = options.drafts === 1 ? [...deckTable(setup, simulateDraft(setup, seed)), ''] : [];
  const heading = `${counted(options.drafts, `${setup.mode} draft`)} of ${counted(setup.seats, 'bot')}. Rules: ${setup.rules.title}.`;
  return writeLines([printable(heading), '', ...decks, ...cardTable(figures)]);
}

async function loadSetup(file: string, options: SimulateOptions): Promise<DraftSetup> {
  const { roundList = [], roundRecipe = [], ratings: ratingsFile, ...settings } = options;
  const list = await loadList(file, options);
  const rounds = await Promise.all(
    Array.from({ length: Math.max(roundList.length, roundRecipe.length) }, async (_, at) => {
      const [own, recipe] = [roundList[at], roundRecipe[at]];
      if (own === undefined && recipe === undefined) return undefined;
      const ownList =
        own === undefined ? list : await loadList(own, { ...options, set: undefined, booster: undefined });
      return { list: ownList, ...(await loadPlanOptions({ recipe })) };
    }),
  );
  const cards = [...new Set([list, ...rounds.flatMap((round) => round?.list ?? [])])].flatMap(
    (each) => each.cards,
  );
  const rated =
    ratingsFile === undefined
      ? undefined
      : await parseRatings(await readUserFile(ratingsFile), cards, { file: ratingsFile });
  const { recipe, near, assignment } = await loadPlanOptions(options);
  const { setup, warnings } = setupDraft(list, {
    ...settings,
    recipe,
    near,
    assignment,
    rounds,
    ratings: rated?.ratings,
  });
  warn([...warnings, ...(rated?.warnings ?? [])]);
  return setup;
}

function* seatLines(drafts: Iterable<SimulatedDraft>): Generator<string> {
  const ids = (cards: DraftCard[] | undefined) => cards?.map(({ id }) => id);
  let draft = 0;
  for (const { state, decks } of drafts) {
    draft++;
    for (const [at, seat] of state.seats.entries()) {
      const picks = seat.picks.map(({ saw, took, burned }) => ({
        saw: ids(saw),
        took: ids(took),
        burned: ids(burned),
      }));
      yield JSON.stringify({
        draft,
        seat: at + 1,
        picks,
        deck: deckIds(decks[at]!),
        lands: decks[at]!.lands,
      });
    }
  }
}

function csvLines(figures: CardFigures[]): string[] {
  const rows = figures.map(({ card, taken, averagePick, played }) => [
    ...[card.id, fullName(card), card.rarity ?? '', card.aspects.join('|')],
    ...[taken, averagePick?.toFixed(3) ?? '', played, (played / taken).toFixed(4)],
  ]);
  return [['id', 'name', 'rarity', 'aspects', 'taken', 'average_pick', 'played', 'play_rate'], ...rows].map(
    csvLine,
  );
}

/** Leaves out the columns that are empty in every row. */
function filledTable(header: string[], rows: (string | number)[][]): string[] {
  const isFilled = (_: unknown, column: number) => rows.some((row) => row[column] !== '');
  return tableLines(
    header.filter(isFilled),
    rows.map((row) => row.filter(isFilled)),
  );
}

function cardTable(figures: CardFigures[]): string[] {
  const rows = figures.map(({ card, taken, averagePick, played }) => [
    ...[shortId(card), fullName(card), card.rarity ?? '', card.aspects.join(', ')],
    ...[taken, averagePick?.toFixed(1) ?? '', `${Math.round((100 * played) / taken)}%`],
  ]);
  return filledTable(['Card', 'Name', 'Rarity', 'Aspects', 'Taken', 'Average pick', 'Played'], rows);
}

function deckTable(setup: DraftSetup, { state, decks }: SimulatedDraft): string[] {
  const rows = decks.map((deck, at) => {
    const { leader, base, main, lands } = deckParts(formatOf(setup), deck, state.seats[at]!.pool);
    const givers = leader ? [leader, base] : main.map(({ card }) => card);
    const onAspect = main.filter(({ card }) => missingAspects(card, givers).length === 0);
    return [
      at + 1,
      leader ? fullName(leader) : '',
      [...new Set(givers.flatMap((card) => card?.aspects ?? []))].join(', '),
      deckSize(deck),
      leader ? sum(onAspect.map(({ count }) => count)) : '',
      lands.map(([name, count]) => `${count} ${name}`).join(', '),
    ];
  });
  return filledTable(['Seat', 'Leader', 'Aspects', 'Cards', 'On aspect', 'Lands'], rows);
}
