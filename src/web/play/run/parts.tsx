/** What the run's screens share: its guide (the cards, packs and relics of its set), and pieces drawn from it. */
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { totalCost } from '../../../game/cards.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { RunAction, RunCard, RunGuide } from '../../../game/run/model.ts';
import type { Run } from '../../../protocol/run.ts';
import { request } from '../../client/http.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { sortedBy } from '../../ui/sort.ts';
import { tip } from '../../ui/tooltip.tsx';
import { Card, CostPips, cardTones, ShownCard } from '../art/card.tsx';
import { rowChance } from '../art/monster-card.tsx';
import { Wrapper } from '../art/pack-art.tsx';
import { explainCard, termsIn } from '../art/rules-text.tsx';
import { useLoaded } from '../state/loading.tsx';
import { narrow } from '../state/preferences.ts';
import { colourOf, runColours } from '../state/world.ts';
import { act } from './state.ts';
import './run.css';

export interface PhaseProps {
  run: Run;
  guide: RunGuide;
}

/** A set never changes under its version, so the latest is kept for the visit. */
let latest: RunGuide | undefined;

export function useGuide(version: string | undefined) {
  const loaded = useLoaded(version, async () => {
    if (!version) return undefined;
    if (latest?.version !== version)
      latest = await request<RunGuide>('GET', `/api/runs/sets/${encodeURIComponent(version)}`);
    runColours.value = latest.colours;
    return latest;
  });
  return latest && latest.version === version ? { value: latest } : loaded;
}

/** A click handler that takes an action. Each action brings a new screen, which a double click must not press. */
export const acting = (run: Run, action: RunAction) => (event: UIEvent) =>
  isRepeatPress('run', event) || act(run, action);

export function inDeckOrder(numbers: CardNumber[], { cards }: RunGuide): RunCard[] {
  return sortedBy(
    numbers.toSorted().map((number) => cards[number]!),
    ({ cost }) => totalCost(cost),
  );
}

/** One screen of a run. Its buttons stay in view while the rest scrolls. */
export function Step(props: {
  title: string;
  text?: ComponentChildren;
  footer?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <>
      <div class="run-step">
        <header>
          <h1>{props.title}</h1>
          {props.text && <p>{props.text}</p>}
        </header>
        {props.children}
      </div>
      {props.footer && <footer class="run-actions">{props.footer}</footer>}
    </>
  );
}

interface PickProps {
  card: RunCard;
  chosen?: boolean;
  /** It can't be picked; the tag says why. */
  barred?: boolean;
  tag?: string | false | undefined;
  onPick(event: MouseEvent): unknown;
}

export function PickableCard({ card, chosen, barred, tag, onPick }: PickProps) {
  return (
    <button
      type="button"
      class={classes('card-slot pickable', barred && 'barred')}
      aria-pressed={chosen}
      aria-disabled={barred}
      onClick={(event) => barred || onPick(event)}
      {...tip(...(narrow.value ? explainCard(card) : termsIn(card.text)))}
    >
      <Card card={card} />
      {tag && <span class={classes('card-tag', chosen && 'bright')}>{tag}</span>}
    </button>
  );
}

export function CardTable({ counts, guide, label }: { counts: CardCounts; guide: RunGuide; label: string }) {
  return (
    <ul class="card-table" aria-label={label}>
      {inDeckOrder(Object.keys(counts), guide).map((card) => (
        <li key={card.number}>
          <ShownCard card={card} copies={counts[card.number]} />
        </li>
      ))}
    </ul>
  );
}

/** A card's name and cost, which explains itself. */
export function CardName({ card }: { card: RunCard }) {
  return (
    <button type="button" class="card-chip explained" style={cardTones(card)} {...tip(...explainCard(card))}>
      <Icon name={card.icon} />
      {card.name}
      <CostPips cost={card.cost} />
    </button>
  );
}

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

type Pack = RunGuide['packs'][number];

export const packOf = (id: string | null | undefined, { packs }: RunGuide) =>
  packs.find((pack) => pack.id === id);

export function RunPackArt({ pack, guide }: { pack: Pack; guide: RunGuide }) {
  const archetype = guide.archetypes.find(({ id }) => id === pack.archetype);
  const colour = pack.colour ?? archetype?.colour;
  return (
    <Wrapper
      id={pack.id}
      colours={colour ? [colour] : undefined}
      icons={archetype && [archetype.icon]}
      label={colour ? colourOf(colour).name : 'Run pack'}
    />
  );
}

const FIRST_LISTED = 14;

export function PackOdds({ pack, guide, onClose }: { pack: Pack; guide: RunGuide; onClose(): void }) {
  const [showsAll, setShowsAll] = useState(false);
  const cards = sortedBy(
    inDeckOrder(Object.keys(pack.odds), guide),
    ({ number, rarity }) => (rarity === 'rare' ? 0 : 100) - pack.odds[number]!,
  );
  const archetype = guide.archetypes.find(({ id }) => id === pack.archetype);
  return (
    <Dialog title={pack.name} onClose={onClose}>
      <p>
        {archetype?.blurb} {pack.description}
      </p>
      <table class="table small">
        <thead>
          <tr>
            <th scope="col">Card</th>
            <th scope="col">Rarity</th>
            <th scope="col" class="number">
              In 100 packs
            </th>
          </tr>
        </thead>
        <tbody>
          {(showsAll ? cards : cards.slice(0, FIRST_LISTED)).map((card) => (
            <tr key={card.number}>
              <td>
                <CardName card={card} />
              </td>
              <td>{card.rarity}</td>
              <td class="number">{(100 * pack.odds[card.number]!).toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && cards.length > FIRST_LISTED && (
        <Button onClick={() => setShowsAll(true)}>Show all {cards.length}</Button>
      )}
    </Dialog>
  );
}
