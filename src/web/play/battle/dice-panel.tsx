/** The dice, and the monster's card with the cell that they light. */
import { currentMonster } from '../../../game/view.ts';
import { Die } from '../../ui/dice.tsx';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { MonsterCard } from '../art/monster-card.tsx';
import type { BattleProps } from './controller.ts';
import './dice-panel.css';
import { hoveredCard } from './hand.tsx';
import { cellOf, hoveredIntent } from './intent.tsx';
import { columnHistory, lockText, MARK_ICONS, type Mark } from './marks.ts';

/** The monster's card as it stands, with the roll lit and the places that it can be bent to marked. */
export function BattleCard({ setup, view, controller, terse }: BattleProps & { terse?: boolean }) {
  const { intent, board, hand } = view;
  const bends = view.bends.map((bend) => bend.intent);
  const hovered = hoveredIntent(view) ?? hand[hoveredCard.value ?? -1]?.intent;
  const { spread, smudged } = columnHistory(controller.log.value);
  return (
    <MonsterCard
      terse={terse}
      showsChances={!terse}
      monster={currentMonster(setup.monster, board)}
      lit={cellOf(intent)}
      marked={(hovered ? [hovered] : bends).map(cellOf)}
      intents={[intent, ...bends]}
      rows={board?.rows.map((row) => ({
        ...row,
        card: row.etching ? setup.cards[row.etching] : undefined,
        spread: spread.includes(row.row),
        smudged: smudged.includes(row.row),
      }))}
    />
  );
}

export function MarkKey({ marks }: { marks: Mark[] }) {
  return (
    <ul class="moves" aria-label="Marks on the card">
      {marks.map(({ id, name, text }) => (
        <li key={id}>
          <span class={`move-mark mark-${id}`}>
            <Icon name={MARK_ICONS[id]} />
          </span>
          <p>
            <b>{name}.</b> {text}
          </p>
        </li>
      ))}
    </ul>
  );
}

export function DicePanel({ marks, onRead, ...props }: BattleProps & { marks: Mark[]; onRead(): void }) {
  const { intent, board } = props.view;
  const { column, dice, d20 } = intent;
  const rolls = props.controller.log.value.filter(
    (event) => event.type === 'roll' || (event.type === 'bend' && event.how === 'reroll'),
  );
  return (
    <section class="dice-panel paper" aria-label="The monster’s dice" data-at="dice">
      <div class="dice-tray" key={rolls.length}>
        <Die kind="column" value={column} rolling />
        {dice.map((value, at) =>
          board?.lock?.die === at ? (
            <span key={at} class="locked-die explained" {...tip(lockText(board.lock.rolls))}>
              <Die value={value} />
              <b>
                <Icon name={MARK_ICONS.lock} />
                {board.lock.rolls}
              </b>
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
      <div class="dice-foot">
        {marks.map((mark) => (
          <button key={mark.id} type="button" class={`mark mark-${mark.id} explained`} {...tip(mark)}>
            <Icon name={MARK_ICONS[mark.id]} />
            <span class={marks.length > 3 ? 'sr-only' : undefined}>{mark.name}</span>
          </button>
        ))}
        <button type="button" class="read-card" data-key="m" onClick={onRead}>
          Moves and odds
        </button>
      </div>
    </section>
  );
}
