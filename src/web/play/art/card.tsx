/** A game card, front and back, and its cost. */
import { useMemo } from 'preact/hooks';
import { type CardStats, cardStats } from '../../../game/cards.ts';
import type { Cost, GameCard } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { colourOf } from '../state/world.ts';
import { Picture } from './pictures.tsx';
import { explainCard, RulesText, termsIn } from './rules-text.tsx';
import './card.css';

/** One energy. Its icon tells the colour apart without colour. */
export function Pip({ colour }: { colour: string }) {
  const { hex, icon } = colourOf(colour);
  return (
    <span class="pip" style={{ '--tone': hex }}>
      <Icon name={icon} />
    </span>
  );
}

function costText({ any, pips }: Cost): string {
  const coloured = [...new Set(pips)].map(
    (id) => `${pips.filter((pip) => pip === id).length} ${colourOf(id).name}`,
  );
  return [...coloured, ...(any ? [`${any} of any colour`] : [])].join(' and ') || 'nothing';
}

export function CostPips({ cost }: { cost: Cost }) {
  return (
    <span class="cost" role="img" aria-label={`Costs ${costText(cost)}.`}>
      {(cost.any > 0 || cost.pips.length === 0) && <span class="pip any">{cost.any}</span>}
      {cost.pips.map((colour, at) => (
        <Pip key={at} colour={colour} />
      ))}
    </span>
  );
}

export function cardTones({ colours }: Pick<GameCard, 'colours'>) {
  return { '--tone': colourOf(colours[0]).hex, '--tone2': colourOf(colours.at(-1)).hex };
}

/** A sentence a line reads faster, while there is room for it. */
const linesOf = (text: string) => (text.length > 64 ? [text] : text.split(/(?<=\.) /));

interface Props {
  card: GameCard | CardFace;
  /** The figures as they stand in a battle. */
  live?: Partial<CardStats> | undefined;
}

/** A card's face. It takes the size of its parent. */
export function Card({ card, live }: Props) {
  // A grid of these is rendered again for every row scrolled and every copy added.
  return useMemo(() => <Face card={card} live={live} />, [card, live?.damage, live?.block]);
}

function Face({ card, live }: Props) {
  const printed = 'effects' in card ? cardStats(card) : card;
  const isRare = 'rarity' in card && card.rarity === 'rare';
  const stat = (op: keyof CardStats) => {
    const usual = printed[op];
    const amount = live?.[op] ?? usual;
    return (
      amount > 0 && (
        <span class={classes('card-stat', op)} role="img" aria-label={`${amount} ${op}.`}>
          {amount}
          {amount !== usual && <small>{amount > usual ? '▲' : '▼'}</small>}
        </span>
      )
    );
  };
  return (
    <span class={classes('card', card.type, isRare && 'rare')} style={cardTones(card)}>
      <span class="card-frame">
        <span class={classes('card-name', card.name.length > 17 && 'long')}>{card.name}</span>
        <span class="card-art">
          <Picture art={card} />
          <CostPips cost={card.cost} />
          <span class="card-stats">
            {stat('damage')}
            {stat('block')}
          </span>
        </span>
        <span
          class={classes('card-text', card.text.length > 48 && (card.text.length > 74 ? 'longest' : 'long'))}
        >
          {linesOf(card.text).map((line, at) => (
            <span key={at}>
              <RulesText text={line} />{' '}
            </span>
          ))}
        </span>
        <span class="card-foot">
          <span>
            <span class="card-colours">{card.colours.map((id) => colourOf(id).name).join('·')}</span>{' '}
            {card.type}
          </span>
          <span>{isRare ? '★ Rare' : card.number}</span>
        </span>
      </span>
    </span>
  );
}

export function CardBack() {
  return (
    <span class="card-back">
      <Icon name="windmill" />
    </span>
  );
}

interface ShownCardProps {
  card: GameCard | CardFace;
  copies?: number | undefined;
  tabIndex?: number;
}

/** A card that is only looked at. It takes the focus so that its keywords can explain themselves. */
export function ShownCard({ card, copies = 1, tabIndex = 0 }: ShownCardProps) {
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

/** A card's name and cost, which explains itself. */
export function CardName({ card }: { card: GameCard | CardFace }) {
  return (
    <button type="button" class="card-chip explained" style={cardTones(card)} {...tip(...explainCard(card))}>
      <Icon name={card.icon} />
      {card.name}
      <CostPips cost={card.cost} />
    </button>
  );
}
