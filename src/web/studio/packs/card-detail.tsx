/** The dialog that any tab of the pack lab opens for a card, with its odds. */
import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { Card } from '../../../packs/card.ts';
import { figure } from '../../../packs/odds/report.ts';
import { CardDialog } from '../../cards/card-dialog.tsx';
import { Facts } from '../../ui/layout.tsx';
import { Status } from '../common/status.tsx';
import { SvgButton } from '../print/button.tsx';
import { useJob } from '../work/use-task.ts';
import type { Pull } from './jobs/deal.ts';
import type { Lab } from './lab.ts';
import type { Setup } from './setup.ts';

const shown = signal<(Partial<Pull> & { id: string }) | undefined>(undefined);

export function showCard(pull: typeof shown.value): void {
  shown.value = pull;
}

export function CardDetail({ list, setup, prepared }: Lab) {
  useEffect(() => () => showCard(undefined), []);
  const pull = shown.value;
  const card = pull && list.cardOf.get(pull.id);
  if (!card) return null;
  return (
    <CardDialog
      card={card}
      looks={list.looks}
      variant={pull.variant}
      printing={card.printings[pull.printing ?? 0]}
      facts={[['Dealt', pull.slot && `to slot ${pull.slot}, by ${pull.source}`]]}
      onClose={() => showCard(undefined)}
    >
      {prepared.outline && <CardOdds setup={setup} card={card} />}
      <div class="row actions">
        <SvgButton name={card.id} source={{ kind: 'list', list: setup.list, ids: [card.id] }} />
      </div>
    </CardDialog>
  );
}

function CardOdds({ setup, card }: { setup: Setup; card: Card }) {
  const task = useJob('packs.cardOdds', { setup, id: card.id });
  const odds = task.value;
  const rate = ({
    oneIn,
    perPack,
    interval,
  }: {
    oneIn: number | null;
    perPack: number;
    interval?: unknown;
  }) =>
    (interval ? 'about ' : '') +
    (oneIn === null ? 'never' : oneIn < 1 ? `${figure(perPack)} a pack` : `1 in ${figure(oneIn)} packs`);
  return (
    <>
      <h3>Odds</h3>
      <Status task={task} doing="Working them out" inline />
      {odds && (
        <Facts
          facts={[
            ['Any variant', rate(odds)],
            ...(odds.variants.length > 1
              ? odds.variants.map((each) => [each.variant, rate(each)] as const)
              : []),
            ['Longest drought', odds.drought !== null && counted(odds.drought, 'pack')],
          ]}
        />
      )}
    </>
  );
}
