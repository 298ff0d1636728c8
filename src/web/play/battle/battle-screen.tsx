/** The battle screen. It draws the server’s view and sends back one of its legal actions; it knows no rules. */

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { eventText } from '../../../game/event-text.ts';
import { currentMonster, type Phase } from '../../../game/view.ts';
import { ConnectionStatus } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { Backdrop, type Scene } from '../art/backdrop.tsx';
import { MoveList } from '../art/monster-card.tsx';
import { HelpButton } from '../shell/frame.tsx';
import { shortcuts } from '../state/preferences.ts';
import { Coach, runLessons, useLesson } from './coach.tsx';
import type { BattleController, BattleProps } from './controller.ts';
import { BattleCard, DicePanel, MarkKey } from './dice-panel.tsx';
import { MonsterPanel, PlayerPanel } from './fighter.tsx';
import { Energy, Hand, hoveredCard } from './hand.tsx';
import { IntentPanel } from './intent.tsx';
import { type Mark, marksOn } from './marks.ts';
import { Piles } from './piles.tsx';
import './animation.css';
import './battle.css';

function Log({ setup, controller }: BattleProps) {
  const log = useRef<HTMLDivElement>(null);
  const events = controller.log.value;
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

interface SheetProps extends BattleProps {
  marks: Mark[];
  prizes: string[];
  onClose(): void;
}

function MonsterSheet({ marks, prizes, onClose, ...props }: SheetProps) {
  const { board } = props.view;
  const monster = currentMonster(props.setup.monster, board);
  return (
    <Dialog wide title={monster.name} onClose={onClose}>
      <div class="monster-sheet">
        <div class="stack">
          <BattleCard {...props} />
          {marks.length > 0 && <MarkKey marks={marks} />}
        </div>
        <div class="stack">
          <p>{monster.blurb}</p>
          <MoveList monster={monster} rows={board?.rows} />
          <p class="muted small">
            {monster.temper} Where a cell is split, the d20 picks the move; the small figures are its faces.
          </p>
          {monster.wounded && !board?.turned && (
            <>
              <h3>At half HP it turns its card over</h3>
              <MoveList monster={{ ...monster, ...monster.wounded, traits: [] }} />
            </>
          )}
          {prizes.length > 0 && (
            <p>
              A win pays <b>{prizes.join(' and ')}</b>.
            </p>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** A press this soon after “Skip” turns back into “End turn” was meant for “Skip”. */
const LATE_SKIP_MS = 500;

function EndTurn({ view, setup: { rules }, controller }: BattleProps) {
  const skippable = controller.midTurn.value !== null;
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
    if (skippable) return controller.skipAnimation();
    if (performance.now() - flippedAt.current < LATE_SKIP_MS) return;
    const escapes =
      view.intent.lethal && !view.intent.wins && view.bends.some(({ intent }) => !intent.lethal);
    const text = 'This move would be the death of you, and you can still bend the roll to one that wouldn’t.';
    if (escapes && !(await confirm({ title: 'End the turn?', text, action: 'End turn', danger: true })))
      return;
    await controller.act(action);
  }
  return (
    <Button
      class="end-turn"
      kind={spent && !skippable ? 'primary' : undefined}
      size="large"
      data-key="e"
      data-note={overflow > 0 ? `Full hand: ${overflow} would be lost` : undefined}
      aria-disabled={!skippable && !controller.legalAction(action)}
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
function pressByKey(event: KeyboardEvent, controller: BattleController) {
  // Holding Enter on a button would click it over and over.
  if (event.repeat && event.key === 'Enter') event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape') controller.skipAnimation();
  if (!shortcuts.value) return;
  const key = event.key === '+' ? '=' : event.key.toLowerCase();
  document.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.click();
}

interface Props {
  controller: BattleController;
  title: string;
  scene: Scene;
  /** Where the player can go while the battle waits. */
  exit: { to: string; label: string };
  /** The names of what a win pays. */
  prizes: string[];
  /** The server's advice on the present roll. */
  advice?: string | undefined;
  onGiveUp(): unknown;
  /** A dialog for when the battle is over. `onReview` puts it away, to show the last position. */
  result(onReview: () => void): ComponentChildren;
}

export function BattleScreen({ controller, title, scene, exit, prizes, advice, onGiveUp, result }: Props) {
  const [sheet, setSheet] = useState<'moves' | 'log' | 'review' | null>(null);
  const battle = controller.battle.value!;
  const midTurn = controller.midTurn.value;
  const { setup } = battle;
  const view = midTurn ?? battle;
  const over = battle.status !== 'active' && !midTurn;
  const isPlayersTurn = battle.status === 'active' && !midTurn;
  const marks = marksOn(view.board, controller.log.value);
  const further = runLessons(marks, advice, `${battle.id}/${battle.round}`);
  const lesson = useLesson(battle, further, isPlayersTurn, controller.lastAction);
  const pointed = view.hand[hoveredCard.value ?? -1];
  const cardDamage = pointed?.why ? 0 : Math.max(0, (pointed?.damage ?? 0) - view.monster.block);
  const threat = pointed || !isPlayersTurn ? cardDamage : (view.intent.dealt ?? 0);
  const close = () => setSheet(null);
  const parts = { setup, view, controller };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => pressByKey(event, controller);
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <main
      class="battle"
      data-step={battle.step}
      data-waiting={controller.awaitingAnswer}
      data-lesson={lesson?.about}
      tabIndex={-1}
    >
      <Backdrop scene={scene} />
      <header class="battle-bar">
        <a class="button quiet compact" href={exit.to} aria-label={exit.label}>
          <Glyph name="left" />
        </a>
        <h1>{title}</h1>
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
          <Button kind="quiet" size="compact" aria-label="Give up" title="Give up" onClick={onGiveUp}>
            <Icon name="flying-flag" />
          </Button>
        )}
      </header>
      <div class={classes('battlefield', lesson && 'coached', view.board && 'with-column')}>
        {lesson && <Coach lesson={lesson} />}
        <MonsterPanel setup={setup} view={view} tone={scene.hex} threat={threat} />
        <IntentPanel {...parts} />
        <DicePanel {...parts} marks={marks} onRead={() => setSheet('moves')} />
        <Energy {...parts} />
        <Hand {...parts} />
        <div class="dock">
          {over ? (
            <Button class="end-turn" kind="primary" size="large" onClick={close}>
              Result
            </Button>
          ) : (
            <EndTurn {...parts} />
          )}
          <PlayerPanel setup={setup} view={view} />
          <Piles setup={setup} view={view} />
        </div>
        <Log {...parts} />
      </div>
      <div class="effects-layer" aria-hidden="true">
        <div class="wound" />
      </div>
      {sheet === 'moves' && <MonsterSheet {...parts} marks={marks} prizes={prizes} onClose={close} />}
      {sheet === 'log' && (
        <Dialog title="Battle log" onClose={close}>
          <Log {...parts} />
        </Dialog>
      )}
      {over && !sheet && result(() => setSheet('review'))}
    </main>
  );
}
