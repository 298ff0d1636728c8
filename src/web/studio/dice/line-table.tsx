import type { StatLine } from '../../../dice/baseball/player.ts';
import { slashLine } from '../../../dice/baseball/simulate.ts';
import { DataTable } from '../common/data-table.tsx';

const SLASHES = ['avg', 'obp', 'slg'] as const;
const RATES = [
  ['HR', 'homeruns'],
  ['BB', 'walks'],
  ['SO', 'strikeouts'],
] as const;

export const battingRate = (rate: number) => rate.toFixed(3).replace(/^0/, '');

/** Batting lines side by side. Those that are missing or empty are left out. */
export function LineTable({ lines }: { lines: readonly [label: string, line: StatLine | undefined][] }) {
  const rows = lines.flatMap(([label, line]) => (line?.pa ? { label, line } : []));
  type Row = (typeof rows)[number];
  return (
    <DataTable
      label="Batting lines"
      rows={rows}
      columns={[
        { title: 'Line', cell: ({ label }) => label },
        ...SLASHES.map((rate) => ({
          title: rate.toUpperCase(),
          number: true,
          cell: ({ line }: Row) => battingRate(slashLine(line)[rate]),
        })),
        ...RATES.map(([title, play]) => ({
          title,
          number: true,
          cell: ({ line }: Row) => `${((100 * line[play]) / line.pa).toFixed(1)}%`,
        })),
      ]}
    />
  );
}
