import type { CardKind, Vocabulary } from '../vocabulary.ts';

export type PlayerKind = 'batter' | 'pitcher';

/** A pitcher's 30 X-check chances, by the fielder who is tested. */
export const X_CHECKS = { ss: 7, '2b': 6, '3b': 3, c: 3, cf: 3, p: 2, '1b': 2, lf: 2, rf: 2 } as const;
export type Fielder = keyof typeof X_CHECKS;

/** In the scorer's order: the pitcher is 1 and the right fielder 9. */
export const FIELD_POSITIONS = ['P', 'C', '1B', '2B', '3B', 'SS', 'LF', 'CF', 'RF'] as const;
export type FieldPosition = (typeof FIELD_POSITIONS)[number];
export type Position = FieldPosition | 'DH';
export const POSITIONS: readonly Position[] = [...FIELD_POSITIONS, 'DH'];
export const FIRST_DH_YEAR = 1973;

export const OUTS_A_GAME = 27;
export const OUTFIELD: readonly Position[] = ['LF', 'CF', 'RF'];

const xCheckText = (fielder: string) =>
  fielder === 'c' ? 'CATCH X' : `${fielder.endsWith('f') ? 'FLY' : 'GB'} (${fielder}) X`;

type Entry = [id: string, category: string, text: string, only?: PlayerKind];

const ENTRIES: Entry[] = [
  ['homerun', 'homerun', 'HOMERUN'],
  ['bp_homerun', 'homerun', 'BP-HR'],
  ['triple', 'triple', 'TRIPLE'],
  ['double_three', 'double', 'DOUBLE***'],
  ['double_two', 'double', 'DOUBLE**'],
  ['double_pull', 'double', 'DOUBLE (pull)', 'batter'],
  ['double_cf', 'double', 'DOUBLE (cf)', 'pitcher'],
  ['single_two', 'single', 'SINGLE**'],
  ['single_one', 'single', 'SINGLE*'],
  ['single_center', 'single', 'SINGLE (cf)'],
  ['bp_single', 'single', 'BP-SI'],
  ['walk', 'walk', 'WALK'],
  ['hbp', 'hbp', 'HBP'],
  ['strikeout', 'strikeout', 'strikeout'],
  ['lineout', 'lineout', 'lineout'],
  ['popout', 'popout', 'popout'],
  ['flyout_a', 'flyout', 'fly A', 'batter'],
  ['flyout_bq', 'flyout', 'fly B?', 'batter'],
  ['flyout_lf_b', 'flyout', 'fly (lf) B'],
  ['flyout_cf_b', 'flyout', 'fly (cf) B'],
  ['flyout_rf_b', 'flyout', 'fly (rf) B'],
  ['flyout_c', 'flyout', 'fly C'],
  ['groundout_a', 'groundout', 'gb A'],
  ['groundout_b', 'groundout', 'gb B'],
  ['groundout_c', 'groundout', 'gb C'],
  ...Object.keys(X_CHECKS).map(
    (fielder): Entry => [`xcheck_${fielder}`, 'xcheck', xCheckText(fielder), 'pitcher'],
  ),
];

export const ON_BASE_CATEGORIES: readonly string[] = ['homerun', 'triple', 'double', 'single', 'walk', 'hbp'];

function kindOf(name: PlayerKind, firstColumn: number): CardKind {
  const entries = ENTRIES.filter(([, , , only = name]) => only === name);
  const outcomes = entries.map(([id, category, text]) => {
    const onBase = ON_BASE_CATEGORIES.includes(category);
    const redirect = category === 'xcheck' || id.startsWith('bp_');
    const bold = name === 'batter' ? onBase : category === 'strikeout';
    return { id, category, text, bold, redirect, absorbsError: !onBase && !redirect };
  });
  return { name, firstColumn, outcomes };
}

export const baseball: Vocabulary = {
  kinds: [kindOf('batter', 1), kindOf('pitcher', 4)],
  pairs: [
    ['homerun', 'double'],
    ['homerun', 'triple'],
    ['homerun', 'flyout'],
    ['triple', 'double'],
    ['triple', 'single'],
    ['double', 'single'],
    ['double', 'flyout'],
    ['single', 'lineout'],
    ['single', 'groundout'],
    ['walk', 'hbp'],
    ['walk', 'strikeout'],
    ['hbp', 'strikeout'],
    ['strikeout', 'popout'],
    ['strikeout', 'groundout'],
    ['popout', 'flyout'],
    ['lineout', 'flyout'],
    ['lineout', 'groundout'],
  ],
};
