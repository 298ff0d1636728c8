export interface ChartEntry {
  /** As printed on the cards. */
  result: string;
  effect: string;
}

const entries = (...pairs: [result: string, effect: string][]): ChartEntry[] =>
  pairs.map(([result, effect]) => ({ result, effect }));

/** The one-page chart: what each result does to the batter and the runners. */
export const RUNNER_CHART: readonly { title: string; entries: readonly ChartEntry[] }[] = [
  {
    title: 'The roll',
    entries: entries(
      ['d6', "1-3 reads that column of the batter's card, 4-6 of the pitcher's."],
      ['2d6', 'Picks the row. Where the cell is split, the d20 picks the result.'],
      [
        'Sides',
        "With two sides, read the one for the opponent's hand. A switch hitter bats opposite the pitcher.",
      ],
    ),
  },
  {
    title: 'On base',
    entries: entries(
      ['HOMERUN', 'The batter and all runners score.'],
      ['TRIPLE', 'Batter to third; all runners score.'],
      ['DOUBLE***', 'Batter to second; all runners score.'],
      ['DOUBLE**', 'Batter to second; runners advance two bases.'],
      ['DOUBLE (pull), DOUBLE (cf)', 'As DOUBLE**, and a runner from first may try for home.'],
      ['SINGLE**', 'Batter to first; runners advance two bases.'],
      ['SINGLE*', 'Batter to first; runners advance one base.'],
      ['SINGLE (cf)', 'As SINGLE*, and the lead runner may try for one more.'],
      ['WALK, HBP', 'Batter to first; runners advance only if forced.'],
    ),
  },
  {
    title: 'Outs',
    entries: entries(
      ['strikeout, lineout, popout', 'Batter out; runners hold.'],
      ['fly A', 'Batter out; all runners advance one base.'],
      ['fly (lf) B, fly (cf) B, fly (rf) B', 'Batter out; a runner on third scores; others hold.'],
      ['fly B?', 'Batter out; a runner on third may try for home; others hold.'],
      [
        'gb A',
        'With a runner on first, a double play, and others advance one base. Otherwise batter out; runners hold.',
      ],
      [
        'gb B',
        'A runner on first is forced out, the batter is safe, and others advance one base. Otherwise as gb A.',
      ],
      ['gb C', 'Batter out; all runners advance one base.'],
    ),
  },
  {
    title: 'Roll the d20 again',
    entries: entries(
      ['BP-HR', "HOMERUN on 1 to the batter's power (10 unless the card says); otherwise fly B."],
      ['BP-SI', 'SINGLE* on 1-10; otherwise lineout.'],
      [
        'GB X, FLY X, CATCH X',
        "SINGLE* on 1 to that fielder's rating (3 unless the card says); otherwise gb B, fly B or popout.",
      ],
    ),
  },
  {
    title: 'Running and tiring',
    entries: entries(
      [
        'Steal, or try for a base',
        'By steal rating, safe on A 1-17, B 1-15, C 1-13, D 1-11, E 1-9; otherwise out. No rating is C.',
      ],
      [
        'Endurance',
        "Once a pitcher has thrown that many innings, a strikeout on the pitcher's card is a WALK.",
      ],
    ),
  },
];
