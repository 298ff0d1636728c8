/** The monster's roll: a column, 2d6 for the row, and a d20 for a split cell. */
import { COLUMNS } from '../../dice/card.ts';
import { resultAt, throwDice } from '../../dice/roll.ts';
import type { Move } from '../model.ts';
import type { BattleSetup, BendAction, Roll } from '../view.ts';
import { type Battle, withRandom } from './state.ts';

export function rowOf({ dice }: Roll): number {
  return dice[0] + dice[1];
}

export function moveOf(setup: BattleSetup, roll: Roll): Move {
  return setup.monster.moves.find(({ id }) => id === roll.move)!;
}

function read(setup: BattleSetup, column: number, dice: Roll['dice'], d20: number): Roll {
  const { outcome } = resultAt(setup.monster.card, { columnIndex: column - 1, roll: dice[0] + dice[1], d20 });
  return { column, dice, d20, move: outcome };
}

export function freshRoll({ setup, state }: Battle): Roll {
  const { columnIndex, dice, d20 } = withRandom(state, throwDice);
  return read(setup, columnIndex + 1, dice, d20);
}

/** The roll after a bend. A nudge or a shift keeps the d20, so where it lands is known beforehand. */
export function bentRoll(battle: Battle, action: BendAction): Roll {
  if (action.type === 'reroll') return freshRoll(battle);
  const { setup, state } = battle;
  const { column, dice, d20 } = state.roll;
  if (action.type === 'shift') {
    return read(setup, ((column - 1 + action.by + COLUMNS) % COLUMNS) + 1, dice, d20);
  }
  // Turning the lower die up, or the higher one down, always leaves a face from 1 to 6.
  const turnsFirst = action.by > 0 ? dice[0] <= dice[1] : dice[0] >= dice[1];
  return read(
    setup,
    column,
    turnsFirst ? [dice[0] + action.by, dice[1]] : [dice[0], dice[1] + action.by],
    d20,
  );
}
