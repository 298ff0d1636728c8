/**
 * A battle's setup is some 15 KB, nearly all of it in five parts that many battles share. Each part is stored once,
 * under a hash of its content, and is left out of an answer to a client that says that it holds that hash.
 */
import { LRUCache } from 'lru-cache';
import type { BattleSetup } from '../../game/view.ts';
import { type PartHashes, SETUP_PARTS } from '../../protocol/setup-parts.ts';
import { digest } from '../base/ids.ts';
import { type Db, listOf } from '../database/sql.ts';
import type { Store } from '../database/store.ts';

const DAY_MS = 86_400_000;
const UNUSED_LIFE_MS = 7 * DAY_MS;

const hashes = new WeakMap<object, string>();
/** Parts that were read from the database, so that battles share them in memory too. */
const partsByHash = new LRUCache<string, object>({ max: 500 });

/** The content's cards, monsters and rules are the same objects in every setup, and are hashed once. */
function hashOf(content: object): string {
  if (!hashes.has(content)) hashes.set(content, digest(JSON.stringify(content)));
  return hashes.get(content)!;
}

/** A deck's cards are two thirds of a setup, and differ by deck, so their hash is made from the hash of each. */
function hashOfCards(cards: BattleSetup['cards']): string {
  if (!hashes.has(cards)) hashes.set(cards, digest(Object.values(cards).map(hashOf).join()));
  return hashes.get(cards)!;
}

function hashesOf({ rules, colours, monster, relics, cards }: BattleSetup): PartHashes {
  return {
    rules: hashOf(rules),
    colours: hashOf(colours),
    monster: hashOf(monster),
    relics: hashOf(relics),
    cards: hashOfCards(cards),
  };
}

/** Stores the parts that are new, and gives the setup as short JSON for `loadSetup`. */
export async function storeSetup(tx: Db, setup: BattleSetup): Promise<string> {
  const parts = hashesOf(setup);
  const now = Date.now();
  const recent = await tx.all<{ hash: string }>`select hash from setup_parts
    where hash in ${listOf(tx, Object.values(parts))} and used_at > ${now - DAY_MS}`;
  for (const name of SETUP_PARTS) {
    if (recent.some(({ hash }) => hash === parts[name])) continue;
    await tx.run`insert into setup_parts (hash, used_at, body)
      values (${parts[name]}, ${now}, ${JSON.stringify(setup[name])})
      on conflict (hash) do update set used_at = excluded.used_at`;
  }
  return JSON.stringify({ ...setup, ...parts });
}

export async function loadSetup(db: Db, json: string): Promise<BattleSetup> {
  const setup = JSON.parse(json);
  for (const name of SETUP_PARTS)
    setup[name] = partsByHash.get(setup[name]) ?? (await loadPart(db, setup[name]));
  return setup;
}

async function loadPart(db: Db, hash: string): Promise<object> {
  const row = await db.get<{ body: string }>`select body from setup_parts where hash = ${hash}`;
  if (!row) throw new Error(`The database has lost the part ${hash} of a battle's setup.`);
  const part = JSON.parse(row.body);
  hashes.set(part, hash);
  partsByHash.set(hash, part);
  return part;
}

/** What an answer says of a setup. Without `have` it is whole. */
export function describeSetup(
  setup: BattleSetup,
  have?: string[],
): { setup: BattleSetup; parts?: PartHashes } {
  if (!have) return { setup };
  const parts = hashesOf(setup);
  const rest: Partial<BattleSetup> = { ...setup };
  for (const name of SETUP_PARTS) if (have.includes(parts[name])) rest[name] = undefined;
  return { setup: rest as BattleSetup, parts };
}

/** Deletes the parts that no battle needs. One that starts meanwhile is safe, since it marks its parts as used. */
export async function sweepSetupParts(store: Store): Promise<void> {
  const before = Date.now() - UNUSED_LIFE_MS;
  const old = await store.db.all<{ hash: string }>`select hash from setup_parts where used_at < ${before}`;
  if (old.length === 0) return;
  const unused = new Set(old.map(({ hash }) => hash));
  for (const row of await store.db.all<{
    setup: string;
  }>`select setup from battles where status = 'active'`) {
    const setup = JSON.parse(row.setup);
    for (const name of SETUP_PARTS) unused.delete(setup[name]);
  }
  await store.write(
    (tx) => tx.run`delete from setup_parts where hash in ${listOf(tx, [...unused])} and used_at < ${before}`,
  );
}
