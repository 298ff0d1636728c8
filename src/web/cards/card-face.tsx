import './cards.css';
import type { ComponentChildren } from 'preact';
import { type Card, pipsOf } from '../../packs/card.ts';
import { fullName } from '../../packs/plan/finder.ts';
import { costOf } from '../../packs/sealed/deck.ts';
import { classes } from '../ui/classes.ts';
import { Icon } from '../ui/icon.tsx';
import { type AspectLook, iconOf, type Looks, rarityLook } from './looks.ts';

const MAX_PIPS = 5;

export function Pip({ look }: { look: AspectLook }) {
  return (
    <span class="pip" style={look.style} role="img" aria-label={look.name} title={look.name}>
      {look.letters}
    </span>
  );
}

function Pips({ card, looks }: { card: Card; looks: Looks }) {
  return (
    <span class="pips">
      {pipsOf(card)
        .slice(0, MAX_PIPS)
        .map((name, at) => (
          <Pip key={at} look={looks.aspect(name)} />
        ))}
    </span>
  );
}

/** A shape for the rarity. With `named`, its name follows. */
export function Rarity({ rarity, named }: { rarity: string | undefined; named?: boolean }) {
  if (!rarity) return null;
  const { colour, symbol } = rarityLook(rarity);
  return (
    <span class="rarity" title={rarity}>
      <i class={symbol} style={{ background: colour }} />
      <span class={named ? 'clip' : 'sr-only'}>{rarity}</span>
    </span>
  );
}

interface CardProps {
  card: Card;
  looks: Looks;
  variant?: string;
  onClick(): void;
}

const isSpecial = (variant = 'Normal') => variant !== 'Normal';

export function CardTile({ card, looks, variant, onClick }: CardProps) {
  const cost = costOf(card);
  const pattern = [...card.id].reduce((total, letter) => total + letter.codePointAt(0)!, 0) % 4;
  return (
    <button type="button" class={classes('tile paper', isSpecial(variant) && 'shiny')} onClick={onClick}>
      <span class="tile-name">
        <b>{card.name}</b>
        {card.subtitle && <small class="clip">{card.subtitle}</small>}
      </span>
      <span
        class={`tile-art pattern-${pattern}`}
        style={{ ...looks.aspectsOf(card)[0]!.style, '--colours': looks.backgroundOf(card) }}
      >
        <Icon name={iconOf(card)} />
        {cost !== undefined && (
          <span class="cost">
            <span class="sr-only">cost </span>
            {cost}
          </span>
        )}
        <Pips card={card} looks={looks} />
        {isSpecial(variant) && <span class="tile-variant clip">{variant}</span>}
      </span>
      <span class="tile-type clip">{card.type}</span>
      <span class="tile-foot">
        <Rarity rarity={card.rarity} named />
        <span>{card.number}</span>
      </span>
    </button>
  );
}

interface RowProps extends CardProps {
  count?: number;
  /** What a click does, where that is more than showing the card. */
  action?: string;
  tabIndex?: number;
  pressed?: boolean;
  children?: ComponentChildren;
}

export function CardRow({
  card,
  looks,
  variant,
  count = 1,
  action,
  tabIndex,
  pressed,
  onClick,
  children,
}: RowProps) {
  return (
    <button type="button" class="card-row" aria-pressed={pressed} tabIndex={tabIndex} onClick={onClick}>
      {action && <span class="sr-only">{action}: </span>}
      <Rarity rarity={card.rarity} />
      <span class="clip grow" title={fullName(card)}>
        {count > 1 && <b>{count}× </b>}
        <span class="card-name">{card.name}</span>
        {card.subtitle && <span class="muted">, {card.subtitle}</span>}
      </span>
      {isSpecial(variant) && <span class="tag variant clip">{variant}</span>}
      <Pips card={card} looks={looks} />
      {children}
    </button>
  );
}
