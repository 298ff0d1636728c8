// A whole draft among bots beside dealing its packs, and how well the bots' decks keep to their colours.
import { readFileSync } from 'node:fs';
import ember from '../content/sets/ember.csv?raw';
import { tableLines } from '../src/cli/table.ts';
import { quantile } from '../src/core/stats.ts';
import { missingAspects } from '../src/draft/deck.ts';
import { type DraftSetup, setupDraft, simulateDraft } from '../src/draft/index.ts';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';
import { type Card, type CardList, createCollator, parseCardList, planPacks } from '../src/packs/index.ts';

const ROUNDS = 5;
const DRAFTS = 100;
const PACKS = 24;
const REAL_SETS = [
  ...['SOR', 'SHD', 'JTL', 'LOF', 'SEC', 'LAW'].map((set) => `swu/${set}.csv`),
  ...['KTK', 'THB'].map((set) => `mtg/${set}.json`),
];

/** Median microseconds of processor time a call. Rounds are interleaved, so a busy machine slows all alike. */
function microsecondsEach(jobs: [calls: number, job: (call: number) => unknown][]): number[] {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, [calls, job]] of jobs.entries()) {
      const start = process.cpuUsage();
      for (let call = 1; call <= calls; call++) job(call);
      const { user, system } = process.cpuUsage(start);
      if (round > 0) times[at]!.push((user + system) / calls);
    }
  }
  return times.map((each) => quantile(each, 0.5));
}

const percent = (flags: boolean[]) => `${((100 * flags.filter(Boolean).length) / flags.length).toFixed(1)}%`;

function describeDecks(list: CardList, setup: DraftSetup): string {
  const cardOf = new Map(list.cards.map((card) => [card.id, card]));
  const decks = Array.from({ length: DRAFTS }, (_, run) => simulateDraft(setup, 'decks', run + 1).decks)
    .flat()
    .map(({ leader = '', base = '', cards }) => ({
      givers: [cardOf.get(leader), cardOf.get(base)],
      cards: cards.map((id) => cardOf.get(id)!),
    }));
  if (setup.rules.deck.leader) {
    const fits = decks.map(({ givers, cards }) =>
      cards.map((card) => missingAspects(card, givers).length === 0),
    );
    const good = fits.map((deck) => deck.filter(Boolean).length >= 0.95 * deck.length);
    return `${percent(fits.flat())} of cards on aspect; ${percent(good)} of decks at least 95% so`;
  }
  const pairs = 'WU WB WR WG UB UR UG BR BG RG'.split(' ');
  const has22 = (cards: Card[]) =>
    pairs.some(
      (pair) => cards.filter(({ aspects }) => aspects.every((one) => pair.includes(one))).length >= 22,
    );
  const coloured = decks.map(({ cards }) => cards.filter(({ aspects }) => aspects.length > 0));
  return `${percent(decks.map(({ cards }) => has22(cards)))} have 22 spells in two colours; ${percent(coloured.map(has22))} without colourless cards`;
}

export default async function bench(): Promise<void> {
  const files = hasRealData ? REAL_SETS.map((file) => readFileSync(realData(file))) : [];
  const rows = [];
  for (const file of [ember, ...files]) {
    const list = await parseCardList(file);
    const { setup } = setupDraft(list);
    const plan = planPacks(list);
    const running = createCollator(plan, { seed: 'bench' });
    const [draft, fresh, warm] = microsecondsEach([
      [30, (run) => simulateDraft(setup, 'bench', run)],
      [200, (run) => createCollator(plan, { seed: 'bench', run }).take(PACKS)],
      [1000, () => running.take(PACKS)],
    ]) as [number, number, number];
    const ratios = [fresh, warm].map((baseline) => `${Math.round(draft / baseline)}×`);
    rows.push([list.set ?? '', (draft / 1000).toFixed(2), ...ratios, describeDecks(list, setup)]);
  }
  console.log(`A draft of eight bots with its deal and its decks, beside dealing ${PACKS} packs:`);
  console.log(
    tableLines(['Set', 'ms', 'On fresh belts', 'On running belts', `Decks of ${DRAFTS} drafts`], rows).join(
      '\n',
    ),
  );
}
