/**
 * A finished draft as one JSON file, and the check that it is true.
 *
 * Before the deal, whoever runs a draft shows two hashes: of a secret, and of the setup. Each player then adds
 * some randomness. The seed is the hash of all of these, so no one knows it early, and anyone can check it later.
 *
 *     const log = makeDraftLog({ setup, state, seed: seedFrom(proof), proof });
 *     verifyDraftLog(JSON.stringify(log));
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod';
import { CardmillError } from '../core/errors.ts';
import { counted } from '../core/words.ts';
import { checkDocument, type Document, readDocument } from '../tables/document.ts';
import { documentOfJson, isRecord } from '../tables/json.ts';
import { applyPick, type DraftState, isPickingOver, startDraft, viewDraft } from './draft.ts';
import { keysOf, type PickRecord } from './procedure.ts';
import { MAX_PACK_SIZE, MAX_PACKS, rulesSchema } from './rules.ts';
import { DRAFT_MODES, type DraftCard, type DraftSetup, dealDraft, MAX_SEATS } from './setup.ts';

/** SHA-256 of a text's UTF-8 bytes, in hexadecimal. */
export const hashText = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

export interface DealProof {
  /** Kept from everyone until the picking is over. */
  secret: string;
  /** `hashText(secret)`. It and `setupHash` are shown before any player adds randomness. */
  commitment: string;
  setupHash: string;
  /** What each seat added, in seat order; empty for a bot. */
  entropy: string[];
}

export function seedFrom({ secret, setupHash, entropy }: Omit<DealProof, 'commitment'>): string {
  return hashText(JSON.stringify([secret, setupHash, ...entropy]));
}

export interface LoggedPick {
  round: number;
  pick: number;
  /** Card ids. */
  saw: string[];
  took: string[];
  burned?: string[];
  /** The pick as it was made, by key, which tells copies of a card apart. Empty if a Winston pile was left. */
  keys: number[];
  burnKeys?: number[];
}

export interface DraftLog {
  version: 1;
  seed: string;
  run: number;
  /** Absent where the seed was simply chosen, as in a simulation. */
  proof?: DealProof;
  seats: { seat: number; name?: string; picks: LoggedPick[] }[];
  /**
   * The `DraftSetup` as JSON text. The order of a recipe's keys decides what a seed deals, so it is hashed too, and
   * as text it survives a program that sorts the log's keys.
   */
  setup: string;
}

const idsOf = (cards: readonly DraftCard[]) => cards.map(({ id }) => id);

function loggedPick({ round, pick, saw, took, burned, blind }: PickRecord): LoggedPick {
  const burning = burned && { burned: idsOf(burned), burnKeys: keysOf(burned) };
  return { round, pick, saw: idsOf(saw), took: idsOf(took), keys: blind ? [] : keysOf(took), ...burning };
}

export function makeDraftLog(draft: {
  setup: DraftSetup;
  state: DraftState;
  seed: string;
  run?: number | undefined;
  proof?: DealProof | undefined;
  names?: readonly string[] | undefined;
}): DraftLog {
  const { setup, state, seed, run = 1, proof, names } = draft;
  const seats = state.seats.map(({ picks }, at) => ({
    seat: at + 1,
    ...(names && { name: names[at] }),
    picks: picks.map(loggedPick),
  }));
  return { version: 1, seed, run, ...(proof && { proof }), seats, setup: JSON.stringify(setup) };
}

const texts = z.array(z.string());
const extra = z.record(z.string(), z.string());
const counts = (least: number) => z.array(z.int().min(least).max(MAX_PACK_SIZE)).min(1);

const cardSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  ...Object.fromEntries(
    ['subtitle', 'set', 'number', 'type', 'rarity'].map((key) => [key, z.string().optional()]),
  ),
  aspects: texts,
  available: z.boolean(),
  count: z.int().min(0).optional(),
  extra,
  printings: z.array(z.looseObject({ variant: z.string().optional(), extra })),
});

/** Planning checks the recipes. */
const setupSchema = z
  .looseObject({
    mode: z.enum(DRAFT_MODES),
    seats: z.int().min(1).max(MAX_SEATS),
    rules: rulesSchema,
    rounds: z
      .array(
        z.object({
          source: z.int().min(0),
          pass: z.enum(['left', 'right']),
          take: counts(1),
          burn: counts(0),
        }),
      )
      .min(1)
      .max(MAX_PACKS),
    sources: z.array(z.looseObject({ cards: z.array(cardSchema), recipe: z.looseObject({}) })).max(MAX_PACKS),
    ratings: z.record(z.string(), z.number()).optional(),
  })
  .refine(
    ({ rounds, sources }) => rounds.every(({ source }) => source < sources.length),
    'lacks the source of a round',
  )
  .refine(({ mode, seats }) => seats === 2 || mode === 'booster' || mode === 'sealed', 'must have two seats');

const pickSchema = z.looseObject({
  round: z.int(),
  pick: z.int(),
  saw: texts,
  took: texts,
  burned: texts.optional(),
  keys: z.array(z.int()),
  burnKeys: z.array(z.int()).optional(),
});

const logSchema = z.looseObject({
  version: z.literal(1, 'must be 1, the draft log format that this cardmill reads'),
  seed: z.string(),
  run: z.int().min(0),
  proof: z
    .object({ secret: z.string(), commitment: z.string(), setupHash: z.string(), entropy: texts })
    .optional(),
  seats: z.array(z.looseObject({ seat: z.int(), name: z.string().optional(), picks: z.array(pickSchema) })),
  setup: z.string(),
});

export interface VerifyOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** What a player noted in the lobby. The log must have each that is given. */
  commitment?: string | undefined;
  setupHash?: string | undefined;
  entropy?: string | undefined;
}

/** Deals again and replays every pick. It throws at the first thing that is untrue, and else gives the draft. */
export function verifyDraftLog(
  input: string | Uint8Array,
  options: VerifyOptions = {},
): { log: DraftLog; setup: DraftSetup; state: DraftState } {
  const document = readDocument(input, options);
  if (!isRecord(document.value) || !('seats' in document.value)) {
    const cure = 'Give the file that a finished draft offers, or that "draft simulate --log" wrote';
    throw new CardmillError({
      code: 'not-a-log',
      file: options.file,
      message: 'this is not a draft log',
      cure,
    });
  }
  const log = checkDocument({ ...document, exact: true }, logSchema) as DraftLog;
  const setup = readSetup(log.setup, document);
  checkProof(log, setup, options, document);
  return { log, setup, state: replay(log, setup, document) };
}

function readSetup(text: string, document: Document): DraftSetup {
  let setup: unknown;
  try {
    setup = documentOfJson(text, {}).value;
  } catch {
    throw untrue(document, ['setup'], 'the setup is not JSON, so it has been changed');
  }
  const lineOf = () => document.lineOf(['setup']);
  checkDocument({ ...document, value: { setup }, exact: true, lineOf }, z.object({ setup: setupSchema }));
  // The schema's own copy has its keys in another order.
  return setup as DraftSetup;
}

function untrue({ file, lineOf }: Document, path: (string | number)[], message: string): CardmillError {
  return new CardmillError({ code: 'untrue-log', file, line: lineOf(path), message });
}

function checkProof(log: DraftLog, setup: DraftSetup, noted: VerifyOptions, document: Document): void {
  const { proof, seed, run } = log;
  const demand = (holds: boolean, key: string, message: string) => {
    if (!holds) throw untrue(document, ['proof', key], message);
  };
  for (const key of ['commitment', 'setupHash'] as const) {
    const what = key === 'commitment' ? 'commitment' : 'setup hash';
    const same = noted[key] === undefined || noted[key].trim().toLowerCase() === proof?.[key];
    demand(same, key, `the log doesn't have the ${what} that you noted`);
  }
  const hasMine = noted.entropy === undefined || (proof?.entropy.includes(noted.entropy) ?? false);
  demand(hasMine, 'entropy', "the log doesn't have the randomness that you added");
  if (!proof) return;
  demand(
    hashText(proof.secret) === proof.commitment,
    'secret',
    'the secret is not the one that was committed to',
  );
  demand(
    hashText(log.setup) === proof.setupHash,
    'setupHash',
    'the lists, recipes or settings have been changed',
  );
  // An entry that is no seat's would let the server try seeds even at a table of people who all check their own.
  demand(
    proof.entropy.length === setup.seats,
    'entropy',
    'there must be one entry of randomness for each seat',
  );
  demand(
    seedFrom(proof) === seed && run === 1,
    'entropy',
    "the seed doesn't come from the secret and the players' randomness",
  );
}

function replay({ seed, run, seats }: DraftLog, setup: DraftSetup, document: Document): DraftState {
  if (seats.length !== setup.seats || seats.some(({ seat }, at) => seat !== at + 1)) {
    throw untrue(document, ['seats'], `the log must list seats 1 to ${setup.seats}, in order`);
  }
  const fault = (seat: number, step: number, message: string) =>
    untrue(document, ['seats', seat - 1, 'picks', step], `seat ${seat}, pick ${step + 1}: ${message}`);
  const compare = (seat: number, step: number, made: PickRecord) => {
    const [real, logged] = [loggedPick(made), seats[seat - 1]!.picks[step]];
    for (const key of ['saw', 'took', 'burned', 'keys', 'round', 'pick'] as const) {
      const [is, says] = [real[key], logged?.[key]].map((value) => JSON.stringify(value) ?? 'nothing');
      if (is !== says) throw fault(seat, step, `"${key}" is ${says} in the log, but the deal gives ${is}`);
    }
  };

  let state = startDraft(setup, dealDraft(setup, seed, run));
  for (const [at, { picks }] of state.seats.entries()) {
    for (const [step, made] of picks.entries()) compare(at + 1, step, made);
  }
  // What a seat sees doesn't depend on when the others picked, so any order that the rules allow will do.
  while (!isPickingOver(state)) {
    for (const { seat, picks } of seats) {
      const { pack, step } = viewDraft(state, seat);
      if (!pack) continue;
      const logged = picks[step];
      if (!logged) throw fault(seat, step, 'the log ends before this pick');
      try {
        state = applyPick(state, seat, { cards: logged.keys, burn: logged.burnKeys });
      } catch (error) {
        if (!(error instanceof CardmillError)) throw error;
        throw fault(seat, step, error.problems[0]!.message);
      }
      compare(seat, step, state.seats[seat - 1]!.picks[step]!);
    }
  }
  for (const { seat, picks } of seats) {
    const made = state.seats[seat - 1]!.picks.length;
    if (picks.length > made) throw fault(seat, made, `this seat had only ${counted(made, 'pick')}`);
  }
  return state;
}
