/** Where the store fits cards: a preview for anyone, and a rebuild once the operator has seen what would change. */

import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { CardmillError, formatProblem } from '../../../core/errors.ts';
import { detailsOf } from '../../../dice/baseball/player.ts';
import { asPlayerRecord } from '../../../dice/baseball/record-file.ts';
import { type BuiltCard, chanceOf, countChances } from '../../../dice/card.ts';
import { packagePath } from '../../../node/paths.ts';
import type { FitJob, FitResult } from '../../../node/workers/dice-store.ts';
import { type CardChange, previewRequest, type Rebuild } from '../../../protocol/card-store.ts';
import { label } from '../../../protocol/fields.ts';
import { isRecord } from '../../../tables/json.ts';
import { check, refusal } from '../../base/errors.ts';
import { type Db, inChunks } from '../../database/sql.ts';
import type { Store } from '../../database/store.ts';
import { logOperatorAct } from '../operator-log.ts';
import { type CardRow, checkCardText, eachPage, overwrite, playerOf, withMembers } from './cards.ts';
import { asContract, findContract, savedContracts } from './contracts.ts';
import { describeSet, findSet, touchSet } from './sets.ts';

const MAX_WAITING = 200;
const MAX_OUTCOMES = 100;
const IDLE_MS = 30_000;

/** Fits cards on one thread of its own, so that no number of previews can hold up a battle. */
export class Fitter {
  private pool: Tinypool | undefined;
  private waiting = 0;

  fit(jobs: FitJob[]): Promise<FitResult[]> {
    const filename = pathToFileURL(packagePath('dist/workers/dice-store.js')).href;
    this.pool ??= new Tinypool({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS });
    return this.pool.run(jobs);
  }

  /** For work that anyone may ask for: it is refused when the queue is long. */
  async fitUnlessBusy(job: FitJob): Promise<FitResult> {
    if (this.waiting >= MAX_WAITING) {
      throw refusal('unavailable', 'Too many previews are waiting. Try again in a moment.', {
        retryAfterMs: 1000,
      });
    }
    this.waiting++;
    const [result] = await this.fit([job]).finally(() => this.waiting--);
    return result!;
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}

export async function previewCard(db: Db, fitter: Fitter, value: unknown): Promise<unknown> {
  const { contract: given, maxSplits, ...fields } = isRecord(value) ? value : {};
  // Each unknown outcome would get its own "did you mean", worked out on the thread that runs the game.
  if (Object.values(fields).some((field) => isRecord(field) && Object.keys(field).length > MAX_OUTCOMES)) {
    throw refusal('too-large', `A record has at most ${MAX_OUTCOMES} outcomes.`);
  }
  const record = asPlayerRecord(fields);
  const choice = isRecord(given) ? asContract(given) : check(label(100), given ?? 'standard');
  const named = typeof choice === 'string' && choice !== 'auto';
  const result = await fitter.fitUnlessBusy({
    record,
    contract: named ? await findContract(db, choice, 'unknown-contract') : choice,
    ...check(previewRequest.pick({ maxSplits: true }), { maxSplits }),
  });
  if ('problems' in result) throw new CardmillError(result.problems);
  return result.card;
}

/** Few enough that a preview never waits long behind them. */
const CARDS_A_JOB = 10;

interface Planned {
  report: Rebuild;
  /** Of the set, before anything was read. */
  revision: string;
  rows: Map<string, CardRow>;
}

export async function planRebuild(store: Store, fitter: Fitter, name: string): Promise<Planned> {
  const { revision } = await findSet(store.db, name);
  const set = await store.snapshot((tx) => describeSet(tx, name));
  const overrides = new Map(set.overrides.map(({ player, contract }) => [player, contract]));
  const saved = new Map((await savedContracts(store.db)).map((contract) => [contract.name, contract]));
  const jobOf = (card: BuiltCard) => {
    const choice = overrides.get(playerOf(card)) ?? set.contract;
    const record = { ...detailsOf(card), name: card.name, kind: card.kind, chances: card.raw };
    return { record, contract: saved.get(choice) ?? choice };
  };

  const report: Rebuild = { plan: '', unchanged: 0, changes: [], skipped: [] };
  const rows = new Map<string, CardRow>();
  const plan = createHash('sha256');
  for await (const page of eachPage(store.db, name)) {
    for (const turn of inChunks(page, CARDS_A_JOB)) {
      const cards = turn.map(({ body }): BuiltCard => JSON.parse(body));
      for (const [at, result] of (await fitter.fit(cards.map(jobOf))).entries()) {
        const [{ id, body }, old] = [turn[at]!, cards[at]!];
        if ('problems' in result) {
          report.skipped.push({ id, name: old.name, reason: formatProblem(result.problems[0]!) });
          continue;
        }
        const change = changeOf(id, old, result.card);
        if (change.cells === 0 && change.from === change.to) {
          report.unchanged++;
          continue;
        }
        const { contract, fitted, columns } = result.card;
        const row = checkCardText(withMembers(body, new Map(Object.entries({ contract, fitted, columns }))));
        rows.set(id, row);
        report.changes.push(change);
        plan.update(id + body + row.digest);
      }
    }
  }
  report.plan = plan.digest('base64url');
  return { report, revision, rows };
}

export async function applyRebuild(
  store: Store,
  fitter: Fitter,
  name: string,
  plan: string,
): Promise<Rebuild> {
  const { report, revision, rows } = await planRebuild(store, fitter, name);
  const stale = refusal(
    'conflict',
    'The set or its contracts have changed since that preview. Preview again.',
  );
  if (report.plan !== plan) throw stale;
  await store.write(async (tx) => {
    const unchanged =
      await tx.run`update dice_sets set revision = revision where name = ${name} and revision = ${revision}`;
    if (unchanged === 0) throw stale;
    await touchSet(tx, name);
    for (const [id, row] of rows) await overwrite(tx, id, row);
    await logOperatorAct(tx, 'route', 'dice.rebuild', { set: name, cards: rows.size });
  });
  return report;
}

function changeOf(id: string, old: BuiltCard, built: BuiltCard): CardChange {
  const cellsOf = ({ columns }: BuiltCard) =>
    columns.flatMap(({ rows }) =>
      rows.map(({ results }) =>
        JSON.stringify(results.map(({ outcome, to, text, bold }) => [outcome, to, text, bold])),
      ),
    );
  const [oldCells, held] = [cellsOf(old), countChances(old.columns)];
  const fitted = [...new Set([...held.keys(), ...Object.keys(built.fitted)])]
    .map((outcome) => ({ outcome, from: held.get(outcome) ?? 0, to: chanceOf(built.fitted, outcome) }))
    .filter(({ from, to }) => from !== to);
  const cells = cellsOf(built).filter((cell, at) => cell !== oldCells[at]).length;
  const { side = null } = detailsOf(old);
  return { id, name: old.name, side, from: old.contract, to: built.contract, cells, fitted };
}
