// Packs a second beside plain seeded draws, the cost of audits and of distance plans, cost by size of list, memory,
// and time to the first pack.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tableLines } from '../src/cli/table.ts';
import { Random } from '../src/core/random.ts';
import { quantile } from '../src/core/stats.ts';
import { packagePath } from '../src/node/paths.ts';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';
import {
  auditPlan,
  type Card,
  createCollator,
  type Plan,
  parseCardList,
  planPacks,
  type RecipeInput,
} from '../src/packs/index.ts';
import { cardRates } from '../src/packs/odds/odds.ts';
import { createPlanner } from '../src/packs/plan/plan.ts';

const ROUNDS = 9;
const AUDITED_PACKS = 200_000;
const PACKS_PER_ROUND = 100_000;

/** Keeps each pack alive for a moment, so that the engine can't skip making it. */
const recent: unknown[] = new Array(64);

/** Median nanoseconds of processor time a pack. Rounds are interleaved, so a busy machine slows all alike. */
function nanosecondsEach(dealers: (() => unknown)[]): number[] {
  const times = dealers.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, next] of dealers.entries()) {
      const start = process.cpuUsage();
      for (let pack = 0; pack < PACKS_PER_ROUND; pack++) recent[pack & 63] = next();
      const { user, system } = process.cpuUsage(start);
      if (round > 0) times[at]!.push(((user + system) * 1000) / PACKS_PER_ROUND);
    }
  }
  return times.map((each) => quantile(each, 0.5));
}

/** The baseline: 16 independent seeded draws into an array of card objects. */
function plainDraws(cards: Card[]): () => Card[] {
  const random = Random.fromSeed('bench');
  return () => {
    const pack = new Array<Card>(16);
    for (let at = 0; at < 16; at++) pack[at] = cards[random.below(cards.length)]!;
    return pack;
  };
}

const dealerOf = (plan: Plan) => createCollator(plan, { seed: 'bench' }).next;
const perSecond = (nanoseconds: number) => Math.round(1e9 / nanoseconds).toLocaleString('en');
const print = (header: string[], rows: string[][]) => console.log(`${tableLines(header, rows).join('\n')}\n`);

function speed(plans: [name: string, plan: Plan][]): void {
  const [baseline = 0, ...times] = nanosecondsEach([
    plainDraws(plans[0]![1].cards),
    ...plans.map(([, plan]) => dealerOf(plan)),
  ]);
  const rows = plans.map(([name], at) => [
    name,
    perSecond(times[at]!),
    `1/${(times[at]! / baseline).toFixed(1)}`,
  ]);
  print(['Packs', 'A second', 'Of baseline'], [['16 plain draws', perSecond(baseline), ''], ...rows]);
}

function cpuMilliseconds(job: () => void): number {
  const start = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** An audit, which deals its own packs, beside dealing as many. Each round has a new plan, so nothing is cached. */
function audits(plans: [name: string, plan: Plan][]): void {
  const rows = plans.map(([name, original]) => {
    const rounds = Array.from({ length: 5 }, () => {
      const plan = structuredClone(original);
      const next = dealerOf(plan);
      const dealing = cpuMilliseconds(() => {
        for (let pack = 0; pack < AUDITED_PACKS; pack++) recent[pack & 63] = next();
      });
      return {
        dealing,
        auditing: cpuMilliseconds(() => auditPlan(plan, { packs: AUDITED_PACKS, seed: 'bench' })),
      };
    });
    const auditing = quantile(
      rounds.map((round) => round.auditing),
      0.5,
    );
    const ratio = quantile(
      rounds.map((round) => round.auditing / round.dealing),
      0.5,
    );
    return [name, perSecond((auditing * 1e6) / AUDITED_PACKS), `${ratio.toFixed(1)}×`];
  });
  print(['Audit', 'Packs a second', 'Cost beside dealing'], rows);
}

/** What a server does for each of its stages: plan a distance pack, deal one and state its odds. */
async function distancePlans(): Promise<void> {
  const planner = createPlanner(await parseCardList(madeUpList(20_000)));
  const held = () => {
    gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  planner({ near: 1 });
  const before = held();
  const plans: Plan[] = [];
  const each = (job: (at: number) => unknown) =>
    (cpuMilliseconds(() => Array.from({ length: 100 }, (_, at) => job(at))) / 100).toFixed(1);
  const planning = each((at) => plans.push(planner({ near: 200 * at })));
  const planned = held();
  const dealing = each((at) => createCollator(plans[at]!).next());
  const dealt = held();
  const rates = each((at) => cardRates(plans[at]!));
  const kilobytes = (bytes: number) => ((bytes - before) / plans.length / 1024).toFixed(0);
  console.log(
    `A distance pack of 20,000 cards: ${planning} ms to plan, ${dealing} for its first pack, ${rates} for its rates; ` +
      `${kilobytes(planned)} KB, and ${kilobytes(dealt)} once dealt from`,
  );
}

const COLOURS = ['W', 'U', 'B', 'R', 'G'];
const SOURCES: Record<string, NonNullable<RecipeInput['sources']>[string]> = {
  'covered belt': { kind: 'belt', cover: Object.fromEntries(COLOURS.map((colour) => [colour, 10])) },
  'weighted, balanced sheet': {
    kind: 'sheet',
    balance: COLOURS,
    copies: [{ where: { rarity: 'Common' }, copies: 3 }],
  },
  distance: { kind: 'distance', start: 125 },
};

function madeUpList(size: number): string {
  const row = (at: number) =>
    `${at + 1},Card ${at + 1},${at % 7 < 5 ? 'Common' : 'Rare'},${COLOURS[at % 6] ?? ''}`;
  return ['number,name,rarity,colours', ...Array.from({ length: size }, (_, at) => row(at))].join('\n');
}

async function setUp(text: string, source: string): Promise<Plan> {
  const recipe: RecipeInput = {
    version: 1,
    sources: { all: SOURCES[source]! },
    slots: [{ from: 'all', count: 10 }],
  };
  const plan = planPacks(await parseCardList(text), { recipe });
  createCollator(plan).next();
  return plan;
}

async function scaling(): Promise<void> {
  const rows: string[][] = [];
  const [few, many, most] = [250, 20_000, 200_000].map(madeUpList) as [string, string, string];
  for (const source of Object.keys(SOURCES)) {
    const [small = 0, large = 0] = nanosecondsEach([
      dealerOf(await setUp(few, source)),
      dealerOf(await setUp(many, source)),
    ]);
    const milliseconds = async (text: string) => {
      gc?.();
      const start = performance.now();
      await setUp(text, source);
      return performance.now() - start;
    };
    const [short, long] = [await milliseconds(many), await milliseconds(most)];
    rows.push([
      source,
      `${(large / small).toFixed(2)}×`,
      short.toFixed(0),
      long.toFixed(0),
      `${(long / short).toFixed(1)}×`,
    ]);
  }
  print(['Source', 'A pack, 20,000 ÷ 250 cards', 'Read and set up 20,000, ms', '200,000, ms', 'Ratio'], rows);
}

/** A belt whose two-colour cards leave none to spare, beside the same belt with room. */
async function tightBelt(): Promise<void> {
  const dealerWith = async (single: number) => {
    const colours = (at: number) => (at < 7 ? 'R|G' : at < 7 + 2 * single ? 'RG'[at % 2] : '');
    const rows = Array.from({ length: 50 }, (_, at) => `${at + 1},${colours(at)}`);
    const recipe: RecipeInput = {
      version: 1,
      sources: { all: { kind: 'belt', cover: { R: 4, G: 4 } } },
      slots: [{ from: 'all' }],
    };
    return dealerOf(planPacks(await parseCardList(['number,colours', ...rows].join('\n')), { recipe }));
  };
  const [roomy = 0, tight = 0] = nanosecondsEach([await dealerWith(12), await dealerWith(6)]);
  console.log(
    `Two-colour belt with no card to spare: ${perSecond(tight)} cards a second, 1/${(tight / roomy).toFixed(0)} of one with room`,
  );
}

function memory(plan: Plan): void {
  const next = dealerOf(plan);
  const heapAfter = (packs: number) => {
    for (let pack = 0; pack < packs; pack++) next();
    gc?.();
    return process.memoryUsage().heapUsed / 2 ** 20;
  };
  const [early, late] = [heapAfter(1e6), heapAfter(9e6)];
  console.log(
    `Heap after 1 and 10 million packs: ${early.toFixed(1)} and ${late.toFixed(1)} MB, ${(late / early).toFixed(2)}×`,
  );
}

function firstPack(list: string): void {
  const commands = [['--version'], ['packs', 'open', list, '--seed', 'bench']];
  const times = commands.map((): number[] => []);
  for (let round = 0; round < 21; round++) {
    for (const [at, args] of commands.entries()) {
      const start = performance.now();
      execFileSync(process.execPath, [packagePath('dist/cli.js'), ...args]);
      times[at]!.push(performance.now() - start);
    }
  }
  const [version = 0, open = 0] = times.map((each) => quantile(each, 0.5));
  console.log(
    `First pack: ${open.toFixed(0)} ms beside ${version.toFixed(0)} ms for --version, ${(open / version).toFixed(2)}×`,
  );
}

export default async function bench(): Promise<void> {
  const files = hasRealData
    ? ['swu/SOR.csv', 'swu/JTL.csv', 'swu/LAW.csv', 'mtg/KTK.json'].map((file) => realData(file))
    : [packagePath('content/sets/ember.csv')];
  const plans: [string, Plan][] = [];
  for (const file of files) {
    const list = await parseCardList(readFileSync(file));
    plans.push([list.set ?? file, planPacks(list)]);
  }
  speed(plans);
  audits(plans);
  await distancePlans();
  await tightBelt();
  memory(plans[0]![1]);
  firstPack(files[0]!);
  await scaling();
}
