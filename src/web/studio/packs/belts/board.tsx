import { useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../core/words.ts';
import type { Card } from '../../../../packs/card.ts';
import { fullName } from '../../../../packs/plan/finder.ts';
import { classes } from '../../../ui/classes.ts';
import { Glyph } from '../../../ui/icon.tsx';
import { searchFor } from '../../../ui/search.ts';
import { VirtualList } from '../../../ui/virtual-list.tsx';
import { SelectField } from '../../common/fields.tsx';
import { Meter } from '../../common/pieces.tsx';
import { Verdict } from '../../common/status.tsx';
import { CardRow, Pip } from '../card-bits.tsx';
import type { Board } from '../jobs/boards.ts';
import type { BeltStrip } from '../jobs/deal.ts';
import type { ReadList } from '../lab.ts';
import { describeBelt, Strip } from './strip.tsx';

interface Props {
  board: Board;
  strip: BeltStrip | undefined;
  /** Some belt's rules can't be met. */
  isBroken: boolean;
  list: ReadList;
  search: string;
  onMove(card: Card, belt: string): void;
}

let dragged: { card: Card; to: readonly string[] } | undefined;

/** One belt: its order, its coverage, and its cards, which move by click, key or drag. */
export function BeltBoard({ board, strip, isBroken, list, search, onMove }: Props) {
  const { belt, others, cover, length } = board;
  const [chosen, setTarget] = useState('');
  const [isOver, setOver] = useState(false);
  // The last order keeps its room while a rule is broken, so that the cards don't jump under the pointer.
  const lastStrip = useRef(strip);
  lastStrip.current = strip ?? lastStrip.current;
  const target = others.includes(chosen) ? chosen : others[0];
  const cards = useMemo(() => {
    const fits = searchFor(search);
    return board.cards
      .map(({ id, home }) => ({ card: list.cardOf.get(id)!, isMoved: home !== belt }))
      .filter(({ card }) => fits(`${card.id} ${fullName(card)} ${card.aspects.join(' ') || 'neutral'}`))
      .sort((one, other) => Number(other.isMoved) - Number(one.isMoved));
  }, [board, search]);
  const scale = Math.max(1, ...cover.flatMap(({ held, needed }) => [held, needed])) * 1.1;
  const drag = (act: (card: Card) => void) => (event: DragEvent) => {
    if (!dragged?.to.includes(belt)) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    act(dragged.card);
  };

  return (
    <section
      class={classes('panel paper stack board', isOver && 'over')}
      aria-label={`Belt ${belt}`}
      onDragEnter={drag(() => {})}
      onDragOver={drag(() => {})}
      onDragLeave={drag(() => {})}
      onDrop={drag((card) => onMove(card, belt))}
    >
      <header class="row panel-head">
        <h2>{belt}</h2>
        <p class="muted small">{strip ? describeBelt(strip) : counted(board.cards.length, 'card')}</p>
      </header>
      <div class={classes('strip-place', isBroken && 'broken')}>
        {lastStrip.current && <Strip strip={lastStrip.current} list={list} />}
        {isBroken && <p class="no-strip muted">There is no order to show until every rule can be met.</p>}
      </div>
      <ul class="coverage small" aria-label={`Coverage of ${belt}`}>
        {cover.map(({ aspect, every, held, needed }) => (
          <li key={aspect}>
            <span>
              <Pip look={list.looks.aspect(aspect)} /> {aspect} in every {every}
            </span>
            <span class="needed" style={{ '--needed': `${(100 * needed) / scale}%` }}>
              <Meter share={held / scale} paint={list.looks.aspect(aspect).style['--paint']} />
            </span>
            <Verdict good={held >= needed}>
              {held} of {length}, needs {needed}
            </Verdict>
          </li>
        ))}
      </ul>
      <div class="stack belt-cards">
        {others.length > 1 ? (
          <SelectField
            label="A chosen card moves to"
            class="inline"
            value={target!}
            options={others}
            onChange={setTarget}
          />
        ) : (
          target && (
            <p class="muted small">Click a card, press Enter on it or drag it to move it to {target}.</p>
          )
        )}
        <VirtualList
          label={`Cards of ${belt}`}
          items={cards}
          rowHeight={32}
          empty={search.trim() ? 'No card on this belt fits that search.' : 'This belt has no cards.'}
          minColumnWidth={260}
          resetKey={search}
        >
          {({ card, isMoved }, _, isCurrent) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: dragging repeats what the button inside does
            <div
              draggable
              onDragStart={(event) => {
                dragged = { card, to: others };
                event.dataTransfer?.setData('text/plain', fullName(card));
              }}
              onDragEnd={() => {
                dragged = undefined;
              }}
            >
              <CardRow
                card={card}
                looks={list.looks}
                action={`Move to ${target}`}
                tabIndex={isCurrent ? 0 : -1}
                onClick={() => target && onMove(card, target)}
              >
                {isMoved && <span class="tag moved">moved</span>}
                <Glyph name="right" />
              </CardRow>
            </div>
          )}
        </VirtualList>
      </div>
    </section>
  );
}
