/** Teaches the game one idea at a time, each at the moment that it first matters. */
import { type Signal, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Action, BattleView } from '../../../game/view.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { finishedLessons } from '../state/preferences.ts';
import './coach.css';
import type { Mark } from './marks.ts';
import { LOW_ROUNDS } from './piles.tsx';

interface Lesson {
  id: string;
  /** The part of the screen that it is about. */
  about: 'hand' | 'energy' | 'intent' | 'bends' | 'end-turn' | 'deck' | 'dice';
  text: string;
  matters(view: BattleView): boolean;
  /** It is advice for one round, so nothing is kept of having seen it. */
  isPassing?: boolean;
  /** Doing the thing ends its lesson. */
  endedBy: Action['type'][];
}

const canPlay = (view: BattleView) => view.legal.some(({ type }) => type === 'play');

const LESSONS: Lesson[] = [
  {
    id: 'channel',
    about: 'energy',
    text: 'Cards cost energy. Once a turn, channel a colour that they need: you get one more now and every round.',
    matters: (view) => view.channel === 'raise',
    endedBy: ['channel'],
  },
  {
    id: 'play',
    about: 'hand',
    text: 'Play a glowing card. A plain number in its cost is paid in any colour. Bring the monster to 0 HP to win.',
    matters: canPlay,
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'end',
    about: 'end-turn',
    text: 'Nothing to play? End your turn, and the monster does what it shows. You keep your hand, and draw more.',
    matters: (view) => !canPlay(view),
    endedBy: ['end-turn'],
  },
  {
    id: 'etching',
    about: 'dice',
    text: 'The last column is yours. End a turn with the dice on a row that you etched, and its card plays free.',
    matters: ({ intent, bends }) => !!intent.etching || bends.some((bend) => bend.intent.etching),
    endedBy: ['end-turn', 'nudge'],
  },
  {
    id: 'dice',
    about: 'dice',
    text: 'Each round the dice light one cell of its card, and that is its move. Block soaks up hits until your next turn.',
    matters: (view) => view.round > 1,
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'nudge',
    about: 'bends',
    text: 'Cheat the dice! A Nudge moves the roll one row, to a dashed cell. One of them would hurt less.',
    matters: ({ round, bends, intent }) =>
      round > 1 && bends.some((bend) => bend.intent.loss + bend.intent.ticks < intent.loss + intent.ticks),
    endedBy: ['nudge', 'shift'],
  },
  {
    id: 'primed',
    about: 'hand',
    text: 'A gold glow means that a card’s bonus is on. Hover or hold a card to see its keywords.',
    matters: ({ round, hand }) => round > 2 && hand.some(({ primed, why }) => primed && !why),
    endedBy: ['play', 'end-turn'],
  },
  {
    id: 'deck',
    about: 'deck',
    text: 'Your deck is nearly out, and is never reshuffled. If you can’t draw, you lose. Go for the kill.',
    matters: ({ roundsLeft }) => roundsLeft <= LOW_ROUNDS,
    endedBy: ['end-turn'],
  },
];

/** Among the finished lessons, this stands for them all. */
const ALL = 'all';
const lastPassing = signal('');

function learn({ id, isPassing }: Pick<Lesson, 'id' | 'isPassing'>): void {
  if (isPassing) lastPassing.value = id;
  else finishedLessons.value = [...new Set([...finishedLessons.value, id])];
}

/** A run's further lessons: each kind of mark as it first appears, then the server's advice on this roll. */
export function runLessons(marks: Mark[], advice: string | undefined, round: string): Lesson[] {
  const always = { matters: () => true, endedBy: ['end-turn' as const] };
  const lessons = marks.map(({ id, text }): Lesson => ({ ...always, id: `mark-${id}`, about: 'dice', text }));
  if (advice) lessons.push({ ...always, id: round, about: 'intent', text: advice, isPassing: true });
  return lessons;
}

export function useLesson(
  view: BattleView,
  further: Lesson[],
  playersTurn: boolean,
  lastAction: Signal<Action | null>,
): Lesson | undefined {
  const finished = [...finishedLessons.value, lastPassing.value];
  const lesson =
    playersTurn && !finished.includes(ALL)
      ? [...LESSONS, ...further].find(({ id, matters }) => !finished.includes(id) && matters(view))
      : undefined;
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
        <Button size="compact" kind="quiet" onClick={() => learn({ id: ALL })}>
          No tips
        </Button>
      </div>
    </aside>
  );
}
