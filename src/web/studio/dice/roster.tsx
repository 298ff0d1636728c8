import './roster.css';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { SearchField } from '../../ui/fields.tsx';
import { searchFor } from '../../ui/search.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';

interface RosterLine {
  key: string;
  name: string;
  details: string;
  /** Further words that find it. */
  keywords: string;
}

interface Props {
  lines: readonly RosterLine[];
  selected: string | undefined;
  onSelect(key: string): void;
  children?: ComponentChildren;
}

/** Cards to search and choose among. */
export function Roster({ lines, selected, onSelect, children }: Props) {
  const [search, setSearch] = useState('');
  const found = useMemo(() => {
    const fits = searchFor(search);
    return lines.filter(({ name, details, keywords }) => fits(`${name} ${details} ${keywords}`));
  }, [lines, search]);
  return (
    <div class="roster stack">
      <SearchField label="Find a player or team" value={search} onInput={setSearch} />
      <VirtualList
        label="Cards"
        items={found}
        rowHeight={46}
        empty={search.trim() ? 'No card fits that search.' : 'No cards.'}
        resetKey={`${search} ${lines.length}`}
      >
        {({ key, name, details }, _, isCurrent) => (
          <button
            type="button"
            tabIndex={isCurrent ? 0 : -1}
            aria-current={key === selected}
            onClick={() => onSelect(key)}
          >
            <b class="clip">{name}</b> <small class="clip muted">{details}</small>
          </button>
        )}
      </VirtualList>
      <p class="sr-only" role="status">
        {search && `${counted(found.length, 'card')} found`}
      </p>
      {children}
    </div>
  );
}

export const teamsOf = (cards: readonly { team?: string | null }[]) =>
  [...new Set(cards.flatMap(({ team }) => team ?? []))].sort();
