/** What effects have done to the dice card in a run's battle: which rows bear a mark, and what each mark means. */
import { counted } from '../../../core/words.ts';
import type { BattleEvent, BoardView } from '../../../game/view.ts';

/** The view says what each row of the player's column holds. Only the log says how it came to. */
export function columnHistory(log: BattleEvent[]) {
  let spread: number[] = [];
  let smudged: number[] = [];
  let isJostled = false;
  const nextRow = (row: number) => (row === 12 ? 2 : row + 1);
  for (const event of log) {
    if (event.type !== 'board') continue;
    const { how, rows } = event;
    if (how === 'spread') spread = [...spread, ...rows];
    if (how === 'smudge') smudged = [...smudged, ...rows];
    if (how === 'spread' || how === 'renew') smudged = smudged.filter((row) => !rows.includes(row));
    if (how === 'jostle') [spread, smudged, isJostled] = [spread.map(nextRow), smudged.map(nextRow), true];
  }
  return { spread, smudged, isJostled };
}

export const MARK_ICONS = {
  turn: 'anticlockwise-rotation',
  scorch: 'small-fire',
  swap: 'card-exchange',
  spread: 'sprout',
  lock: 'padlock',
  strike: 'cross-mark',
  smudge: 'splash',
  jostle: 'earth-crack',
};

export interface Mark {
  id: keyof typeof MARK_ICONS;
  name: string;
  text: string;
}

export const lockText = (rolls: number) =>
  rolls > 0
    ? `The die with the padlock keeps its face for ${counted(rolls, 'more roll')}, so some rows come more often.`
    : 'The die with the padlock kept its face for this roll, and is free for the next.';

/** The marks that the dice card now bears. */
export function marksOn(board: BoardView | undefined, log: BattleEvent[]): Mark[] {
  if (!board) return [];
  const { rows, lock, turned } = board;
  const { spread, smudged, isJostled } = columnHistory(log);
  const marks: (Mark | false | null)[] = [
    turned && {
      id: 'turn',
      name: 'Turned',
      text: 'The monster has turned its card over. This side has other moves, so read it again.',
    },
    rows.some(({ scorch }) => scorch.some(Boolean)) && {
      id: 'scorch',
      name: 'Scorched',
      text: 'Cells with a burning edge are Scorched. The monster loses HP whenever it moves from one.',
    },
    rows.some(({ row, printed }) => printed.some((from) => from !== row)) && {
      id: 'swap',
      name: 'Swapped',
      text: 'Cells with a blue corner have changed places within their column, for this battle.',
    },
    spread.length > 0 && {
      id: 'spread',
      name: 'Spread',
      text: 'A green edge in your column marks an etching that has Spread there, for this battle.',
    },
    lock && { id: 'lock', name: 'Locked', text: lockText(lock.rolls) },
    rows.some(({ struck }) => struck) && {
      id: 'strike',
      name: 'Struck out',
      text: 'A row with a line through it is struck out. Rolls slide past it, and a Nudge steps over it.',
    },
    smudged.length > 0 && {
      id: 'smudge',
      name: 'Smudged',
      text: 'A blot in your column marks an etching that was Smudged. It is spent without having played.',
    },
    isJostled && {
      id: 'jostle',
      name: 'Jostled',
      text: 'Your column was Jostled: each etching has moved to a higher row, for this battle.',
    },
  ];
  return marks.filter((mark) => !!mark);
}
