/**
 * The shape of a content file. Any file may hold any section; lists are joined in order of the files' paths.
 */
import * as z from 'zod';
import { Random } from '../../core/random.ts';
import { slug } from '../../core/words.ts';
import { contractSchema } from '../../dice/contract.ts';
import { HIGHEST_NUMBER } from '../cards.ts';
import { CONDITION_IDS } from '../conditions.ts';
import { KEYWORD_IDS, OPS } from '../effects.ts';
import { CARD_TYPES, MOVE_KINDS, SCENERIES } from '../model.ts';

/** `Old Miller’s Ghost` gives `old-millers-ghost`, and an id gives itself. */
export function idFrom(name: string): string {
  const id = slug(name);
  if (/^[a-z0-9-]+$/.test(id)) return id;
  // Ids travel in addresses, so a name in another script gets a hash in place of its letters.
  const hash = Random.fromSeed(id || name.trim()).uint32();
  return `id-${hash.toString(36)}`;
}

const id = z
  .string()
  .regex(
    /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/,
    'must be lower-case letters, digits and hyphens, like old-mill',
  );
const reference = z
  .string()
  .min(1)
  .max(64)
  .describe('An id, or the name that it was made from.')
  .transform(idFrom);
const references = z.union([reference, z.array(reference).max(50)]).transform((value) => [value].flat());
const name = z.string().trim().min(1).max(60);
const prose = z.string().max(400);
const hex = z.string().regex(/^#[0-9a-f]{6}$/i, 'must be a colour in quotes, like "#d9532c"');
const icon = z.string().min(1).max(60).describe('A name from game-icons.net, such as fire-punch.');
const image = z
  .string()
  .min(1)
  .max(200)
  .describe('A PNG, JPEG, WebP, AVIF or GIF, as a path inside this folder.');
const art = { icon: icon.optional(), image: image.optional() };
const script = z.string().max(500).describe('Effects, parted by semicolons: damage 4 x2; burn 2 if high.');
const whole = (least: number, most: number) => z.int().min(least).max(most);
const percent = whole(10, 1000);

const NUMBER_RULE = `must be a card number from 00001 to ${HIGHEST_NUMBER}`;
const number = z
  .union([z.int(), z.string()])
  .refine((value) => /^\d{1,5}$/.test(String(value)) && Number(value) > 0, NUMBER_RULE)
  .transform(Number);

const rules = z.strictObject({
  hp: whole(1, 9999).default(50),
  openingHand: whole(0, 20).default(2).describe('Drawn on top of the first round’s draw.'),
  draw: whole(1, 20).default(3),
  handLimit: whole(1, 20).default(8),
  startingGeneration: whole(0, 20).default(2),
  generationCap: whole(1, 40).default(6),
  carryOver: whole(0, 40).default(2),
  startingNudges: whole(0, 20).default(2),
  tokenLimit: whole(1, 20).default(4),
  playsPerTurn: whole(1, 100).default(20),
  roundLimit: whole(1, 200).default(50),
});

/** Sections that a game has once. */
export const SETTINGS = {
  title: name,
  rules: rules.prefault({}),
  firstRanges: z
    .array(number)
    .max(1000)
    .optional()
    .describe(
      'The "from" of each range that is generated together with the others. Any range added later changes no other card.',
    ),
  deck: z
    .strictObject({
      least: whole(1, 500).default(40),
      most: whole(1, 500).default(100),
      relicSlots: whole(0, 10).default(3),
    })
    .prefault({}),
  shop: z
    .strictObject({
      currency: name.default('coins'),
      salvage: whole(0, 1_000_000).default(1).describe('Paid for each salvaged card.'),
      offers: z.array(z.strictObject({ pack: reference, price: whole(1, 1_000_000) })).default([]),
    })
    .prefault({}),
};

const words = z.array(name).min(1).max(1000);
const weighted = z.record(script, whole(1, 1000));

const moves = z
  .array(
    z.strictObject({
      name,
      chances: z
        .number()
        .positive()
        .max(1e6)
        .describe('Its share of the card. They are scaled to sum to 108.'),
      does: script,
      kind: z.enum(MOVE_KINDS).optional().describe('By default it follows from the effects.'),
      icon: icon.optional(),
    }),
  )
  .min(1)
  .max(12);

/** Sections that are lists, by the shape of an entry. */
export const LISTS = {
  colours: z.strictObject({
    id,
    name,
    letter: z
      .string()
      .regex(/^[A-Z]$/, 'must be one capital letter')
      .describe('Stands for it in costs.'),
    icon,
    hex,
    blurb: prose.default(''),
  }),
  ranges: z.strictObject({
    from: number,
    to: number,
    colours: z.array(reference).min(1).max(2),
    power: z
      .tuple([percent, percent])
      .default([100, 100])
      .describe('The budget of its shallowest and deepest generated cards, in percent.'),
  }),
  starter: z.strictObject({ from: number, to: number.optional(), copies: whole(1, 500).default(1) }),
  unavailable: z.strictObject({ from: number, to: number.optional() }),
  cards: z.strictObject({
    number,
    name,
    cost: z
      .union([z.int(), z.string()])
      .describe('Any-colour energy, then a letter for each coloured one: 2CC.'),
    does: script,
    type: z.enum(CARD_TYPES).optional().describe('By default it follows from the effects.'),
    ...art,
    flavour: prose.optional(),
    available: z.boolean().default(true),
  }),
  themes: z.strictObject({
    colour: reference,
    leads: weighted.describe('A card’s main effect, at its least amount: weight.'),
    specials: weighted.default({}).describe('Main effects that grow commoner with depth.'),
    riders: weighted.default({}).describe('Lesser effects that go with it.'),
    drawbacks: z.array(script).default([]),
    conditions: z.array(z.enum(CONDITION_IDS)).default([]),
    keywords: z.array(z.enum(KEYWORD_IDS)).default([]),
    adjectives: words.describe('As in Ashen Blade.'),
    realms: words.describe('As in Blade of Embers.'),
  }),
  motifs: z.strictObject({
    for: z.array(z.enum([...OPS, 'rite'])).describe('The main effects that these nouns suit.'),
    colour: reference.optional(),
    nouns: z.record(name, icon).describe('Noun: icon.'),
  }),
  relics: z.strictObject({ id: id.optional(), name, does: script, ...art, flavour: prose.optional() }),
  contracts: contractSchema.extend({
    mirror: whole(1, 3).optional().describe('A column to turn top to bottom, which alters no odds.'),
  }),
  monsters: z.strictObject({
    id: id.optional(),
    name,
    ...art,
    boss: z.boolean().default(false),
    blurb: prose.default(''),
    hp: whole(1, 99_999),
    contract: z.string().describe('The name of the contract that lays out its dice card.'),
    starts: script.optional().describe('Statuses that it starts with: hide 2; ward 1.'),
    traits: script.optional().describe('Triggers: when bend -> might 1.'),
    moves,
  }),
  regions: z.strictObject({
    id: id.optional(),
    name,
    blurb: prose.default(''),
    hex,
    scenery: z.enum(SCENERIES),
    motifs: z.array(icon).max(12).default([]),
    image: image.optional(),
  }),
  stages: z.strictObject({
    id: id.optional().describe('Players’ progress is kept under it. By default it is made from the name.'),
    name,
    region: reference.optional().describe('By default, the one region in this file.'),
    after: references.default([]).describe('A win at any of these stages opens it.'),
    monster: reference,
    hp: whole(1, 99_999).optional().describe('In place of the monster’s own.'),
    power: percent.default(100).describe('Scales the monster’s damage, Block and healing, in percent.'),
    pack: z.union([z.int(), z.string()]).describe('A distance pack’s starting number, or a pack’s id.'),
    relics: references.default([]),
  }),
  packs: z.strictObject({ id: id.optional(), name, recipe: z.unknown().describe('A pack recipe.') }),
};

export type ListName = keyof typeof LISTS;
export type Written<Name extends ListName> = z.output<(typeof LISTS)[Name]>;

const ruleChanges = z.strictObject(
  Object.fromEntries(Object.entries(rules.shape).map(([key, rule]) => [key, rule.unwrap().optional()])),
);
const monsterNames = z.array(reference).max(100);
const pays = z.array(reference).max(20).default([]);

/** The sections under `run:`. */
export const RUN_SETTINGS = {
  rules: z
    .strictObject({
      battle: ruleChanges.default({}).describe('Changes to the game’s rules.'),
      deck: z
        .strictObject({
          least: whole(1, 500).optional(),
          most: whole(1, 500).optional(),
          copies: whole(1, 500).optional().describe('4, or as many as the starter deck has of one card.'),
        })
        .prefault({}),
      nudgesPerRound: whole(0, 20).default(1),
      healAfterFight: whole(0, 9999).default(6),
      healAfterBoss: whole(0, 100).default(50).describe('In percent of the most HP.'),
      rest: whole(0, 9999).default(15),
      rowCosts: z
        .array(whole(0, 999))
        .length(11)
        .default([999, 5, 4, 3, 2, 2, 2, 3, 4, 5, 999])
        .describe('The dearest card that each row from 2 to 12 takes.'),
      sealedPacks: whole(1, 24).default(6),
      rareCopies: whole(1, 20).default(2),
      choices: whole(1, 6).default(3).describe('Fights to choose among.'),
      growth: whole(0, 100)
        .default(0)
        .describe('Added to monsters’ HP and power for each fight won in the act, in percent.'),
    })
    .prefault({}),
};

export const RUN_LISTS = {
  commons: LISTS.unavailable.describe('Cards of the game that runs deal.'),
  archetypes: z.strictObject({ id: id.optional(), name, colour: reference, icon, blurb: prose.default('') }),
  rares: LISTS.cards.extend({ archetype: reference }),
  relics: LISTS.relics,
  packs: LISTS.packs.extend({
    use: z
      .enum(['fight', 'hoard', 'sealed', 'draft'])
      .default('fight')
      .describe('Elites and bosses pay hoards.'),
    colour: reference.optional(),
    archetype: reference.optional(),
  }),
  contracts: LISTS.contracts,
  monsters: LISTS.monsters.extend({
    wounded: z
      .strictObject({ contract: z.string(), moves })
      .optional()
      .describe('The side that it turns to at half HP.'),
  }),
  acts: LISTS.regions.extend({
    fights: whole(0, 20).default(3).describe('Before its boss.'),
    monsters: monsterNames.min(1),
    elites: monsterNames.default([]),
    bosses: monsterNames.min(1),
    pays: pays.describe('The game’s packs that beating its boss pays.'),
  }),
  stakes: z.strictObject({
    name,
    hp: percent.default(100),
    power: percent.default(100),
    traits: script.optional().describe('Given to monsters from this stake on.'),
    for: z
      .array(z.enum(['fight', 'elite', 'boss']))
      .min(1)
      .optional()
      .describe('Who gets the traits; by default, all.'),
    tokenLimit: whole(1, 20).optional(),
    closedRows: z.array(whole(2, 12)).max(11).default([]),
    forcedElite: z.boolean().default(false),
    bossesTurned: z.boolean().default(false),
    restless: z.boolean().default(false),
    pays: pays.describe('The game’s packs that a win pays from this stake on.'),
  }),
};

export type WrittenMonster = z.output<typeof RUN_LISTS.monsters>;

export const version = z.literal(1, 'must be 1, the content format that this cardmill reads');

function asLists(entries: Record<string, z.ZodType>) {
  return Object.fromEntries(Object.entries(entries).map(([list, entry]) => [list, z.array(entry)]));
}

/** A whole file, for editors. The loader checks entry by entry, so that one fault hides no other. */
export const fileSchema = z
  .strictObject({
    $schema: z.string(),
    version,
    ...SETTINGS,
    ...asLists(LISTS),
    run: z.strictObject({ version, ...RUN_SETTINGS, ...asLists(RUN_LISTS) }).partial(),
  })
  .partial()
  .meta({ title: 'cardmill game content' });
