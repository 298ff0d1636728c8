/**
 * The game's charts, as data. The engine plays by these tables and the printed pages are worded from them, so the
 * two can't disagree. No chart depends on the season: what differs from year to year is in the cards' ratings.
 */
import { D20 } from '../card.ts';
import { DEFAULT_FIELDING, DEFAULT_POWER } from './player.ts';
import { baseball, FIELD_POSITIONS, type FieldPosition, OUTFIELD } from './vocabulary.ts';

/** A table for the d20. Each entry takes the numbers after the one before, up to its own. */
export type D20Table<Value> = readonly (readonly [upTo: number, value: Value])[];

export function lookUp<Value>(table: D20Table<Value>, d20: number): Value {
  let at = 0;
  while (table[at]![0] < d20) at++;
  return table[at]![1];
}

/** Who fields the ball, where the result doesn't say. */
export const FIELDER_CHART = {
  ground: [
    [2, 'P'],
    [3, 'C'],
    [6, '1B'],
    [11, '2B'],
    [15, '3B'],
    [20, 'SS'],
  ],
  air: [
    [1, 'C'],
    [4, '1B'],
    [8, '2B'],
    [11, '3B'],
    [15, 'SS'],
    [17, 'LF'],
    [18, 'CF'],
    [20, 'RF'],
  ],
  short: [
    [1, 'P'],
    [2, '2B'],
    [4, '3B'],
    [6, 'SS'],
    [11, 'LF'],
    [15, 'CF'],
    [20, 'RF'],
  ],
  deep: [
    [6, 'LF'],
    [14, 'CF'],
    [20, 'RF'],
  ],
} as const satisfies Record<string, D20Table<FieldPosition>>;
export type BallType = keyof typeof FIELDER_CHART;

export interface HitRule {
  type: 'hit';
  bases: 1 | 2 | 3 | 4;
  /** How many bases the runners advance. */
  advance: 1 | 2 | 3;
  /** Whether the lead runner who hasn't scored may try for one more. */
  extraBase?: true;
  fielder?: BallType | FieldPosition;
}

export interface OutRule {
  type: 'strikeout' | 'lineout' | 'popout' | 'flyout' | 'groundout';
  runners: 'hold' | 'advance' | 'third-scores' | 'third-tries' | 'double-play' | 'force';
  fielder?: BallType | FieldPosition;
}

export type ResultRule = HitRule | OutRule | { type: 'walk' | 'hbp'; fielder?: undefined };

/** What each outcome does, other than the redirects. */
export const RESULT_CHART: Readonly<Record<string, ResultRule>> = {
  homerun: { type: 'hit', bases: 4, advance: 3 },
  triple: { type: 'hit', bases: 3, advance: 3, fielder: 'deep' },
  double_three: { type: 'hit', bases: 2, advance: 3, fielder: 'deep' },
  double_two: { type: 'hit', bases: 2, advance: 2, fielder: 'deep' },
  double_pull: { type: 'hit', bases: 2, advance: 2, extraBase: true, fielder: 'deep' },
  double_cf: { type: 'hit', bases: 2, advance: 2, extraBase: true, fielder: 'CF' },
  single_two: { type: 'hit', bases: 1, advance: 2, fielder: 'deep' },
  single_one: { type: 'hit', bases: 1, advance: 1, fielder: 'short' },
  single_center: { type: 'hit', bases: 1, advance: 1, extraBase: true, fielder: 'CF' },
  walk: { type: 'walk' },
  hbp: { type: 'hbp' },
  strikeout: { type: 'strikeout', runners: 'hold' },
  lineout: { type: 'lineout', runners: 'hold', fielder: 'air' },
  popout: { type: 'popout', runners: 'hold', fielder: 'air' },
  flyout_c: { type: 'flyout', runners: 'hold', fielder: 'deep' },
  flyout_a: { type: 'flyout', runners: 'advance', fielder: 'deep' },
  flyout_lf_b: { type: 'flyout', runners: 'third-scores', fielder: 'LF' },
  flyout_cf_b: { type: 'flyout', runners: 'third-scores', fielder: 'CF' },
  flyout_rf_b: { type: 'flyout', runners: 'third-scores', fielder: 'RF' },
  flyout_bq: { type: 'flyout', runners: 'third-tries', fielder: 'deep' },
  groundout_a: { type: 'groundout', runners: 'double-play', fielder: 'ground' },
  groundout_b: { type: 'groundout', runners: 'force', fielder: 'ground' },
  groundout_c: { type: 'groundout', runners: 'advance', fielder: 'ground' },
};

export interface RedirectRule {
  /** The outcome on a d20 of 1 to the batter's power, the fielder's range, or a fixed number. */
  hit: string;
  upTo: 'power' | 'range' | number;
  /** The outcomes for the numbers above that. */
  outs: D20Table<string>;
  fielder?: FieldPosition;
}

function xCheck(fielder: FieldPosition): RedirectRule {
  const rule = { hit: 'single_one', upTo: 'range', fielder } as const;
  if (fielder === 'C')
    return {
      ...rule,
      outs: [
        [14, 'popout'],
        [20, 'groundout_c'],
      ],
    };
  if (OUTFIELD.includes(fielder))
    return {
      ...rule,
      outs: [
        [12, `flyout_${fielder.toLowerCase()}_b`],
        [20, 'flyout_c'],
      ],
    };
  return {
    ...rule,
    outs: [
      [11, 'groundout_a'],
      [15, 'groundout_b'],
      [20, 'groundout_c'],
    ],
  };
}

export const REDIRECT_CHART: Readonly<Record<string, RedirectRule>> = {
  bp_homerun: { hit: 'homerun', upTo: 'power', outs: [[20, 'flyout_cf_b']] },
  bp_single: { hit: 'single_one', upTo: 10, outs: [[20, 'lineout']] },
  ...Object.fromEntries(
    FIELD_POSITIONS.map((fielder) => [`xcheck_${fielder.toLowerCase()}`, xCheck(fielder)]),
  ),
};

/** What a play becomes when a keep number turns it into an out. */
export const NOT_KEPT = 'popout';

/**
 * For an error on an out: the bases that the batter takes. With 0 the batter is out, and a wild throw follows
 * if there is a runner to advance.
 */
const ERROR_CHART = {
  battery: [
    [6, 1],
    [7, 2],
    [20, 0],
  ],
  infield: [
    [13, 1],
    [15, 2],
    [20, 0],
  ],
  outfield: [
    [3, 1],
    [12, 2],
    [20, 0],
  ],
} as const satisfies Record<string, D20Table<0 | 1 | 2>>;

export const errorTableOf = (fielder: FieldPosition): D20Table<0 | 1 | 2> =>
  ERROR_CHART[
    fielder === 'P' || fielder === 'C' ? 'battery' : OUTFIELD.includes(fielder) ? 'outfield' : 'infield'
  ];

export type BuntResult = 'single' | 'sacrifice' | 'lead runner out' | 'popout';

/** A row for each bunting rating, from 1. */
export const BUNT_CHART: readonly D20Table<BuntResult>[] = [
  [
    [1, 'single'],
    [18, 'sacrifice'],
    [19, 'lead runner out'],
    [20, 'popout'],
  ],
  [
    [1, 'single'],
    [17, 'sacrifice'],
    [19, 'lead runner out'],
    [20, 'popout'],
  ],
  [
    [1, 'single'],
    [15, 'sacrifice'],
    [18, 'lead runner out'],
    [20, 'popout'],
  ],
  [
    [1, 'single'],
    [13, 'sacrifice'],
    [17, 'lead runner out'],
    [20, 'popout'],
  ],
  [
    [10, 'sacrifice'],
    [16, 'lead runner out'],
    [20, 'popout'],
  ],
];

export const RULES = {
  /** Added to the bunting rating with a runner on third. */
  squeezePenalty: 2,
  /** Added to the running rating with two out. */
  twoOutBonus: 2,
  /** No steal and no try for a base is safe on a higher d20. */
  bestChance: 19,
  /** Past his endurance, a pitcher tires once this many batters have reached base in one inning. */
  runnersToTire: 2,
  /** This far past it, he tires anyway. */
  inningsToExhaust: 3,
  outOfPosition: { range: 5, error: 12 },
  /** For cards that lack a rating. Running and stealing go by the steal letter where there is one. */
  unrated: { running: 13, bunting: 3, error: 2, wildPitch: 2, starter: 6, reliever: 2 },
  byStealLetter: { A: 17, B: 15, C: 13, D: 11, E: 9 } as Readonly<Record<string, number>>,
} as const;

export interface ChartEntry {
  /** As printed on the cards. */
  result: string;
  effect: string;
}

export interface ChartSection {
  title: string;
  entries: readonly ChartEntry[];
}

const section = (title: string, ...pairs: [result: string, effect: string][]): ChartSection => ({
  title,
  entries: pairs.map(([result, effect]) => ({ result, effect })),
});

const TEXTS = new Map(baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id, text }) => [id, text])));

/** An outcome as the cards print it. */
export const textOf = (outcome: string): string => TEXTS.get(outcome) ?? outcome;

const RUNNER_EFFECTS: Record<OutRule['runners'], string> = {
  hold: 'Batter out; runners hold.',
  advance: 'Batter out; all runners advance one base.',
  'third-scores': 'Batter out; a runner on third scores; others hold.',
  'third-tries': 'Batter out; a runner on third may try for home; others hold.',
  'double-play':
    'With a runner on first, a double play, and others advance one base. Otherwise batter out; runners hold.',
  force:
    'A runner on first is forced out, the batter is safe, and others advance one base. Otherwise as gb A.',
};

function effectOf(rule: ResultRule): string {
  if ('runners' in rule) return RUNNER_EFFECTS[rule.runners];
  if (rule.type !== 'hit') return 'Batter to first; runners advance only if forced.';
  if (rule.bases === 4) return 'The batter and all runners score.';
  const runners = ['runners advance one base', 'runners advance two bases', 'all runners score'][
    rule.advance - 1
  ];
  const extra = rule.extraBase ? ', and the lead runner still on base may try for one more' : '';
  return `Batter to ${['first', 'second', 'third'][rule.bases - 1]}; ${runners}${extra}.`;
}

/** The outcomes for which `describe` says the same, as one entry each. */
function entriesBy(
  describe: (rule: ResultRule) => string | undefined,
): [results: string, description: string][] {
  const groups = new Map<string, string[]>();
  for (const [outcome, rule] of Object.entries(RESULT_CHART)) {
    const description = describe(rule);
    if (description) groups.set(description, [...(groups.get(description) ?? []), textOf(outcome)]);
  }
  return [...groups].map(([description, texts]) => [texts.join(', '), description]);
}

function rangesOf<Value>(table: D20Table<Value>, nameOf: (value: Value) => string = String): string {
  const ranges = table.map(([upTo, value], at) => {
    const from = (table[at - 1]?.[0] ?? 0) + 1;
    return `${from === upTo ? from : `${from}-${upTo}`}: ${nameOf(value)}`;
  });
  return `${ranges.join('; ')}.`;
}

function redirectEffect(outcome: string): string {
  const { hit, upTo, outs } = REDIRECT_CHART[outcome]!;
  const limit = {
    power: `1 to the batter's power (${DEFAULT_POWER} unless the card says)`,
    range: `1 to that fielder's range (${DEFAULT_FIELDING} if unrated)`,
  }[upTo as string];
  const others = outs.map(([last, out]) => {
    const text = upTo === 'range' ? textOf(out).replace(/ \(\w+\)/, '') : textOf(out);
    return last === D20 ? `otherwise ${text}` : `up to ${last}, ${text}`;
  });
  return `${textOf(hit)} on ${limit ?? `1-${upTo}`}; ${others.join('; ')}.`;
}

/** The first page: how to read the cards, and what each result does to the batter and the runners. */
export const RUNNER_CHART: readonly ChartSection[] = [
  section(
    'The roll',
    ['d6', "1-3 reads that column of the batter's card, 4-6 of the pitcher's."],
    ['2d6', 'Picks the row. Where the cell is split, the d20 picks the result.'],
    [
      'd100',
      'Two d10, thrown with the others. It decides wild pitches and errors, on the chart "Playing the game".',
    ],
    [
      'Sides',
      "With two sides, read the one for the opponent's hand. A switch hitter bats opposite the pitcher.",
    ],
  ),
  section('On base', ...entriesBy((rule) => ('runners' in rule ? undefined : effectOf(rule)))),
  section('Outs', ...entriesBy((rule) => ('runners' in rule ? effectOf(rule) : undefined)), [
    'Third out',
    'No run scores on a play that puts the batter or a forced runner out for the third out.',
  ]),
  section(
    'Roll the d20 again',
    ['BP-HR', redirectEffect('bp_homerun')],
    ['BP-SI', redirectEffect('bp_single')],
    ['GB X', redirectEffect('xcheck_ss')],
    ['FLY X', redirectEffect('xcheck_cf')],
    ['CATCH X', redirectEffect('xcheck_c')],
    [
      'Keep',
      `Last, see the Keep line of the card that was not read. A play outside its numbers there is a ${NOT_KEPT}.`,
    ],
    [
      'Keep: HR 1-3, 3B never',
      "A home run from the opponent's card stands on 1-3, and a triple never. 1B is a single, SO a strikeout.",
    ],
  ),
];

const ERROR_EFFECTS = ['out, but runners go one base', 'safe, and all go one base', 'safe, two bases'];
const { unrated, outOfPosition, bestChance } = RULES;

/** The second page: fielding, running, bunting and pitching. */
export const GAME_CHART: readonly ChartSection[] = [
  section(
    'With a runner on base, read the d100 first',
    [
      'Wild pitch',
      "The pitcher's rating takes the top numbers: 2 is 99-100. Runners go one base; the batter stays up.",
    ],
    ['Passed ball', "The catcher's PB takes the numbers just below those, with the same effect."],
  ),
  section(
    'Who fields it (d20), unless the result or its X-check names the fielder',
    ...entriesBy(({ fielder }) =>
      fielder !== 'deep' && fielder! in FIELDER_CHART
        ? rangesOf<string>(FIELDER_CHART[fielder as BallType])
        : undefined,
    ),
    ['Other hits and flies', `${rangesOf<string>(FIELDER_CHART.deep)} No one fields a home run.`],
  ),
  section(
    "Errors: the d100 is no higher than that fielder's e number",
    ['On a hit', 'The batter and the runners each take one base more, and no one tries for another.'],
    ...Object.entries(ERROR_CHART).map(([group, table]): [string, string] => [
      `On an out, ${group === 'battery' ? 'P or C' : group} (d20)`,
      rangesOf<number>(table, (bases) => ERROR_EFFECTS[bases]!),
    ]),
    [
      'No runner can go',
      'With the bases empty or two out, "out, but" is a plain out, and no error is charged.',
    ],
    [
      'Fields: SS 2 e3',
      'The position, its range for X-checks, and its e number. Outfielders may play any outfield position.',
    ],
    [
      'Out of position',
      `Range ${outOfPosition.range}, e${outOfPosition.error} or the player's highest e number if that is more.`,
    ],
  ),
  section(
    'Running (d20)',
    [
      'Try for a base',
      `Safe on 1 to running, +${RULES.twoOutBonus} if two were out, at most ${bestChance}; otherwise out. Others hold.`,
    ],
    [
      'Steal',
      `Of second or third, if it is empty. Safe on 1 to stealing plus the catcher's arm, at most ${bestChance}; otherwise out.`,
    ],
  ),
  section(
    'Bunting (d20), with a runner on base and fewer than two out',
    ...BUNT_CHART.map((row, at): [string, string] => [`Bunting ${at + 1}`, rangesOf(row)]),
    [
      'Results',
      'Single: SINGLE*. Sacrifice: gb C. Lead runner out: batter safe, others go one base. No errors.',
    ],
    ['Squeeze', `With a runner on third, read ${RULES.squeezePenalty} rows further down, or the last.`],
  ),
  section(
    'Pitching, and cards without ratings',
    [
      'Tiring',
      `After his starter or reliever innings, once ${RULES.runnersToTire} batters reach base in an inning; ${RULES.inningsToExhaust} innings later in any case.`,
    ],
    ['Tired', 'For the rest of the game, a strikeout on his card is a WALK. No keep number applies to it.'],
    [
      'No rating',
      `Bunting ${unrated.bunting}, e${unrated.error}, arm 0, PB 0, wild pitch ${unrated.wildPitch}. Endurance serves for its role, or else starter ${unrated.starter}, reliever ${unrated.reliever}.`,
    ],
    [
      'No running or stealing',
      `By steal letter: ${Object.entries(RULES.byStealLetter)
        .map((pair) => pair.join(' '))
        .join(', ')}. With no letter, ${unrated.running}.`,
    ],
  ),
];
