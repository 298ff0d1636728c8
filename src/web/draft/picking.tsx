/** The pick screen of each mode: choose, look closer, and confirm. */
import './picking.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../core/words.ts';
import { GRID_LINES } from '../../draft/grid.ts';
import type { DraftCard } from '../../draft/setup.ts';
import { LargeCard } from '../cards/card-face.tsx';
import { PicturesSwitch } from '../cards/pictures.tsx';
import { connection } from '../client/socket.tsx';
import { Button, isRepeatPress } from '../ui/button.tsx';
import { classes } from '../ui/classes.ts';
import { Glyph } from '../ui/icon.tsx';
import { toast } from '../ui/toast.tsx';
import { LargeView, PackView, Pool } from './cards.tsx';
import { type Catalogue, command, draft as latest, nameAt, type Shown } from './state.ts';
import { SeatStrip } from './table.tsx';

const TICK_MS = 250;
const HURRY_SECONDS = 10;

interface Props {
  draft: Shown;
  catalogue: Catalogue;
}

function headingOf({ mode, round, rounds, roundName, pick, winston }: Shown, firsts: number): string {
  if (mode === 'grid') return `Grid ${round} of ${rounds}`;
  if (winston) return `Pile ${winston.pile + 1} of ${winston.piles.length}`;
  return `${roundName ?? `Pack ${round - firsts}`}${pick > 0 ? `, pick ${pick}` : ''}`;
}

/** For whom the seat waits: the nearest one upstream that holds a pack. */
function waitingText(draft: Shown): string {
  const { queues, seat, pass, mode } = draft;
  const upstream = queues.map(
    (_, step) => (((seat ?? 1) - 1 + (pass === 'right' ? step : -step) + queues.length) % queues.length) + 1,
  );
  const holders = upstream.filter((other) => queues[other - 1]! > 0).map((other) => nameAt(draft, other));
  if (seat === null)
    return `${new Intl.ListFormat('en').format(holders)} ${holders.length === 1 ? 'is' : 'are'} picking.`;
  return mode === 'booster' ? `Waiting for ${holders[0]}.` : `${holders[0]} is picking.`;
}

export function Picking({ draft, catalogue }: Props) {
  const { mode, seat, step, pack, paused, pass } = draft;
  const heading = headingOf(draft, catalogue.format.rules.first ? 1 : 0);
  const isAway = seat !== null && draft.seats[seat - 1]!.kind === 'away';
  const Turn = { booster: BoosterTurn, sealed: BoosterTurn, grid: GridTurn, winston: WinstonTurn }[mode];
  const area = useRef<HTMLDivElement>(null);
  // The pressed button goes with the old pack, so the keyboard is put on the new one.
  useLayoutEffect(() => {
    if (!pack || !document.activeElement?.matches('body, main')) return;
    area
      .current!.querySelector<HTMLElement>('button.line:enabled, button.tile')
      ?.focus({ preventScroll: true });
    if (step > 0) scrollTo(0, 0);
  }, [step, !pack]);

  let notice = pack ? `${heading}: ${counted(pack.length, 'card')}.` : waitingText(draft);
  if (isAway) notice = 'A bot is picking for you.';
  if (paused) notice = 'The host has paused the draft.';
  return (
    <>
      <div class="pick-head">
        <h1>{heading}</h1>
        {pass && <span class="muted">passing {pass}</span>}
        <span class="grow" />
        {draft.clock && <Clock draft={draft} />}
      </div>
      <SeatStrip draft={draft} />
      <div class={classes('row', pack && !paused ? 'sr-only' : 'panel standing-by')}>
        <p role="status" class="grow">
          {notice}
        </p>
        {isAway && (
          <Button kind="primary" onClick={() => command('draft.bot', { seat, bot: false })}>
            Take my seat back
          </Button>
        )}
        {paused && draft.host && (
          <Button kind="primary" onClick={() => command('draft.pause', { paused: false })}>
            Resume
          </Button>
        )}
      </div>
      {draft.clock && draft.clock.reviewMs > 0 && (
        <p class="muted small">
          A new round. There is extra time to look over your pool, and you may pick whenever you like.
        </p>
      )}
      {/* Whoever drafts alone never saw the lobby, so the first pick offers the pictures where they can't be missed. */}
      {seat !== null && step === 0 && <PicturesSwitch cards={catalogue.format.cards} />}
      <div ref={area} class="stack turn">
        <Turn key={`${step} ${!pack}`} draft={draft} catalogue={catalogue} />
      </div>
      {seat === null ? (
        <p class="muted">You are watching. Everyone's picks can be seen here once the picking is over.</p>
      ) : (
        <>
          <Pool draft={draft} catalogue={catalogue} />
          {step > 0 && <PicturesSwitch cards={catalogue.format.cards} />}
        </>
      )}
    </>
  );
}

function Clock({ draft: { clock, paused, receivedAt } }: { draft: Shown }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((count) => count + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const { reviewMs, pickMs, totalMs } = clock!;
  const passed = paused ? 0 : performance.now() - receivedAt;
  const isReview = passed < reviewMs;
  const left = Math.max(0, isReview ? reviewMs - passed : reviewMs + pickMs - passed);
  const seconds = Math.ceil(left / 1000);
  const isShort = !isReview && !paused && seconds <= HURRY_SECONDS;
  // Without the server, the time that is left is not known: its clocks stop while it is down.
  const isKnown = connection.value === 'online';
  return (
    <span
      class={classes('clock', isShort && isKnown && 'short')}
      style={{ '--left': isReview ? 1 : left / totalMs }}
    >
      <span role="timer" aria-label={isReview ? 'Time to review' : 'Time to pick'}>
        {isReview && <small>Review </small>}
        {isKnown ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` : '–:––'}
      </span>
      <span class="sr-only" role="alert">
        {isShort && isKnown && 'Little time is left.'}
      </span>
    </span>
  );
}

/** With a clock, the server is told the choice, to take it if the time runs out. */
function mark({ timer, step }: Shown, cards: number[]): void {
  if (timer !== 'off') void command('draft.mark', { step, cards });
}

/** It stays under the thumb while the pack scrolls. */
function PickBar({ hint, children }: { hint: string; children: ComponentChildren }) {
  return (
    <div class="pick-bar">
      <p class="grow">{hint}</p>
      {children}
    </div>
  );
}

function PickButton({
  draft,
  pick,
  children,
}: {
  draft: Shown;
  pick: { cards: number[]; burn?: number[] } | undefined;
  children: string;
}) {
  return (
    <Button
      kind="primary"
      disabled={!pick || draft.paused}
      onClick={(event) =>
        isRepeatPress('pick', event) || command('draft.pick', { step: draft.step, ...pick! })
      }
    >
      {children}
    </Button>
  );
}

function BoosterTurn({ draft, catalogue }: Props) {
  const { pack, take, burn, step } = draft;
  const [chosen, setChosen] = useState(() =>
    pack?.length === take ? pack.map(({ key }) => key) : draft.marked,
  );
  const [isLarge, setLarge] = useState(false);
  if (!pack) return null;
  const needed = take + burn;
  const pick =
    chosen.length === needed ? { cards: chosen.slice(0, take), burn: chosen.slice(take) } : undefined;
  const last = pack.find(({ key }) => key === chosen.at(-1));
  const choose = ({ key }: DraftCard) => {
    const others = chosen.filter((other) => other !== key);
    const next = needed > 1 && others.length < chosen.length ? others : [...others.slice(0, needed - 1), key];
    setChosen(next);
    if (next.slice(0, take).join() !== chosen.slice(0, take).join()) mark(draft, next.slice(0, take));
  };
  const press = (card: DraftCard, event: MouseEvent) => {
    const isAgain = needed === 1 && card === last;
    // A second tap only looks closer, since a pick can't be undone. A second Enter can't be a slip of the thumb.
    if (!isAgain) choose(card);
    else if (event.detail > 0) setLarge(true);
    else if (!draft.paused) void command('draft.pick', { step, ...pick! });
  };
  const browse = (by: number) => choose(pack.at((pack.indexOf(last!) + by) % pack.length)!);
  const badgeOf = ({ key }: DraftCard) =>
    chosen.includes(key) ? (chosen.indexOf(key) < take ? 'Chosen' : 'Burn') : undefined;
  const toChoose =
    chosen.length < take
      ? `Choose ${take === 1 ? 'a card' : `${take - chosen.length} to take`}`
      : `Choose ${needed - chosen.length} to burn`;
  const label = burn > 0 ? 'Pick and burn' : 'Pick';
  return (
    <>
      <div class="pack-and-sheet">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps a held key from choosing and then picking */}
        <div onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}>
          <PackView
            label="The pack"
            cards={pack}
            catalogue={catalogue}
            selectable
            badgeOf={badgeOf}
            onPress={press}
          />
        </div>
        <div class="side-sheet stack">
          {last ? (
            <>
              <LargeCard {...catalogue.faceOf(last)} />
              <p class="rules-text">{catalogue.faceOf(last).card.extra.text}</p>
            </>
          ) : (
            <p class="muted small">
              Choose a card to see it here. With a keyboard, move with the arrows, and press Enter to choose
              and again to pick.
            </p>
          )}
        </div>
      </div>
      <PickBar
        hint={
          pick
            ? pack
                .filter(({ key }) => pick.cards.includes(key))
                .map(({ name }) => name)
                .join(', ')
            : toChoose
        }
      >
        <Button disabled={!last} onClick={() => setLarge(true)}>
          View
        </Button>
        <PickButton draft={draft} pick={pick}>
          {label}
        </PickButton>
      </PickBar>
      {isLarge && last && (
        <LargeView face={catalogue.faceOf(last)} onClose={() => setLarge(false)}>
          {needed === 1 && (
            <span class="row grow">
              <Button aria-label="The card before" onClick={() => browse(-1)}>
                <Glyph name="left" />
              </Button>
              <Button aria-label="The next card" onClick={() => browse(1)}>
                <Glyph name="right" />
              </Button>
            </span>
          )}
          <PickButton draft={draft} pick={pick}>
            {label}
          </PickButton>
        </LargeView>
      )}
    </>
  );
}

const LINE_NAMES = ['Top row', 'Middle row', 'Bottom row', 'Left column', 'Middle column', 'Right column'];

function GridTurn({ draft, catalogue }: Props) {
  const { grid = [], pack } = draft;
  const lines = GRID_LINES.map((places) => places.flatMap((place) => grid[place] ?? []));
  const keysAt = (at: number) => lines[at]!.map(({ key }) => key);
  const [line, setLine] = useState(() =>
    lines.findIndex((cards, at) => cards.length > 0 && keysAt(at).join() === draft.marked.join()),
  );
  const [shown, setShown] = useState<DraftCard>();
  if (grid.length === 0) return null;
  const choose = (at: number) => {
    setLine(at);
    mark(draft, keysAt(at));
  };
  const namesAt = (at: number) => lines[at]!.map(({ name }) => name).join(', ');
  return (
    <>
      <div class="grid-table">
        {lines.map((cards, at) => (
          <Button
            key={at}
            class={`line line-${at}`}
            size="compact"
            disabled={!pack || cards.length === 0}
            aria-pressed={at === line}
            aria-label={`${LINE_NAMES[at]}: ${namesAt(at)}`}
            onClick={() => choose(at)}
          >
            <Glyph name={at < 3 ? 'right' : 'down'} />
          </Button>
        ))}
        <PackView
          label="The grid"
          class="nine"
          cards={grid}
          catalogue={catalogue}
          badgeOf={(card) => (lines[line]?.includes(card) ? 'Chosen' : undefined)}
          onPress={setShown}
        />
      </div>
      {pack && (
        <PickBar hint={line < 0 ? 'Choose a row or a column by its arrow' : namesAt(line)}>
          <PickButton draft={draft} pick={line < 0 ? undefined : { cards: keysAt(line) }}>
            Pick
          </PickButton>
        </PickBar>
      )}
      {shown && <LargeView face={catalogue.faceOf(shown)} onClose={() => setShown(undefined)} />}
    </>
  );
}

function WinstonTurn({ draft, catalogue }: Props) {
  const { pack, choices = [], step, pool, paused } = draft;
  const { piles, pile, stack } = draft.winston!;
  const [shown, setShown] = useState<DraftCard>();
  const isLast = piles.slice(pile + 1).every((count) => count === 0);
  async function leave(event: MouseEvent) {
    if (isRepeatPress('pick', event) || !(await command('draft.pick', { step, cards: [] }))) return;
    const drawn = latest.peek()?.pool[pool.length];
    if (drawn) toast(`You drew ${drawn.name}.`);
  }
  return (
    <>
      <ul class="piles" aria-label="Face down">
        {[...piles, stack].map((count, at) => (
          <li
            key={at}
            class={classes(at === pile && 'current', count === 0 && 'used-up')}
            aria-current={at === pile || undefined}
          >
            <span>{at < piles.length ? `Pile ${at + 1}` : 'Stack'}</span> <b class="pile-size">{count}</b>
          </li>
        ))}
      </ul>
      {pack && (
        <>
          <PackView label={`Pile ${pile + 1}`} cards={pack} catalogue={catalogue} onPress={setShown} />
          <PickBar
            hint={
              choices.length < 2
                ? 'This pile must be taken'
                : isLast
                  ? 'Take it, or leave it and draw the top card'
                  : 'Take it, or leave it and look at the next'
            }
          >
            <Button disabled={choices.length < 2 || paused} onClick={leave}>
              Leave
            </Button>
            <PickButton draft={draft} pick={{ cards: choices[0]! }}>
              {`Take ${pack.length}`}
            </PickButton>
          </PickBar>
        </>
      )}
      {shown && <LargeView face={catalogue.faceOf(shown)} onClose={() => setShown(undefined)} />}
    </>
  );
}
