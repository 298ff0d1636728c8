import type { ComponentChildren } from 'preact';
import { groupBy } from '../../../../core/groups.ts';
import { sum } from '../../../../core/stats.ts';
import { counted } from '../../../../core/words.ts';
import { figure } from '../../../../packs/odds/report.ts';
import type { Odds } from '../../../../packs/odds/types.ts';
import { Chart } from '../../common/chart.tsx';
import { Panel } from '../../common/pieces.tsx';
import { rarityLook } from '../looks.ts';
import { thin } from '../thin.ts';

const MOST_ROWS = 12;
const ROW_HEIGHT = 54;
const NAMES_IN_A_TIP = 3;

/** Cards of one rarity that come equally often are one mark, as large as they are many. */
function tiersOf(odds: Odds) {
  const dealt = odds.cards.filter(({ perPack }) => perPack > 0);
  const groups = groupBy(dealt, ({ rarity, perPack }) => `${rarity} ${perPack.toPrecision(2)}`);
  return [...groups.values()].map((cards) => ({
    rarity: cards[0]!.rarity ?? 'No rarity',
    packs: cards.length / sum(cards.map(({ perPack }) => perPack)),
    count: cards.length,
    names: cards.slice(0, NAMES_IN_A_TIP).map(({ name }) => name),
  }));
}

export function CardPlot({ odds, children }: { odds: Odds; children: ComponentChildren }) {
  const rarities = odds.rarities.slice(0, MOST_ROWS).map(({ rarity }) => rarity);
  return (
    <Panel title="How rare each card is" aside={children}>
      <p class="muted small">Each circle is the cards that come at one rate, in any variant.</p>
      <Chart
        label="Packs opened for each copy of a card, by rarity. The table by card has the same figures."
        height={rarities.length * ROW_HEIGHT + 56}
        of={[odds]}
        options={({ dot, pointer, text, tip }, width) => {
          const tiers = thin(tiersOf(odds)).sort((one, other) => other.count - one.count);
          const rates = tiers.map(({ packs }) => packs);
          const place = { x: 'packs', y: 'rarity' };
          const most = tiers[0]!.count;
          return {
            marginLeft: 84,
            marginTop: 8,
            marginBottom: 44,
            x: {
              type: 'log',
              domain: [Math.min(...rates) / 1.5, Math.max(...rates) * 1.5],
              label: 'One copy in so many packs',
              grid: true,
              ticks: width < 600 ? 3 : 10,
              tickFormat: ',',
            },
            y: {
              domain: rarities,
              label: null,
              grid: true,
              tickSize: 0,
              tickFormat: (rarity: string) => rarity.slice(0, 11),
            },
            r: { range: [0, 24] },
            marks: [
              dot(tiers, {
                ...place,
                r: ({ count }) => Math.max(count, most / 30),
                fill: ({ rarity }) => rarityLook(rarity).colour,
                fillOpacity: 0.85,
              }),
              text(
                tiers.filter(({ count }) => count > most / 5),
                { ...place, text: 'count', fill: '#fff', fontWeight: 600 },
              ),
              tip(
                tiers,
                pointer({
                  ...place,
                  title: ({ count, packs, names }) =>
                    `${counted(count, 'card')}, each 1 in about ${figure(packs)} packs\n${names.join('\n')}${count > names.length ? '\n…' : ''}`,
                }),
              ),
            ],
          };
        }}
      />
    </Panel>
  );
}
