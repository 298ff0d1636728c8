/** The monster's roll: the dice, the cell that they light, the intent, and the ways to bend it. */
import { signal } from '@preact/signals';
import { counted } from '../../../core/words.ts';
import { BENDS, type BendAction, currentMonster, type Intent, type Roll } from '../../../game/view.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Die } from '../../ui/dice.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { damageText, MonsterCard, MoveSummary, moveIcon, moveOf, moveTone } from '../art/monster-card.tsx';
import { RulesText, termOf } from '../art/rules-text.tsx';
import type { BattleProps } from './controller.ts';
import { hoveredCard } from './hand.tsx';
import './intent.css';

const hoveredBend = signal<BendAction | null>(null);

const cellOf = ({ column, dice, d20 }: Roll) => ({ column, roll: dice[0] + dice[1], d20 });
const stepOf = (action: BendAction) => ('by' in action ? action.by : 0);
const nameOf = (action: BendAction) => action.type + stepOf(action);

/** The monster's card as it stands, with the roll lit and the places that it can be bent to marked. */
export function BattleCard({ setup, view, terse }: BattleProps & { terse?: boolean }) {
  const { intent, board, hand } = view;
  const bends = view.bends.map((bend) => bend.intent);
  const hovered =
    view.bends.find(({ action }) => hoveredBend.value && nameOf(action) === nameOf(hoveredBend.value))
      ?.intent ?? hand[hoveredCard.value ?? -1]?.intent;
  return (
    <MonsterCard
      terse={terse}
      monster={currentMonster(setup.monster, board)}
      lit={cellOf(intent)}
      marked={(hovered ? [hovered] : bends).map(cellOf)}
      intents={[intent, ...bends]}
      rows={board?.rows.map((row) => ({ ...row, card: row.etching ? setup.cards[row.etching] : undefined }))}
    />
  );
}

export function DicePanel({ onRead, ...props }: BattleProps & { onRead(): void }) {
  const { intent, board } = props.view;
  const { column, dice, d20 } = intent;
  const rolls = props.controller.log.value.filter(
    (event) => event.type === 'roll' || (event.type === 'bend' && event.how === 'reroll'),
  );
  return (
    <section class="dice-panel paper" aria-label="The monster’s dice">
      <div class="dice-tray" key={rolls.length}>
        <Die kind="column" value={column} rolling />
        {dice.map((value, at) =>
          board?.lock?.die === at ? (
            <span
              key={at}
              class="locked-die explained"
              {...tip(`Locked for ${counted(board.lock.rolls, 'more roll')}.`)}
            >
              <Die value={value} />
              <Icon name="padlock" />
            </span>
          ) : (
            <Die key={at} value={value} rolling />
          ),
        )}
        <Die kind="d20" value={d20} rolling />
        <p class="small">
          Column <b>{column}</b>
          <br />
          Roll <b>{dice[0] + dice[1]}</b>
        </p>
      </div>
      <BattleCard terse {...props} />
      <button type="button" class="read-card" data-key="m" onClick={onRead}>
        Moves and odds
      </button>
    </section>
  );
}

/** What the player would do to the monster by ending the turn on this roll. */
function playersBlow({ etching, dealt, wins }: Intent, { cards }: BattleProps['setup']): string | undefined {
  const harm = wins ? 'and you win!' : dealt ? `and it loses ${dealt} HP.` : undefined;
  if (etching) return `Your ${cards[etching]!.name} plays first${harm ? `, ${harm}` : '.'}`;
  return wins ? 'It falls this turn!' : dealt ? `It would lose ${dealt} HP.` : undefined;
}

const ARROWS = {
  'nudge-1': { glyph: 'up', key: '-' },
  nudge1: { glyph: 'down', key: '=' },
  'shift-1': { glyph: 'left', key: '[' },
  shift1: { glyph: 'right', key: ']' },
} as const;

function BendButton({
  setup,
  controller,
  action,
  intent,
}: BattleProps & { action: BendAction; intent?: Intent }) {
  const consider = (bend: BendAction | null) => () => {
    hoveredBend.value = bend;
  };
  const arrow = ARROWS[nameOf(action) as keyof typeof ARROWS];
  const move = intent && moveOf(setup.monster, intent.move);
  const blow = intent && playersBlow(intent, setup);
  const etched = intent?.etching && setup.cards[intent.etching];
  const place =
    intent &&
    (action.type === 'nudge' ? `Nudge to ${cellOf(intent).roll}` : `Shift to column ${intent.column}`);
  return (
    <button
      type="button"
      class="button bend"
      style={{ '--tone': move && moveTone(move) }}
      data-key={arrow?.key ?? 'r'}
      aria-label={move && `${place}: ${move.name}${blow ? `. ${blow}` : ''}`}
      aria-disabled={!controller.legalAction(action)}
      onClick={(event) => isRepeatPress('bend', event) || controller.act(action)}
      onPointerEnter={consider(action)}
      onPointerLeave={consider(null)}
      onFocus={consider(action)}
      onBlur={consider(null)}
      {...(move && tip({ name: `${place}: ${move.name}`, text: intent.text }, ...(blow ? [blow] : [])))}
    >
      {move ? (
        <>
          <span class="bend-to">
            <Glyph name={arrow.glyph} />
            {action.type === 'nudge' ? cellOf(intent).roll : intent.column}
          </span>
          <MoveSummary move={move} harm={intent.damage > 0 ? damageText(intent) : undefined} />
          {blow && (
            <b class="own-blow">
              <Icon name={etched ? etched.icon : 'fire'} />
              {intent.wins ? 'Win' : intent.dealt || ''}
            </b>
          )}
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

export function IntentPanel(props: BattleProps) {
  const { setup, view } = props;
  const blow = view.phase === 'actions' && playersBlow(view.intent, setup);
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
            <RulesText text={intent.text || move.text} explain />
          </p>
          {blow && <p class="own-blow">{blow}</p>}
          {view.phase === 'actions' && !intent.wins && (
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
            {type === 'reroll' && <BendButton {...props} action={{ type }} />}
            {bends
              .filter(({ action }) => action.type === type)
              .toSorted((a, b) => stepOf(a.action) - stepOf(b.action))
              .map((bend) => (
                <BendButton key={nameOf(bend.action)} {...props} {...bend} />
              ))}
          </div>
        ))}
      </div>
    </section>
  );
}
