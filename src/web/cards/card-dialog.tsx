/** One card in a dialog: large, with both faces, above everything that its list says of it. */
import type { ComponentChildren, ComponentProps } from 'preact';
import { pipsOf } from '../../packs/card.ts';
import { fullName } from '../../packs/finder.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Facts } from '../ui/layout.tsx';
import { LargeCard } from './card-face.tsx';
import { picturesToShow } from './pictures.tsx';

interface Props extends ComponentProps<typeof LargeCard> {
  onClose(): void;
  /** Facts that the list doesn't hold, such as how the card was dealt. */
  facts?: readonly (readonly [name: string, value: ComponentChildren])[];
  children?: ComponentChildren;
}

function Value({ text }: { text: string }) {
  if (!/^https?:\/\/\S+$/i.test(text)) return <>{text}</>;
  return (
    <a href={text} target="_blank" rel="noreferrer">
      {text}
    </a>
  );
}

export function CardDialog({ onClose, facts = [], children, ...face }: Props) {
  const { card, variant, printing = card.printings[0] } = face;
  const extra = Object.entries({ ...card.extra, ...printing?.extra }).filter(([, text]) => text);
  return (
    <Dialog title={fullName(card)} wide={!!picturesToShow(card, printing).back} onClose={onClose}>
      <LargeCard {...face} />
      <Facts
        facts={[
          ['Id', card.id],
          ['Type', card.type],
          ['Rarity', card.rarity],
          ['Aspects', pipsOf(card).join(', ')],
          ['Printing', [variant, printing?.number && `number ${printing.number}`].filter(Boolean).join(', ')],
          ...facts,
          ...extra.map(([heading, text]) => [heading, <Value key={heading} text={text} />] as const),
        ]}
      />
      {children}
    </Dialog>
  );
}
