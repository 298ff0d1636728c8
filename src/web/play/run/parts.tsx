/** What the run's screens share: its guide (the cards, packs and relics of its set), and pieces drawn from it. */
import type { ComponentChildren } from 'preact';
import { totalCost } from '../../../game/cards.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { RunAction, RunCard, RunGuide } from '../../../game/run/model.ts';
import type { Run } from '../../../protocol/run.ts';
import { request } from '../../client/http.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { sortedBy } from '../../ui/sort.ts';
import { tip } from '../../ui/tooltip.tsx';
import { Card, ShownCard } from '../art/card.tsx';
import { explainCard, termsIn } from '../art/rules-text.tsx';
import { useLoaded } from '../state/loading.tsx';
import { narrow } from '../state/preferences.ts';
import { runColours } from '../state/world.ts';
import { act } from './state.ts';
import './parts.css';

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
          {props.text && <p class="lead">{props.text}</p>}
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
