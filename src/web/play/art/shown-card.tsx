import type { GameCard } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { tip } from '../../ui/tooltip.tsx';
import { Card } from './card.tsx';
import { termsIn } from './rules-text.tsx';
import './shown-card.css';

interface Props {
  card: GameCard | CardFace;
  copies?: number | undefined;
  tabIndex?: number;
}

/** A card that is only looked at. It takes the focus so that its keywords can explain themselves. */
export function ShownCard({ card, copies = 1, tabIndex = 0 }: Props) {
  return (
    <button
      type="button"
      class="card-slot explained"
      tabIndex={tabIndex}
      {...tip(...termsIn(card.text), ...(card.flavour ? [`“${card.flavour}”`] : []))}
    >
      <Card card={card} />
      {copies > 1 && <span class="card-tag">×{copies}</span>}
    </button>
  );
}
