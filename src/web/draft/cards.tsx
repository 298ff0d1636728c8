/** Drafted cards on screen: a pack to choose from, one card large, and the pool. */
import './cards.css';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../core/groups.ts';
import { counted } from '../../core/words.ts';
import { costOf } from '../../draft/ratings.ts';
import type { DraftCard } from '../../draft/setup.ts';
import { traitsOf } from '../../draft/traits.ts';
import type { Draft } from '../../protocol/draft.ts';
import { CardDialog } from '../cards/card-dialog.tsx';
import { CardRow, CardTile, Cost } from '../cards/card-face.tsx';
import { persisted } from '../client/storage.ts';
import { Button, isRepeatPress } from '../ui/button.tsx';
import { classes } from '../ui/classes.ts';
import { Segments } from '../ui/fields.tsx';
import { Glyph } from '../ui/icon.tsx';
import { sortedBy } from '../ui/sort.ts';
import { type Catalogue, command, type Face, draft as latest } from './state.ts';

const DEAREST = 7;

const grouping = persisted<'cost' | 'colour'>('draft.grouping', 'cost');

/** The large view of a card, with buttons that stay in reach below it. */
export function LargeView({
  face,
  onClose,
  children,
}: {
  face: Face;
  onClose(): void;
  children?: ComponentChildren;
}) {
  return (
    <CardDialog {...face} onClose={onClose}>
      {children && <div class="row actions large-actions">{children}</div>}
    </CardDialog>
  );
}

/** The arrow keys go from card to card, as they lie on screen. */
function moveFocus(event: KeyboardEvent): void {
  const list = event.currentTarget as HTMLElement;
  const tiles = [...list.querySelectorAll<HTMLElement>('button.tile')];
  const columns = getComputedStyle(list).gridTemplateColumns.split(' ').length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = by && tiles[tiles.indexOf(event.target as HTMLElement) + by];
  if (by) event.preventDefault();
  if (next) next.focus();
}

/** The columns that the rules want shown under each card, such as a batter's averages. */
function captionOf(card: DraftCard, { format, faceOf }: Catalogue): string {
  const columns = new Map(Object.entries(faceOf(card).card.extra));
  const values = (format.rules.caption ?? []).map((heading) => columns.get(heading.toLowerCase()));
  return values.filter(Boolean).join(' ').replace(/\b0\./g, '.');
}

interface PackProps {
  label: string;
  /** A null leaves a gap, as in a grid from which a line was taken. */
  cards: readonly (DraftCard | null)[];
  catalogue: Catalogue;
  /** The word on a card that stands out: `Chosen`, `Burn`. */
  badgeOf?(card: DraftCard): string | undefined;
  /** The cards are toggles, and those with a badge are pressed. */
  selectable?: boolean;
  onPress(card: DraftCard, event: MouseEvent): void;
  class?: string;
}

export function PackView({ label, cards, catalogue, badgeOf, selectable, onPress, class: extra }: PackProps) {
  return (
    <ul class={classes('pack', extra)} aria-label={label} onKeyDown={moveFocus}>
      {cards.map((card, at) => {
        if (!card) return <li key={`gap ${at}`} class="gap" aria-label="Taken" />;
        const badge = badgeOf?.(card);
        const caption = captionOf(card, catalogue);
        return (
          <li key={card.key} class={classes(badge && 'chosen', badge === 'Burn' && 'burn')}>
            <CardTile
              {...catalogue.faceOf(card)}
              pressed={selectable ? !!badge : undefined}
              onClick={(event) => onPress(card, event)}
            />
            {badge && <span class="badge">{badge}</span>}
            {caption && <p class="caption">{caption}</p>}
          </li>
        );
      })}
    </ul>
  );
}

/** Columns in order, each with its heading. Leaders, bases and lands stand apart in either grouping. */
function columnsOf(cards: readonly DraftCard[], { format, faceOf }: Catalogue): [string, DraftCard[]][] {
  const { byId } = traitsOf(format);
  const hasCosts = format.cards.some((card) => costOf(card) !== undefined);
  const placeOf = ({ id }: DraftCard): [order: number, heading: string] => {
    const { card, kind } = byId.get(id)!;
    if (kind === 'leader' || kind === 'base') return [-1, 'Leaders and bases'];
    if (kind !== 'spell') return [99, 'Lands'];
    const cost = costOf(card);
    if (grouping.value === 'cost' && hasCosts) {
      if (cost === undefined) return [98, 'No cost'];
      return cost >= DEAREST ? [DEAREST, `Cost ${DEAREST}+`] : [Math.floor(cost), `Cost ${Math.floor(cost)}`];
    }
    const [first, second] = card.aspects;
    if (!first)
      return [2, format.cards.some(({ aspects }) => aspects[0]) ? 'Neutral' : (card.type ?? 'Cards')];
    // Beside a leader, the second aspect only narrows who may play the card.
    if (second && !format.rules.deck.leader) return [1, 'Several colours'];
    const land = Object.values(format.rules.deck.lands?.basics ?? {}).find((names) => names.includes(first));
    return [0, land?.at(-1) ?? first];
  };
  const inOrder = sortedBy(
    sortedBy(cards, (card) => `${faceOf(card).card.aspects.join()} ${card.name}`),
    (card) => costOf(faceOf(card).card) ?? 0,
  );
  const columns = sortedBy([...groupBy(inOrder, (card) => placeOf(card)[1])], ([heading]) => heading);
  return sortedBy(columns, ([, [card]]) => placeOf(card!)[0]);
}

export function Pool({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const [shown, setShown] = useState<DraftCard>();
  const isAside = ({ key }: DraftCard) => draft.sideboard.includes(key);
  const move = ({ key }: DraftCard) => {
    // Shown at once, so that a second card moved before the answer comes doesn't undo the first.
    const now = latest.peek()!;
    const cards = now.sideboard.includes(key)
      ? now.sideboard.filter((other) => other !== key)
      : [...now.sideboard, key];
    latest.value = { ...now, sideboard: cards };
    return command('draft.sideboard', { cards });
  };
  const moveLabel = (card: DraftCard) => (isAside(card) ? 'Back to the pool' : 'To the sideboard');
  const column = ([heading, cards]: [string, DraftCard[]]) => (
    <section key={heading} class="pool-column paper">
      <h3>
        {heading} <span class="muted count">{counted(cards.length, 'card')}</span>
      </h3>
      <ul class="pool-cards">
        {cards.map((card) => {
          const face = catalogue.faceOf(card);
          return (
            <li key={card.key}>
              <CardRow {...face} onClick={() => setShown(card)}>
                <Cost card={face.card} />
              </CardRow>
              <Button
                kind="quiet"
                size="compact"
                title={moveLabel(card)}
                aria-label={`${moveLabel(card)}: ${card.name}`}
                onClick={(event) => isRepeatPress('sideboard', event) || void move(card)}
              >
                <Glyph name={isAside(card) ? 'plus' : 'minus'} />
              </Button>
            </li>
          );
        })}
      </ul>
    </section>
  );
  const aside = draft.pool.filter(isAside);
  return (
    <section class="stack" aria-labelledby="pool">
      <div class="row">
        <h2 id="pool" class="grow">
          Your pool <span class="muted count">{counted(draft.pool.length - aside.length, 'card')}</span>
        </h2>
        <Segments
          label="Group the pool"
          value={grouping.value}
          options={[
            ['cost', 'By cost'],
            ['colour', 'By colour'],
          ]}
          onChange={(by) => (grouping.value = by)}
        />
      </div>
      {draft.pool.length === 0 && (
        <p class="muted">
          The cards that you take gather here. The minus beside one moves it to your sideboard.
        </p>
      )}
      <div class="pool">
        {columnsOf(
          draft.pool.filter((card) => !isAside(card)),
          catalogue,
        ).map(column)}
        {aside.length > 0 && column(['Sideboard', aside])}
      </div>
      {shown && (
        <LargeView face={catalogue.faceOf(shown)} onClose={() => setShown(undefined)}>
          <Button onClick={() => move(shown).then(() => setShown(undefined))}>{moveLabel(shown)}</Button>
        </LargeView>
      )}
    </section>
  );
}
