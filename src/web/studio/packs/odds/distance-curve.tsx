import { useState } from 'preact/hooks';
import { brief, percent, whole } from '../../../ui/numbers.ts';
import { Chart } from '../../common/chart.tsx';
import { Segments } from '../../common/fields.tsx';
import { Panel } from '../../common/pieces.tsx';
import { Verdict } from '../../common/status.tsx';
import type { Curve } from '../jobs/odds.ts';
import { thin } from '../thin.ts';

type View = 'near' | 'log' | 'all';

const VIEWS: [View, string][] = [
  ['near', 'Near'],
  ['log', 'Near, log scale'],
  ['all', 'Whole list'],
];

/** `strays` is the chance that a pack holds any card beyond the radius. */
export function DistanceCurve({ curve, strays }: { curve: Curve; strays: number }) {
  const { start, radius, tail, median, points } = curve;
  const [chosen, setView] = useState<View>('near');
  const view = tail === null ? 'all' : chosen;
  return (
    <Panel
      title={`Distance from ${start}`}
      aside={tail !== null && <Segments label="Scale" value={view} options={VIEWS} onChange={setView} />}
    >
      <Chart
        label={`Each card's chance in one draw, by its number. It is highest at ${start}, and the ${radius} mark is drawn on each side.`}
        height={320}
        of={[curve, view]}
        options={({ areaY, dot, line, pointerX, ruleX, text, tip }, width) => {
          const reach = view === 'all' ? Infinity : Math.max(1.6 * radius, 5);
          const shown = points.filter(({ number }) => Math.abs(number - start) <= reach);
          const isFar = ({ number }: { number: number }) => Math.abs(number - start) > radius;
          const drawn = [...thin(shown.filter(isFar)), ...thin(shown.filter((point) => !isFar(point)))].sort(
            (one, other) => one.number - other.number,
          );
          const isAlone = ({ stretch }: { stretch: number }, at: number) =>
            drawn[at - 1]?.stretch !== stretch && drawn[at + 1]?.stretch !== stretch;
          const edges = [start - radius, start + radius].filter((number) => number >= 0);
          const place = { x: 'number', y: 'chance' };
          const isCrowded = view === 'all' || width < 500;
          return {
            marginLeft: view === 'near' ? 52 : 82,
            marginTop: 40,
            marginBottom: 42,
            x: { label: 'Card number', tickFormat: 'd', inset: 12 },
            y: {
              type: view === 'near' ? 'linear' : 'log',
              label: 'Chance in one draw',
              grid: true,
              ticks: 5,
              tickFormat: view === 'near' ? percent : (chance: number) => `1 in ${brief(1 / chance)}`,
            },
            marks: [
              view === 'near'
                ? areaY(drawn, { ...place, z: 'stretch', fill: 'var(--gold)', fillOpacity: 0.55 })
                : null,
              line(drawn, { ...place, z: 'stretch', stroke: 'var(--accent)', strokeWidth: 2 }),
              dot(drawn.filter(isAlone), { ...place, r: 2, fill: 'var(--accent)' }),
              ruleX(edges, { stroke: 'var(--ink)', strokeDasharray: '5 4', strokeWidth: 1.5 }),
              text(isCrowded ? edges.slice(-1) : edges, {
                x: (number) => number,
                text: () => `${radius} away`,
                frameAnchor: 'top',
                dy: -16,
                fontWeight: 600,
              }),
              tip(
                drawn,
                pointerX({
                  ...place,
                  title: ({ number, chance }) =>
                    `Card ${number}, ${whole(Math.abs(number - start))} away\n1 in ${brief(1 / chance)} draws`,
                }),
              ),
            ],
          };
        }}
      />
      <p>
        Half of all draws fall within <b>{whole(median)}</b> of the start.{' '}
        <Verdict good={tail !== null && strays < tail}>
          {tail === null
            ? `No available card is within ${radius}, so packs come from the nearest ones.`
            : `A pack holds a card more than ${radius} away ${percent(strays)} of the time; the promise is below ${percent(tail)}.`}
        </Verdict>
      </p>
    </Panel>
  );
}
