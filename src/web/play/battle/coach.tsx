/** Teaches the game one idea at a time, each at the moment that it first matters. */
import type { Signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Action, BattleView } from '../../../game/view.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { finishedLessons } from '../state/preferences.ts';
import './coach.css';
import { LOW_ROUNDS } from './piles.tsx';

interface Lesson {
  id: string;
  /** The part of the screen that it is about. */
  about: 'hand' | 'energy' | 'intent' | 'bends' | 'end-turn' | 'deck' | 'dice';
  text: string;
  matters(view: BattleView): boolean;
  /** Doing the thing ends its lesson. */
  endedBy: Action['type'][];
}

const canPlay = (view: BattleView) => view.legal.some(({ type }) => type === 'play');

const LESSONS: Lesson[] = [
  {
    id: 'channel',
    about: 'energy',
    text: 'Cards cost energy. Once a turn, channel a colour: you get one more of it now, and every round after. Pick one that your cards need.',
    matters: (view) => view.channel === 'raise',
    endedBy: ['channel'],
  },
  {
    id: 'play',
    about: 'hand',
    text: 'Play a glowing card. Its cost is at its top left; a plain number is paid in any colour. Bring the monster to 0 HP to win.',
    matters: canPlay,
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'end',
    about: 'end-turn',
    text: 'Nothing left to play? End your turn. The monster then does exactly what it shows. You keep your hand, and draw more.',
    matters: (view) => !canPlay(view),
    endedBy: ['end-turn'],
  },
  {
    id: 'etching',
    about: 'dice',
    text: 'The last column is yours. The dice are on a row that you etched: end your turn here, and that card plays free before the monster moves.',
    matters: ({ intent }) => intent.etching !== undefined,
    endedBy: ['end-turn', 'nudge'],
  },
  {
    id: 'etching-nudge',
    about: 'bends',
    text: 'A Nudge would land on a row that you etched, and play that card free. Weigh it against the monster’s move there. You gain a Nudge each round.',
    matters: ({ intent, bends }) => !intent.etching && bends.some((bend) => bend.intent.etching),
    endedBy: ['end-turn', 'nudge'],
  },
  {
    id: 'dice',
    about: 'dice',
    text: 'Each round the dice light one cell of the monster’s card, and that is its move. Block soaks up its hits until your next turn.',
    matters: (view) => view.round > 1,
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'nudge',
    about: 'bends',
    text: 'You can cheat the dice! A Nudge moves the roll one row, to a dashed cell. One of them would hurt less than this.',
    matters: ({ round, bends, intent }) =>
      round > 1 && bends.some((bend) => bend.intent.loss + bend.intent.ticks < intent.loss + intent.ticks),
    endedBy: ['nudge', 'shift'],
  },
  {
    id: 'primed',
    about: 'hand',
    text: 'Some cards have a bonus that depends on the roll or the fight. A gold glow means that it is on. Hover or hold a card to see its keywords.',
    matters: ({ round, hand }) => round > 2 && hand.some(({ primed, why }) => primed && !why),
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'deck',
    about: 'deck',
    text: 'Your deck is nearly out, and it is never reshuffled. If you must draw from an empty deck, you lose. Go for the kill.',
    matters: ({ roundsLeft }) => roundsLeft <= LOW_ROUNDS,
    endedBy: ['end-turn'],
  },
];

function learn(...lessons: Lesson[]): void {
  finishedLessons.value = [...new Set([...finishedLessons.value, ...lessons.map(({ id }) => id)])];
}

export function useLesson(
  view: BattleView,
  playersTurn: boolean,
  lastAction: Signal<Action | null>,
): Lesson | undefined {
  const lesson = LESSONS.find(
    ({ id, matters }) => playersTurn && !finishedLessons.value.includes(id) && matters(view),
  );
  // An action is noted as it is sent, while the lesson that prompted it is still showing.
  const action = lastAction.value;
  useLayoutEffect(() => {
    if (action && lesson?.endedBy.includes(action.type)) learn(lesson);
    lastAction.value = null;
  }, [action]);
  return lesson;
}

export function Coach({ lesson }: { lesson: Lesson }) {
  return (
    <aside key={lesson.id} class="coach paper" aria-label="Tip">
      <Icon name="owl" />
      <p role="status">{lesson.text}</p>
      <div class="row">
        <Button size="compact" kind="primary" onClick={() => learn(lesson)}>
          Got it
        </Button>
        <Button size="compact" kind="quiet" onClick={() => learn(...LESSONS)}>
          No tips
        </Button>
      </div>
    </aside>
  );
}
