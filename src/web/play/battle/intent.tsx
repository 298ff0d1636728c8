/** What the monster means to do on its roll, and the ways to bend that roll. */
import { signal } from '@preact/signals';
import { type BattleView, BENDS, type BendAction, type Intent, type Roll } from '../../../game/view.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { damageText, MoveSummary, moveIcon, moveOf, moveTone, turnsCard } from '../art/monster-card.tsx';
import { RulesText, termOf } from '../art/rules-text.tsx';
import type { BattleProps } from './controller.ts';
import { isKeyboardFocus } from './hand.tsx';
import './intent.css';

const hoveredBend = signal<BendAction | null>(null);

export const cellOf = ({ column, dice, d20 }: Roll) => ({ column, roll: dice[0] + dice[1], d20 });
const stepOf = (action: BendAction) => ('by' in action ? action.by : 0);
const nameOf = (action: BendAction) => action.type + stepOf(action);

/** Where the bend that is pointed at would land. */
export const hoveredIntent = ({ bends }: BattleView) =>
  bends.find(({ action }) => hoveredBend.value && nameOf(action) === nameOf(hoveredBend.value))?.intent;

/** What the player would do to the monster by ending the turn on this roll. */
function playersBlow(intent: Intent, { setup, view }: BattleProps): string | undefined {
  const { etching, dealt, wins } = intent;
  const turning = turnsCard(setup.monster, view, intent) ? ', and its card turns' : '';
  const harm = wins ? 'win!' : dealt ? `deal ${dealt}${turning}` : undefined;
  if (etching) return `${setup.cards[etching]!.name} plays${harm ? `: you ${harm}` : ' free'}`;
  return harm && `You would ${harm}`;
}

const ARROWS = {
  'nudge-1': { glyph: 'up', key: '-' },
  nudge1: { glyph: 'down', key: '=' },
  'shift-1': { glyph: 'left', key: '[' },
  shift1: { glyph: 'right', key: ']' },
} as const;

function BendButton({ action, intent, ...props }: BattleProps & { action: BendAction; intent?: Intent }) {
  const { setup, controller } = props;
  const consider = (bend: BendAction | null) => () => {
    hoveredBend.value = bend;
  };
  const arrow = ARROWS[nameOf(action) as keyof typeof ARROWS];
  const move = intent && moveOf(setup.monster, intent.move);
  const blow = intent && playersBlow(intent, props);
  const etched = intent?.etching && setup.cards[intent.etching];
  const place =
    intent &&
    (action.type === 'nudge' ? `Nudge to ${cellOf(intent).roll}` : `Shift to column ${intent.column}`);
  return (
    <button
      type="button"
      class={classes('button bend', intent?.lethal && 'lethal')}
      style={{ '--tone': move && moveTone(move) }}
      data-key={arrow?.key ?? 'r'}
      aria-label={move && `${place}: ${move.name}${blow ? `. ${blow}` : ''}`}
      aria-disabled={!controller.legalAction(action)}
      onClick={(event) => isRepeatPress('bend', event) || controller.act(action)}
      onPointerEnter={consider(action)}
      onPointerLeave={consider(null)}
      onFocus={(event) => isKeyboardFocus(event) && consider(action)()}
      onBlur={consider(null)}
      {...(move &&
        tip(
          { name: `${place}: ${move.name}`, text: intent.text },
          ...[blow, !intent.wins && forecast(intent)].filter((line) => typeof line === 'string'),
        ))}
    >
      {move ? (
        <>
          <span class="bend-move">
            <span class="bend-to">
              <Glyph name={arrow.glyph} />
              <span class="bend-place">{action.type === 'nudge' ? cellOf(intent).roll : intent.column}</span>
            </span>
            <MoveSummary move={move} harm={intent.damage > 0 ? damageText(intent) : undefined} />
          </span>
          {blow && (
            <b class="own-blow">
              <Icon name={etched ? etched.icon : 'crossed-swords'} />
              <span class="own-name">{etched ? etched.name : 'You deal'}</span>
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
  if (ticks > 0) return loss > 0 ? `You would lose ${loss} + ${ticks} HP` : `Next round you lose ${ticks} HP`;
  if (loss > 0) return `You would lose ${loss} HP`;
  return damage > 0 ? 'You would lose no HP' : undefined;
}

export function IntentPanel(props: BattleProps) {
  const { setup, view } = props;
  const blow = view.phase === 'actions' && playersBlow(view.intent, props);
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
