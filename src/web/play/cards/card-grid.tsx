import type { ComponentChildren } from 'preact';
import type { GameCard } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { classes } from '../../ui/classes.ts';
import { Glyph } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { Card } from '../art/card.tsx';
import { explainCard, termsIn } from '../art/rules-text.tsx';
import { narrow } from '../state/preferences.ts';
import './cards.css';

const GUTTER = 10;

interface GridProps<Item> {
  label: string;
  items: Item[];
  resetKey?: unknown;
  empty?: string;
  /** Pixels that each item needs beside its card's height. */
  footroom?: number;
  children(item: Item, current: boolean): ComponentChildren;
}

/** Any number of cards, of which only those in view are drawn. */
export function CardGrid<Item>({
  items,
  empty = 'No cards match.',
  footroom = 20,
  children,
  ...rest
}: GridProps<Item>) {
  if (items.length === 0) return <p class="waiting muted">{empty}</p>;
  return (
    <VirtualList
      {...rest}
      class="card-grid"
      items={items}
      minColumnWidth={narrow.value ? 112 : 156}
      rowHeight={(width) => (width - GUTTER) * 1.4 + footroom + 8}
    >
      {(item, _, current) => children(item, current)}
    </VirtualList>
  );
}

interface ButtonProps {
  card: CardFace | GameCard;
  current: boolean;
  tag: string;
  /** Some copies are taken. */
  bright?: boolean;
  dim?: boolean;
  /** A click or + asks for one more copy; a right click, − or Delete for one fewer. */
  onChange(by: 1 | -1): void;
}

export function countKeys(onChange: (by: 1 | -1) => void) {
  return (event: KeyboardEvent) => {
    const by = ({ '+': 1, '=': 1, '-': -1, Delete: -1, Backspace: -1 } as const)[event.key];
    if (!by || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onChange(by);
  };
}

export function CardButton({ card, current, tag, bright, dim, onChange }: ButtonProps) {
  return (
    <div class="card-control">
      <button
        type="button"
        class={classes('card-slot', dim && 'dim')}
        tabIndex={current ? 0 : -1}
        onClick={() => onChange(1)}
        onKeyDown={countKeys(onChange)}
        onContextMenu={(event) => {
          // On a touch screen this is the long press that asks for an explanation.
          if (event instanceof PointerEvent && event.pointerType === 'touch') return;
          event.preventDefault();
          onChange(-1);
        }}
        {...tip(...(narrow.value ? explainCard(card) : termsIn(card.text)))}
      >
        <Card card={card} />
        <span class={classes('card-tag', bright && 'bright')}>{tag}</span>
      </button>
      {bright && (
        <button
          type="button"
          class="card-less"
          tabIndex={-1}
          aria-label={`One fewer ${card.name}`}
          onClick={() => onChange(-1)}
        >
          <Glyph name="minus" />
        </button>
      )}
    </div>
  );
}
