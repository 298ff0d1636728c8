import { useMemo, useState } from 'preact/hooks';
import { capitalised, counted } from '../../../core/words.ts';
import { CARD_TYPES } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { Pip } from '../art/card.tsx';
import { player } from '../state/player.ts';
import { latestPulls } from '../state/preferences.ts';
import { world } from '../state/world.ts';
import { type Filters, filterCards, ORDERS, type Order, sortCards, TOP_COST } from './search.ts';

interface ChoiceProps {
  label: string;
  value: string;
  options: string[][];
  onPick(value: string): void;
}

export function Choice({ label, value, options, onPick }: ChoiceProps) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
      {options.map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

const TYPES = [['', 'Any type'], ...CARD_TYPES.map((type) => [type, capitalised(type)])];
const COSTS = [
  ['', 'Any cost'],
  ...Array.from({ length: TOP_COST + 1 }, (_, cost) => [
    `${cost}`,
    `Cost ${cost}${cost === TOP_COST ? '+' : ''}`,
  ]),
];

/** Search, filters and sorting over some cards: the `bar` of controls, and the cards that it leaves `shown`. */
export function useFilters(cards: CardFace[], firstOrder: Order, { byColour = true } = {}) {
  const [filters, setFilters] = useState<Filters & { order: Order }>({
    words: '',
    colours: [],
    type: '',
    cost: '',
    order: firstOrder,
  });
  const { order, colours } = filters;
  const sorted = useMemo(
    () => sortCards(cards, order, player().collection, latestPulls.value),
    [cards, order],
  );
  const shown = useMemo(() => filterCards(sorted, filters), [sorted, filters]);
  const change = (changes: Partial<typeof filters>) => setFilters({ ...filters, ...changes });
  const toggle = (id: string) =>
    change({ colours: colours.includes(id) ? colours.filter((other) => other !== id) : [...colours, id] });

  const bar = (
    <search class="filters">
      <input
        type="search"
        aria-label="Search cards"
        placeholder="Search"
        value={filters.words}
        onInput={({ currentTarget }) => change({ words: currentTarget.value })}
      />
      {byColour && (
        <span class="colour-filters">
          {world().colours.map(({ id, name }) => (
            <Button
              key={id}
              size="compact"
              title={name}
              aria-label={name}
              aria-pressed={colours.includes(id)}
              onClick={() => toggle(id)}
            >
              <Pip colour={id} />
            </Button>
          ))}
        </span>
      )}
      <Choice label="Type" value={filters.type} options={TYPES} onPick={(type) => change({ type })} />
      <Choice label="Cost" value={filters.cost} options={COSTS} onPick={(cost) => change({ cost })} />
      <Choice
        label="Order"
        value={order}
        options={Object.entries(ORDERS)}
        onPick={(to) => change({ order: to as Order })}
      />
      <span class="found muted small" role="status">
        {counted(shown.length, 'card')}
      </span>
    </search>
  );
  return { shown, filters, bar };
}
