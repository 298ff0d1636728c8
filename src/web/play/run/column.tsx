import type { CardNumber } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { cardTones } from '../art/card.tsx';
import { rowChance } from '../art/monster-card.tsx';
import { explainCard } from '../art/rules-text.tsx';
import './column.css';
import type { PhaseProps } from './parts.tsx';

interface ColumnProps extends PhaseProps {
  /** Without it the column is only looked at. */
  onPick?(row: number): void;
  open?: number[];
  chosen?: (number | undefined)[];
  /** Cards to show in place of what the rows hold. */
  preview?: Record<number, CardNumber | null>;
}

/** The player's column: each row with its chance, the dearest card that it takes, and what is etched there. */
export function Column({ run, guide, onPick, open = [], chosen = [], preview = {} }: ColumnProps) {
  const dearest = Math.max(...run.column.map(({ maxCost }) => maxCost));
  return (
    <ol class="own-column" aria-label="Your column">
      {run.column.map(({ row, weight, maxCost, card: held }) => {
        const number = row in preview ? preview[row] : held;
        const card = number ? guide.cards[number]! : undefined;
        const limit =
          maxCost < 0 ? 'closed' : maxCost === dearest && maxCost > 9 ? 'any cost' : `cost ≤ ${maxCost}`;
        const isOpen = open.includes(row);
        return (
          <li key={row}>
            <button
              type="button"
              class={classes('own-row', card && 'filled', isOpen ? 'open' : 'explained')}
              style={{ '--share': weight / 6, ...(card && cardTones(card)) }}
              aria-label={`Row ${row}: ${rowChance(weight)}, ${limit}${card ? `, ${card.name}` : ''}`}
              aria-pressed={onPick && chosen.includes(row)}
              aria-disabled={onPick && !isOpen}
              onClick={() => isOpen && onPick?.(row)}
              {...tip(...(card ? explainCard(card) : []))}
            >
              <b class="own-roll">{row}</b>
              <span class="own-chance">{rowChance(weight)}</span>
              <span class="own-limit">{limit}</span>
              {card && (
                <span class="own-card">
                  <Icon name={card.icon} />
                  <span>{card.name}</span>
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
