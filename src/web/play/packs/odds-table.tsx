/** A pack's cards with their exact odds, a few at first. */
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { CardNumber, GameCard } from '../../../game/model.ts';
import { Button } from '../../ui/button.tsx';
import { whole } from '../../ui/numbers.ts';
import { CardName } from '../art/card.tsx';
import { useFaces } from '../state/faces.ts';

const MORE_LISTED = 50;

/** Expected copies a pack, as a figure that people can feel. */
export const inHundred = (perPack: number) =>
  (perPack * 100).toLocaleString('en', { maximumSignificantDigits: 3 });

interface Props {
  /** In the order to list them. */
  cards: { number: CardNumber; perPack: number }[];
  firstListed: number;
  /** A run's cards. Without them, the campaign's are fetched as they are listed. */
  faces?: Record<CardNumber, GameCard>;
  /** One more column. */
  detail: { heading: string; of(card: CardNumber): ComponentChildren };
}

export function OddsTable({ cards, firstListed, faces, detail }: Props) {
  const [shown, setShown] = useState(firstListed);
  const listed = cards.slice(0, shown);
  const fetched = useFaces(faces ? [] : listed.map(({ number }) => number)).value;
  return (
    <>
      <table class="table small">
        <thead>
          <tr>
            <th scope="col">Card</th>
            <th scope="col" class="number">
              {detail.heading}
            </th>
            <th scope="col" class="number">
              In 100 packs
            </th>
          </tr>
        </thead>
        <tbody>
          {listed.map(({ number, perPack }) => {
            const face = faces?.[number] ?? fetched?.find((each) => each.number === number);
            return (
              <tr key={number}>
                <td>{face ? <CardName card={face} /> : number}</td>
                <td class="number">{detail.of(number)}</td>
                <td class="number">{inHundred(perPack)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {shown < cards.length && (
        <Button size="compact" onClick={() => setShown(shown + MORE_LISTED)}>
          Show more of the {whole(cards.length)}
        </Button>
      )}
    </>
  );
}
