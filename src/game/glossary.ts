/**
 * Every word that rules text explains, gathered from the tables of effects, statuses and conditions. It exports
 * only data, which the browser's build inlines, so that the browser loads none of the rules.
 */
import { capitalised } from '../core/words.ts';
import { CONDITIONS, COUNTS, MOMENTS, type Term } from './conditions.ts';
import { EFFECTS, KEYWORDS } from './effects.ts';
import { STATUSES } from './statuses.ts';
import { BENDS } from './view.ts';

export interface GlossaryEntry {
  id: string;
  /** As it appears in rules text, where it may also take an `s`. */
  name: string;
  text: string;
  icon: string;
  /** `run` marks what only runs have. */
  kind: 'status' | 'keyword' | 'dice' | 'term' | 'run';
  /** For a status: whether it helps whoever has it, and how a battle that it ends is told. */
  good?: boolean;
  endings?: [won: string, lost: string];
}

type Table = Record<string, { term?: Term; runsOnly?: true }>;

const OTHER_TERMS: Table = {
  channel: {
    term: [
      'magic-swirl',
      'Once a turn, gain 1 energy of a colour. Until the cap, you also generate 1 more of it each round.',
    ],
  },
  rite: { term: ['candles', 'A card that stays in play, and works for the rest of the battle.'] },
};

const DICE_TERMS: readonly string[] = [...BENDS, 'bend', 'bent'];

function termsOf(table: Table, kind?: GlossaryEntry['kind']): GlossaryEntry[] {
  return Object.entries(table).flatMap(([id, { term, runsOnly }]) => {
    if (!term) return [];
    const usual = runsOnly ? 'run' : DICE_TERMS.includes(id) ? 'dice' : 'term';
    return { id, name: capitalised(id), text: term[1], icon: term[0], kind: kind ?? usual };
  });
}

export const GLOSSARY: readonly GlossaryEntry[] = [
  ...Object.entries(STATUSES).map(
    ([id, { text, icon, harmful, endings }]): GlossaryEntry => ({
      id,
      name: capitalised(id),
      text,
      icon,
      kind: 'status',
      good: !harmful,
      ...(endings && { endings }),
    }),
  ),
  ...termsOf(KEYWORDS, 'keyword'),
  ...[EFFECTS, MOMENTS, CONDITIONS, COUNTS, OTHER_TERMS].flatMap((table) => termsOf(table)),
];
