/** The battle screen. It draws the server’s view and sends back one of its legal actions; it knows no rules. */
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { eventText } from '../../../game/event-text.ts';
import type { BattleRules } from '../../../game/model.ts';
import type { BattleSetup, BattleView, Phase } from '../../../game/view.ts';
import type { WholeBattle } from '../../../protocol/state.ts';
import { ConnectionStatus } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { HelpButton } from '../shell/frame.tsx';
import { shortcuts } from '../state/preferences.ts';
import { href } from '../state/route.ts';
import { regionOf, relicsOf, stageOf } from '../state/world.ts';
import { Coach, useLesson } from './coach.tsx';
import { act, awaitingAnswer, giveUp, legalAction } from './commands.ts';
import { MonsterPanel, PlayerPanel } from './fighter.tsx';
import { Energy, Hand, hoveredCard } from './hand.tsx';
import { cellOf, DicePanel, IntentPanel, intentsOf } from './intent.tsx';
import { Piles } from './piles.tsx';
import { battleLog, midTurn, skipAnimation } from './playback.ts';
import { Result } from './result.tsx';
import './animation.css';
import './battle.css';

function Log({ setup }: { setup: BattleSetup }) {
  const log = useRef<HTMLDivElement>(null);
  const events = battleLog.value;
  useLayoutEffect(() => {
    // In a dialog there is nothing to scroll until it has opened.
    queueMicrotask(() => log.current?.scrollTo(0, log.current.scrollHeight));
  }, [events]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div ref={log} class="log" role="log" aria-label="Battle log" tabIndex={0}>
      {events.map((event, at) => {
        const text = eventText(event, setup);
        return (
          text && (
            <p key={at} class={`log-${event.type}`}>
              {text}
            </p>
          )
        );
      })}
    </div>
  );
}

interface Props {
  battle: WholeBattle;
  view: BattleView;
  onClose(): void;
}

function MonsterSheet({ battle: { setup, prize }, view, onClose }: Props) {
  const { monster } = setup;
  const prizes = [prize.pack, ...relicsOf(prize.relics)].map(({ name }) => name);
  return (
    <Dialog wide title={monster.name} onClose={onClose}>
      <div class="monster-sheet">
        <MonsterCard monster={monster} lit={cellOf(view.intent)} intents={intentsOf(view)} />
        <div class="stack">
          <p>{monster.blurb}</p>
          <MoveList monster={monster} />
          <p class="muted small">
            {monster.temper} Where a cell is split, the d20 picks the move; the small figures are its faces.
          </p>
          <p>
            A win pays <b>{prizes.join(' and ')}</b>.
          </p>
        </div>
      </div>
    </Dialog>
  );
}

/** A press this soon after “Skip” turns back into “End turn” was meant for “Skip”. */
const LATE_SKIP_MS = 500;

function EndTurn({ view, rules }: { view: BattleView; rules: BattleRules }) {
  const skippable = midTurn.value !== null;
  // At the start of a turn the hand is always at its fullest, so the warning waits until play has begun.
  const overflow =
    skippable || view.channel !== 'used'
      ? 0
      : view.hand.length + Math.min(rules.draw, view.deck) - rules.handLimit;
  const action = { type: 'end-turn' } as const;
  const spent = view.hand.every(({ why, channel }) => why && !channel?.length);
  const flippedAt = useRef(Number.NEGATIVE_INFINITY);
  useLayoutEffect(() => {
    if (!skippable) return;
    return () => {
      flippedAt.current = performance.now();
    };
  }, [skippable]);

  async function onClick(event: MouseEvent) {
    if (isRepeatPress('end-turn', event)) return;
    if (skippable) return skipAnimation();
    if (performance.now() - flippedAt.current < LATE_SKIP_MS) return;
    const escapes = view.intent.lethal && view.bends.some(({ intent }) => !intent.lethal);
    const text = 'This move would be the death of you, and you can still bend the roll to one that wouldn’t.';
    if (escapes && !(await confirm({ title: 'End the turn?', text, action: 'End turn', danger: true })))
      return;
    await act(action);
  }
  return (
    <Button
      class="end-turn"
      kind={spent && !skippable ? 'primary' : undefined}
      size="large"
      data-key="e"
      data-note={overflow > 0 ? `Full hand: ${overflow} would be lost` : undefined}
      aria-disabled={!skippable && !legalAction(action)}
      onClick={onClick}
    >
      {skippable ? 'Skip' : 'End turn'}
    </Button>
  );
}

const PHASES: Record<Phase, string> = {
  relics: 'Relics',
  'damage-over-time': 'Damage over time',
  draw: 'Draw',
  actions: 'Your turn',
  enemy: 'Enemy’s turn',
};

/** A key presses the control that names it in `data-key`, so it can do nothing that a click can't. */
function onKey(event: KeyboardEvent) {
  // Holding Enter on a button would click it over and over.
  if (event.repeat && event.key === 'Enter') event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape') skipAnimation();
  if (!shortcuts.value) return;
  const key = event.key === '+' ? '=' : event.key.toLowerCase();
  document.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.click();
}

export function BattleScreen({ battle }: { battle: WholeBattle }) {
  const [sheet, setSheet] = useState<'moves' | 'log' | 'review' | null>(null);
  const { setup, stage } = battle;
  const view = midTurn.value ?? battle;
  const region = regionOf(stage);
  const over = battle.status !== 'active' && !midTurn.value;
  const lesson = useLesson(battle, battle.status === 'active' && !midTurn.value);
  const pointed = view.hand[hoveredCard.value ?? -1];
  const threat = pointed?.why ? 0 : Math.max(0, (pointed?.damage ?? 0) - view.monster.block);
  const close = () => setSheet(null);
  const parts = { setup, view };
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <main
      class="battle"
      data-step={battle.step}
      data-waiting={awaitingAnswer}
      data-lesson={lesson?.about}
      tabIndex={-1}
    >
      <Backdrop scene={region} />
      <header class="battle-bar">
        <a class="button quiet compact" href={href('world', stage)} aria-label="World map (the battle waits)">
          <Glyph name="left" />
        </a>
        <h1>{stageOf(stage)?.name ?? setup.monster.name}</h1>
        <b class="round">Round {view.round}</b>
        <ol class="phases" aria-label="Phase">
          {Object.entries(PHASES).map(([phase, name]) => (
            <li key={phase} aria-current={phase === view.phase ? 'step' : undefined}>
              {name}
            </li>
          ))}
        </ol>
        <ConnectionStatus />
        <Button
          kind="quiet"
          size="compact"
          aria-label="Battle log"
          data-key="l"
          onClick={() => setSheet('log')}
        >
          <Icon name="scroll-unfurled" />
        </Button>
        <HelpButton />
        {!over && (
          <Button kind="quiet" size="compact" aria-label="Give up" title="Give up" onClick={giveUp}>
            <Icon name="flying-flag" />
          </Button>
        )}
      </header>
      <div class={classes('battlefield', lesson && 'coached')}>
        {lesson && <Coach lesson={lesson} />}
        <MonsterPanel {...parts} tone={region.hex} threat={threat} />
        <IntentPanel {...parts} />
        <DicePanel {...parts} onRead={() => setSheet('moves')} />
        <Energy {...parts} />
        <Hand {...parts} />
        <div class="dock">
          {over ? (
            <Button class="end-turn" kind="primary" size="large" onClick={close}>
              Result
            </Button>
          ) : (
            <EndTurn view={view} rules={setup.rules} />
          )}
          <PlayerPanel {...parts} />
          <Piles {...parts} />
        </div>
        <Log setup={setup} />
      </div>
      <div class="effects-layer" aria-hidden="true">
        <div class="wound" />
      </div>
      {sheet === 'moves' && <MonsterSheet battle={battle} view={view} onClose={close} />}
      {sheet === 'log' && (
        <Dialog title="Battle log" onClose={close}>
          <Log setup={setup} />
        </Dialog>
      )}
      {over && !sheet && <Result battle={battle} onReview={() => setSheet('review')} />}
    </main>
  );
}
