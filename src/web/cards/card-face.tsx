/** A list's card on screen: as a tile, as a row, or large. It is drawn from its columns, under its picture if any. */
import { isRepeatPress } from '../ui/button.tsx';
import { Picture, picturesToShow } from './pictures.tsx';
import './cards.css';
import type { ComponentChildren } from 'preact';
import { costOf } from '../../draft/ratings.ts';
import { type Card, type Printing, pipsOf } from '../../packs/card.ts';
import { fullName } from '../../packs/finder.ts';
import { classes } from '../ui/classes.ts';
import { Icon } from '../ui/icon.tsx';
import { type AspectLook, iconOf, type Looks, rarityLook } from './looks.ts';

const MAX_PIPS = 5;

/** For a virtual list of `CardRow`s. A finger needs more room than a mouse. */
export const CARD_ROW_HEIGHT = matchMedia('(pointer: coarse)').matches ? 44 : 32;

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

export function Cost({ card }: { card: Card }) {
  const cost = costOf(card);
  if (cost === undefined) return null;
  return (
    <span class="cost">
      <span class="sr-only">cost </span>
      {cost}
    </span>
  );
}

interface FaceProps {
  card: Card;
  looks: Looks;
  variant?: string | undefined;
  /** Whose picture to show. The card's own by default. */
  printing?: Printing | undefined;
}

interface CardProps extends FaceProps {
  /** Makes it a toggle. */
  pressed?: boolean;
  onClick(event: MouseEvent): void;
}

const isSpecial = (variant = 'Normal') => variant !== 'Normal';

function DrawnFace({ card, looks, variant }: FaceProps) {
  const pattern = [...card.id].reduce((total, letter) => total + letter.codePointAt(0)!, 0) % 4;
  return (
    <>
      <span class="tile-name">
        <b>{card.name}</b>
        {card.subtitle && <small class="clip">{card.subtitle}</small>}
      </span>
      <span
        class={`tile-art pattern-${pattern}`}
        style={{ ...looks.aspectsOf(card)[0]!.style, '--colours': looks.backgroundOf(card) }}
      >
        <Icon name={iconOf(card)} />
        <Cost card={card} />
        <Pips card={card} looks={looks} />
        {isSpecial(variant) && <span class="tile-variant clip">{variant}</span>}
      </span>
      <span class="tile-type clip">{card.type}</span>
      <span class="tile-foot">
        <Rarity rarity={card.rarity} named />
        <span>{card.number}</span>
      </span>
    </>
  );
}

export function CardTile({ onClick, pressed, ...face }: CardProps) {
  const { front } = picturesToShow(face.card, face.printing);
  return (
    <button
      type="button"
      class={classes('tile paper', isSpecial(face.variant) && 'shiny')}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <DrawnFace {...face} />
      {front && <Picture key={front} address={front} />}
    </button>
  );
}

/** A card large enough to read, with its back beside it where the list has a picture of one. */
export function LargeCard(face: FaceProps) {
  const { card, printing, variant } = face;
  const { front, back } = picturesToShow(card, printing);
  return (
    <div class="large-card">
      <div class={classes('tile paper', isSpecial(variant) && 'shiny')}>
        <DrawnFace {...face} />
        {front && <Picture key={front} address={front} alt={`The front of ${fullName(card)}`} />}
      </div>
      {back && (
        <div class="tile paper tile-back">
          <span class="muted">The picture of the back has not loaded.</span>
          <Picture key={back} address={back} alt={`The back of ${fullName(card)}`} />
        </div>
      )}
    </div>
  );
}

interface RowProps extends CardProps {
  count?: number;
  /** What a click does, where that is more than showing the card. */
  action?: string;
  tabIndex?: number;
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
  // An action may slide another card under the pointer, which the second half of a double click would hit.
  const press = (event: MouseEvent) =>
    (action && event.detail > 0 && isRepeatPress(card.id, event)) || onClick(event);
  return (
    <button type="button" class="card-row" aria-pressed={pressed} tabIndex={tabIndex} onClick={press}>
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
