/**
 * A game's way of drafting and its deck rules, as data. A recipe names them in its `draft` key, or gives changes
 * to them there; the built-in ones are in content/drafts.
 *
 *     const format = draftFormat(list.cards, 'magic');
 *     format.rules.deck.size;
 */
import * as z from 'zod';
import { CardmillError, type Problem } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import type { Card } from '../packs/card.ts';
import { sameName } from '../packs/card.ts';
import { filterSchema, matcher } from '../packs/recipe/filter.ts';
import { checkDocument } from '../tables/document.ts';
import { isRecord } from '../tables/json.ts';

export const MAX_PACKS = 12;
export const MAX_PACK_SIZE = 100;
export const MAX_DECK_SIZE = 500;
/** Their filters are run on every card, by a server too. */
const MAX_RULES_LENGTH = 4000;

const word = z.string().trim().min(1).max(60);
const share = z.number().min(0).max(1);
const direction = z.enum(['left', 'right']);

/** One number, or one for each pick from a pack, of which the last repeats. */
function byPick(least: number) {
  const count = z.int().min(least).max(MAX_PACK_SIZE);
  return z.union([count, z.array(count).min(1).max(MAX_PACK_SIZE)]);
}

const role = z.strictObject({
  cards: filterSchema,
  /** Those of them that anyone may use without having drafted them. */
  free: filterSchema.optional(),
  /** Those that a seat may use if it has no other. */
  fallback: filterSchema.optional(),
});

export const rulesSchema = z.strictObject({
  title: word,
  /** Packs for each seat of a booster draft. */
  packs: z.int().min(1).max(MAX_PACKS),
  sealedPacks: z.int().min(1).max(MAX_PACKS),
  /** The first round, the second and so on, repeating. Without `pass`, odd rounds go left and even ones right. */
  rounds: z
    .array(
      z.strictObject({ pass: direction.optional(), take: byPick(1).optional(), burn: byPick(0).optional() }),
    )
    .min(1)
    .max(100),
  /** Cards that each seat takes out of all its packs, to be drafted before the rest. */
  first: z.strictObject({ name: word, cards: filterSchema, pass: direction }).optional(),
  /** Cards that are taken out of the packs and not drafted. */
  setAside: filterSchema.optional(),
  /** The list's columns to show under each card of a pack. */
  caption: z.array(word).max(6).optional(),
  deck: z.strictObject({
    /** The fewest cards, with lands and without the leader and base. */
    size: z.int().min(1).max(MAX_DECK_SIZE),
    leader: role.optional(),
    base: role.optional(),
    lands: z
      .strictObject({
        /** The word in a card's type that makes it a land. */
        type: word,
        /** How many a suggested deck has. */
        count: z.int().min(0).max(MAX_DECK_SIZE),
        /** The free lands, each with the ways that lists write its colour. */
        basics: z
          .record(word, z.array(word).max(10))
          .refine((basics) => Object.keys(basics).length > 0, 'must name a land')
          .refine((basics) => Object.keys(basics).length <= 10, 'must name at most 10 lands'),
      })
      .optional(),
  }),
  bots: z.strictObject({
    /** How many colours a deck has, where no leader decides that. */
    colours: z.int().min(1).max(3),
    /** The share of a deck in each band of costs, cheapest first. */
    curve: z.array(z.strictObject({ upTo: z.number().optional(), share })).max(10),
    /** The share of a deck that has each of these words in its type. */
    types: z
      .record(word, share)
      .refine((types) => Object.keys(types).length <= 10, 'must name at most 10 types')
      .optional(),
    /** The list's column to value cards by, if it has none called "rating". */
    ratingColumn: word.optional(),
  }),
});

export type DraftRules = z.output<typeof rulesSchema>;
export type Direction = z.output<typeof direction>;
/** The name of built-in rules, or changes to the rules that `extends` names. `null` removes a key. */
export type DraftRulesInput = string | Record<string, unknown>;

/** What bots and deck builders need to know of a game. It is plain data; don't change it once it is in use. */
export interface DraftFormat {
  rules: DraftRules;
  cards: Card[];
  /** By card id; higher is better. They take the place of the list's own rating column. */
  ratings?: Record<string, number> | undefined;
}

const FOLDER = '../../content/drafts/';
const files = import.meta.glob<Record<string, unknown>>('../../content/drafts/*.yaml', {
  query: '?data',
  import: 'default',
  eager: true,
});

export const builtInRulesNames: readonly string[] = Object.keys(files)
  .map((path) => path.slice(FOLDER.length, -'.yaml'.length))
  .sort();

type PlaceOf = (path: readonly (string | number)[]) => Pick<Problem, 'file' | 'line'>;

/** Checks written rules. Where they name no built-in ones to start from, the cards decide. */
export function resolveRules(
  cards: readonly Card[],
  written: DraftRulesInput = {},
  placeOf: PlaceOf = () => ({}),
): DraftRules {
  const { extends: name = rulesNameFor(cards), ...changes } =
    typeof written === 'string' ? { extends: written } : written;
  if (typeof name !== 'string' || !builtInRulesNames.includes(name)) {
    throw new CardmillError({
      code: 'unknown-rules',
      ...placeOf(['extends']),
      message: `there are no draft rules called ${JSON.stringify(name)}`,
      cure: suggest(String(name), builtInRulesNames),
    });
  }
  if (JSON.stringify(changes).length > MAX_RULES_LENGTH) {
    const message = `the draft rules are longer than ${MAX_RULES_LENGTH} characters`;
    throw new CardmillError({
      code: 'too-large',
      ...placeOf([]),
      message,
      cure: 'Choose cards by type or rarity, not one by one',
    });
  }
  const lineOf = (path: readonly PropertyKey[]) => placeOf(path as string[]).line;
  const value = overlay(builtIn(name), changes);
  return checkDocument({ value, file: placeOf([]).file, lineOf }, rulesSchema);
}

/** The format of a list, for building decks without a draft. */
export function draftFormat(cards: Card[], written?: DraftRulesInput, deckSize?: number): DraftFormat {
  const rules = resolveRules(cards, written);
  return { rules: deckSize === undefined ? rules : withDeckSize(rules, deckSize), cards };
}

/** Lands keep their share of the deck. */
export function withDeckSize(rules: DraftRules, size: number): DraftRules {
  const { lands, size: before } = rules.deck;
  const scaled = lands && { lands: { ...lands, count: Math.round((lands.count * size) / before) } };
  return { ...rules, deck: { ...rules.deck, size, ...scaled } };
}

function builtIn(name: string): DraftRules {
  return overlay(files[`${FOLDER}plain.yaml`], files[`${FOLDER}${name}.yaml`]) as DraftRules;
}

/** Half of one filter or table and half of another would be what neither meant, so only these merge by key. */
const SECTIONS = new Set(['deck', 'bots', 'lands']);

function overlay(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined)
      merged.set(key, SECTIONS.has(key) ? overlay(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

/** The first built-in rules whose leaders and bases, or whose colours of land, fit the cards. */
function rulesNameFor(cards: readonly Card[]): string {
  const colours = [...new Set(cards.flatMap((card) => card.aspects))];
  const fits = ({ deck: { leader, base, lands } }: DraftRules) => {
    if (leader && base) return [leader, base].every((each) => cards.some(matcher(each.cards)));
    if (!lands) return false;
    // A cube of bare names says nothing of its game, and is most often one with lands.
    if (colours.length === 0) return cards.every(({ type, rarity }) => !type && !rarity);
    const known = Object.values(lands.basics).flat();
    const alike = colours.filter((colour) => known.some((name) => sameName(name, colour)));
    const isLand = ({ type }: Card) => hasType(type, lands.type);
    // Many games have red and blue cards, so colours that are spelled out count only beside lands.
    return (
      alike.length === colours.length && (alike.every(({ length }) => length === 1) || cards.some(isLand))
    );
  };
  return builtInRulesNames.find((name) => fits(builtIn(name))) ?? 'plain';
}

/** Whether a type such as `Artifact Creature — Golem` has this word. Of two faces, the front counts. */
export function hasType(type: string | undefined, wanted: string): boolean {
  const words = (text: string) => ` ${text.toLowerCase().replace(/[\s,—–-]+/g, ' ')} `;
  return type !== undefined && words(type.split('//')[0]!).includes(words(wanted));
}
