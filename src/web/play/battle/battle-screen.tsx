import { useEffect, useState } from 'preact/hooks';
import type { Phase } from '../../../game/view.ts';
import type { WholeBattle } from '../../../protocol/state.ts';
import { ConnectionStatus } from '../../client/socket.tsx';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { HelpButton } from '../shell/help-button.tsx';
import { shortcuts } from '../state/preferences.ts';
import { href } from '../state/route.ts';
import { regionOf, stageOf } from '../state/world.ts';
import { MonsterSheet } from './monster-sheet.tsx';
import './battle.css';
import { Coach, useLesson } from './coach.tsx';
import { awaitingAnswer, giveUp } from './commands.ts';
import { midTurn, skip } from './director.ts';
import { EndTurn } from './end-turn.tsx';
import { Energy } from './energy.tsx';
import { Foe, Hero } from './fighter.tsx';
import './flourishes.css';
import { Hand, pointedAt } from './hand.tsx';
import { Log } from './log.tsx';
import { Piles } from './piles.tsx';
import { DicePanel, Plan } from './plan.tsx';
import { Result } from './result.tsx';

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
  if (event.key === 'Escape') skip();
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
  const pointed = view.hand[pointedAt.value ?? -1];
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
      <div class={classes('table-top', lesson && 'coached')}>
        {lesson && <Coach lesson={lesson} />}
        <Foe {...parts} tone={region.hex} threat={threat} />
        <Plan {...parts} />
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
          <Hero {...parts} />
          <Piles {...parts} />
        </div>
        <Log setup={setup} />
      </div>
      <div class="flourishes" aria-hidden="true">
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
