/** The monster's roll: the dice, the cell that they light, the intent, and the ways to bend it. */
import { signal } from '@preact/signals';
import type { BattleSetup, BattleView, BendAction, Intent, Roll } from '../../../game/view.ts';
import { BENDS } from '../../../game/view.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Die } from '../../ui/dice.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { damageText, MonsterCard, MoveSummary, moveIcon, moveOf, moveTone } from '../art/monster-card.tsx';
import { RulesText, termOf } from '../art/rules-text.tsx';
import { act, legalAction } from './commands.ts';
import { battleLog } from './playback.ts';
import './intent.css';

interface Props {
  setup: BattleSetup;
  view: BattleView;
}

const hoveredBend = signal<BendAction | null>(null);

export const cellOf = ({ column, dice, d20 }: Roll) => ({ column, roll: dice[0] + dice[1], d20 });
const stepOf = (action: BendAction) => ('by' in action ? action.by : 0);
const nameOf = (action: BendAction) => action.type + stepOf(action);
export const intentsOf = ({ intent, bends }: BattleView) => [intent, ...bends.map((bend) => bend.intent)];

export function DicePanel({ setup, view, onRead }: Props & { onRead(): void }) {
  const { column, dice, d20 } = view.intent;
  const rolls = battleLog.value.filter(
    (event) => event.type === 'roll' || (event.type === 'bend' && event.how === 'reroll'),
  );
  const pointed = view.bends.filter(
    ({ action }) => hoveredBend.value && nameOf(action) === nameOf(hoveredBend.value),
  );
  return (
    <section class="dice-panel paper" aria-label="The monster’s dice">
      <div class="dice-tray" key={rolls.length}>
        <Die kind="column" value={column} rolling />
        <Die value={dice[0]} rolling />
        <Die value={dice[1]} rolling />
        <Die kind="d20" value={d20} rolling />
        <p class="small">
          Column <b>{column}</b>
          <br />
          Roll <b>{dice[0] + dice[1]}</b>
        </p>
      </div>
      <MonsterCard
        terse
        intents={intentsOf(view)}
        monster={setup.monster}
        lit={cellOf(view.intent)}
        marked={(pointed.length > 0 ? pointed : view.bends).map(({ intent }) => cellOf(intent))}
      />
      <button type="button" class="read-card" data-key="m" onClick={onRead}>
        Moves and odds
      </button>
    </section>
  );
}

const ARROWS = {
  'nudge-1': { glyph: 'up', key: '-' },
  nudge1: { glyph: 'down', key: '=' },
  'shift-1': { glyph: 'left', key: '[' },
  shift1: { glyph: 'right', key: ']' },
} as const;

function BendButton({ setup, action, intent }: { setup: BattleSetup; action: BendAction; intent?: Intent }) {
  const consider = (bend: BendAction | null) => () => {
    hoveredBend.value = bend;
  };
  const arrow = ARROWS[nameOf(action) as keyof typeof ARROWS];
  const move = intent && moveOf(setup.monster, intent.move);
  const place =
    intent &&
    (action.type === 'nudge' ? `Nudge to ${cellOf(intent).roll}` : `Shift to column ${intent.column}`);
  return (
    <button
      type="button"
      class="button bend"
      style={{ '--tone': move && moveTone(move) }}
      data-key={arrow?.key ?? 'r'}
      aria-label={move && `${place}: ${move.name}`}
      aria-disabled={!legalAction(action)}
      onClick={(event) => isRepeatPress('bend', event) || act(action)}
      onPointerEnter={consider(action)}
      onPointerLeave={consider(null)}
      onFocus={consider(action)}
      onBlur={consider(null)}
      {...(move && tip({ name: `${place}: ${move.name}`, text: intent.text }))}
    >
      {move ? (
        <>
          <span class="bend-to">
            <Glyph name={arrow.glyph} />
            {action.type === 'nudge' ? cellOf(intent).roll : intent.column}
          </span>
          <MoveSummary move={move} harm={intent.damage > 0 ? damageText(intent) : undefined} />
        </>
      ) : (
        'Roll again'
      )}
    </button>
  );
}

function forecast({ damage, loss, ticks, lethal }: Intent): string | undefined {
  if (lethal) return 'This would kill you!';
  if (ticks > 0)
    return loss > 0 ? `You would lose ${loss} + ${ticks} HP` : `You would lose ${ticks} HP next round`;
  if (loss > 0) return `You would lose ${loss} HP`;
  return damage > 0 ? 'You would lose no HP' : undefined;
}

export function IntentPanel({ setup, view }: Props) {
  const { intent, tokens, bends } = view;
  const move = moveOf(setup.monster, intent.move);
  return (
    <section class="plan" aria-label="The monster’s intent">
      <div
        key={`${view.round}-${move.id}`}
        class={classes('intent paper', intent.lethal && 'lethal')}
        style={{ '--tone': moveTone(move) }}
        data-at="intent"
      >
        <span class="move-mark">
          <Icon name={moveIcon(move)} />
        </span>
        <div class="grow">
          <p class="eyebrow">{view.phase === 'enemy' ? 'It uses' : 'It intends'}</p>
          <h3>{move.name}</h3>
          <p>
            <RulesText text={intent.text} explain />
          </p>
          {view.phase === 'actions' && (
            <p class={classes('forecast', intent.lethal || intent.loss + intent.ticks > 0 ? 'bad' : 'good')}>
              {forecast(intent)}
            </p>
          )}
        </div>
        {intent.damage > 0 && <b class="harm">{damageText(intent)}</b>}
      </div>
      <div class="bends">
        {BENDS.filter((type) => type === 'nudge' || tokens[type] > 0).map((type) => (
          <div key={type} class="bend-row">
            <button type="button" class="tokens explained" {...tip(termOf(type)!)}>
              {termOf(type)!.name} <b>×{tokens[type]}</b>
            </button>
            {type === 'reroll' && <BendButton setup={setup} action={{ type }} />}
            {bends
              .filter(({ action }) => action.type === type)
              .toSorted((a, b) => stepOf(a.action) - stepOf(b.action))
              .map((bend) => (
                <BendButton key={nameOf(bend.action)} setup={setup} {...bend} />
              ))}
          </div>
        ))}
      </div>
    </section>
  );
}
