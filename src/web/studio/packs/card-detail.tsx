import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { type Card, pipsOf } from '../../../packs/card.ts';
import { fullName } from '../../../packs/finder.ts';
import { figure } from '../../../packs/odds/report.ts';
import { LargeCard } from '../../cards/card-face.tsx';
import { picturesToShow } from '../../cards/pictures.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Facts } from '../common/layout.tsx';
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

function Value({ text }: { text: string }) {
  if (!/^https?:\/\/\S+$/i.test(text)) return <>{text}</>;
  return (
    <a href={text} target="_blank" rel="noreferrer">
      {text}
    </a>
  );
}

export function CardDetail({ list, setup, prepared }: Lab) {
  useEffect(() => () => showCard(undefined), []);
  const pull = shown.value;
  const card = pull && list.cardOf.get(pull.id);
  if (!card) return null;
  const printing = card.printings[pull.printing ?? 0];
  const extra = Object.entries({ ...card.extra, ...printing?.extra }).filter(([, text]) => text);
  return (
    <Dialog
      title={fullName(card)}
      wide={!!picturesToShow(card, printing).back}
      onClose={() => showCard(undefined)}
    >
      <LargeCard card={card} looks={list.looks} variant={pull.variant} printing={printing} />
      <Facts
        facts={[
          ['Id', card.id],
          ['Type', card.type],
          ['Rarity', card.rarity],
          ['Aspects', pipsOf(card).join(', ')],
          ['Printing', [pull.variant, printing?.number].filter(Boolean).join(', number ')],
          ['Dealt', pull.slot && `to slot ${pull.slot}, by ${pull.source}`],
          ...extra.map(([heading, text]) => [heading, <Value key={heading} text={text} />] as const),
        ]}
      />
      {prepared.outline && <CardOdds setup={setup} card={card} />}
      <div class="row actions">
        <SvgButton name={card.id} source={{ kind: 'list', list: setup.list, ids: [card.id] }} />
      </div>
    </Dialog>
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
