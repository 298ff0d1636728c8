import './card-face.css';
import type { ComponentChildren } from 'preact';
import { describePlayer, detailsOf, redirectLines } from '../../../dice/baseball/player.ts';
import type { BuiltCard } from '../../../dice/card.ts';
import { DiceGrid, type GridCell } from '../../ui/dice-grid.tsx';
import { outcomesOf } from './balance.ts';
import { sideName } from './player.ts';

const TONES = new Map([
  ['homerun', '#f6b942'],
  ['triple', '#f8cf85'],
  ['double', '#fadfa6'],
  ['single', '#bfe3b4'],
  ['walk', '#c2ddf2'],
  ['hbp', '#c2ddf2'],
  ['strikeout', '#f3d3cb'],
  ['xcheck', '#e0d6ee'],
]);
const PLAIN_TONE = '#fffaf0';

export const toneOf = (category = '') => TONES.get(category) ?? PLAIN_TONE;

interface Props {
  card: BuiltCard;
  lit?: GridCell | undefined;
  /** In place of the player's name and details. */
  heading?: ComponentChildren;
  children?: ComponentChildren;
}

export function CardFace({ card, lit, heading, children }: Props) {
  const outcomes = outcomesOf(card.kind);
  const side = sideName(detailsOf(card).side);
  return (
    <figure class="card-face panel paper">
      <figcaption>
        {heading ?? (
          <>
            <div class="row">
              <h3 class="grow">{card.name}</h3>
              {side && <span class="chip">{side}</span>}
            </div>
            <p class="muted small">{[describePlayer(card) || card.kind, card.contract].join(' · ')}</p>
          </>
        )}
      </figcaption>
      <DiceGrid
        label={`${card.name}, under ${card.contract}`}
        columns={card.columns}
        lit={lit}
        tone={(outcome) => toneOf(outcomes.find(({ id }) => id === outcome)?.category)}
      />
      {!heading && (
        <ul class="redirects">
          {redirectLines(card).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      {children}
    </figure>
  );
}
