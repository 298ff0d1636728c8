/** A run's screen: its battle, or else the step between battles that the server's view is at. */
import type { ComponentType } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { deckSize } from '../../../game/deck.ts';
import type { RunPhase } from '../../../game/run/model.ts';
import type { Run } from '../../../protocol/run.ts';
import { ConnectionStatus } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { Portrait, RelicLine } from '../art/pictures.tsx';
import { BattleScreen } from '../battle/battle-screen.tsx';
import { Health } from '../battle/fighter.tsx';
import { HelpButton } from '../shell/frame.tsx';
import { Waiting } from '../state/loading.tsx';
import { href } from '../state/route.ts';
import { Column } from './column.tsx';
import { Etch } from './etch.tsx';
import { Spoils } from './pack.tsx';
import { CardTable, type PhaseProps, Step, useGuide } from './parts.tsx';
import { Rebuild } from './rebuild.tsx';
import { Route } from './route.tsx';
import './run-screen.css';
import { Draft, Start } from './start.tsx';
import { abandonRun, runBattle, startRun } from './state.ts';
import { Stop } from './stop.tsx';
import { Story, verdictOf } from './story.tsx';

function Ending({ run, guide }: PhaseProps) {
  const summary = run.summary!;
  const isStakeOpened = summary.status === 'won' && !run.daily && run.stake < guide.stakes.length - 1;
  const stake = run.stake + Number(isStakeOpened);
  return (
    <Step
      title={verdictOf(summary)}
      text={`${summary.ending}${isStakeOpened ? ` Stake ${stake} is open.` : ''}`}
      footer={
        <>
          <a class={classes('button', run.daily && 'primary')} href={href('runs')}>
            {run.daily ? 'See the daily table' : 'All runs'}
          </a>
          {!run.daily && (
            <Button kind="primary" onClick={(event) => isRepeatPress('run', event) || startRun({ stake })}>
              New run at stake {stake}
            </Button>
          )}
        </>
      }
    >
      {summary.status === 'won' && <Icon name="laurels-trophy" class="trophy" />}
      <Story summary={summary} guide={guide} />
    </Step>
  );
}

const PHASES: Record<Exclude<RunPhase, 'battle'>, ComponentType<PhaseProps>> = {
  start: Start,
  draft: Draft,
  spoils: Spoils,
  etch: Etch,
  build: Rebuild,
  route: Route,
  stop: Stop,
  over: Ending,
};

function Progress({ run, guide }: PhaseProps) {
  const total = guide.acts.reduce((sum, { fights }) => sum + fights + 1, 0);
  const won = run.story.filter((chapter) => chapter.won).length;
  const marks = guide.acts.flatMap(({ fights }) => [...Array<string>(fights).fill('fight'), 'boss']);
  return (
    <div class="run-progress" role="img" aria-label={`Act ${run.act}: ${won} of ${total} fights won`}>
      {marks.map((kind, at) => (
        <span key={at} class={classes(kind, at < won && 'won', at === won && 'next')} />
      ))}
    </div>
  );
}

function Belongings({ run, guide, onClose }: PhaseProps & { onClose(): void }) {
  return (
    <Dialog wide title="Your run" onClose={onClose}>
      <p>
        <b>Stake {run.stake}.</b>{' '}
        {guide.stakes
          .slice(Math.min(1, run.stake), run.stake + 1)
          .map(({ text }) => text)
          .join(' ')}
      </p>
      <p>
        <b>{run.boss.name}</b> ends this act. {run.boss.blurb}
      </p>
      {guide.relics
        .filter(({ id }) => run.relics.includes(id))
        .map((relic) => (
          <RelicLine key={relic.id} relic={relic} note="Relic" />
        ))}
      <h3>Your column</h3>
      <Column run={run} guide={guide} />
      <h3>Your deck of {deckSize(run.deck)}</h3>
      <CardTable counts={run.deck} guide={guide} label="Your deck" />
    </Dialog>
  );
}

function BetweenBattles({ run, guide }: PhaseProps) {
  const [looking, setLooking] = useState(false);
  const main = useRef<HTMLElement>(null);
  const Phase = PHASES[run.phase as keyof typeof PHASES];
  // The button that had the keyboard's focus has gone with the last step.
  useLayoutEffect(() => main.current!.focus({ preventScroll: true }), [run.step]);
  return (
    <div class="run" data-step={run.step} data-phase={run.phase}>
      <Backdrop dim scene={guide.acts[run.act - 1]!} />
      <header class="battle-bar run-bar">
        <a class="button quiet compact" href={href('runs')} aria-label="All runs (this one waits)">
          <Glyph name="left" />
        </a>
        <b class="run-name">
          {run.daily ? 'Daily run' : `Stake ${run.stake}`} · {guide.acts[run.act - 1]!.name}
        </b>
        <Progress run={run} guide={guide} />
        <div class="run-health">
          <Health
            name="Your HP"
            fighter={{ hp: Math.max(0, run.hp), maxHp: run.maxHp, block: 0, statuses: {} }}
          />
        </div>
        <ConnectionStatus />
        <Button
          kind="quiet"
          size="compact"
          aria-label="Your deck, column and relics"
          title="Your deck, column and relics"
          onClick={() => setLooking(true)}
        >
          <Icon name="knapsack" />
        </Button>
        <HelpButton />
        {run.status === 'active' && (
          <Button kind="quiet" size="compact" aria-label="Give up" title="Give up" onClick={abandonRun}>
            <Icon name="flying-flag" />
          </Button>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        {run.tip && run.phase !== 'etch' && (
          <p class="run-tip paper">
            <Icon name="owl" /> {run.tip}
          </p>
        )}
        <Phase key={run.step} run={run} guide={guide} />
      </main>
      {looking && <Belongings run={run} guide={guide} onClose={() => setLooking(false)} />}
    </div>
  );
}

export function RunScreen({ run }: { run: Run }) {
  const { value: guide, error } = useGuide(run.set);
  const battle = runBattle.battle.value;
  // A battle that was lost on this screen stays up until the player has seen how.
  const watched = useRef(false);
  const [hasSeenDefeat, setHasSeenDefeat] = useState(false);
  if (!guide) {
    return (
      <main>
        <Waiting error={error} />
      </main>
    );
  }
  const isDefeat =
    watched.current && run.battle?.status === 'lost' && !run.summary?.abandoned && !hasSeenDefeat;
  watched.current =
    run.phase === 'battle' || isDefeat || (watched.current && runBattle.midTurn.value !== null);
  if (!watched.current || !battle) return <BetweenBattles run={run} guide={guide} />;

  const act = guide.acts[(run.phase === 'battle' ? run.act : run.story.at(-1)!.act) - 1]!;
  return (
    <BattleScreen
      key={battle.id}
      controller={runBattle}
      title={run.phase === 'battle' ? `${act.name}, ${run.fight} of ${act.fights + 1}` : act.name}
      scene={act}
      exit={{ to: href('runs'), label: 'All runs (this one waits)' }}
      prizes={[]}
      advice={run.tip}
      onGiveUp={abandonRun}
      result={(onReview) => (
        <Dialog firm title="Defeat" onClose={onReview}>
          <div class="result stack">
            <Portrait art={battle.setup.monster} tone={act.hex} />
            <p>
              <b>{battle.outcome?.text}</b> It had {battle.monster.hp} of its {battle.monster.maxHp} HP left.
            </p>
            <Button
              kind="primary"
              size="large"
              autofocus
              onClick={(event) => isRepeatPress('run', event) || setHasSeenDefeat(true)}
            >
              The run’s story
            </Button>
          </div>
        </Dialog>
      )}
    />
  );
}
