/** How each battle event looks and sounds. Animations change no state, so any of them may be skipped. */
import {
  allMoves,
  type BattleEvent,
  type BattleSetup,
  type BattleView,
  type BoardChange,
  type Side,
} from '../../../game/view.ts';
import { termOf } from '../art/rules-text.tsx';
import { playSound } from '../shell/sound.ts';
import { prefersNoMotion } from '../state/preferences.ts';

const EASE = 'cubic-bezier(.2,.8,.2,1)';

/** Elements name themselves with `data-at`. */
const at = (name: string) => document.querySelector<HTMLElement>(`[data-at="${CSS.escape(name)}"]`);

function animate(element: Element | null, frames: PropertyIndexedKeyframes, duration: number) {
  if (!prefersNoMotion()) element?.animate(frames, { duration, easing: EASE });
}

function centre(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Shows a throwaway element, centred on a point, for the length of one animation. */
function showOverlay(
  element: HTMLElement,
  from: { x: number; y: number },
  frames: Keyframe[],
  duration: number,
) {
  element.classList.add('effect');
  element.inert = true;
  Object.assign(element.style, { left: `${from.x}px`, top: `${from.y}px` });
  document.querySelector('.effects-layer')?.append(element);
  if (!prefersNoMotion()) element.animate(frames, { duration, fill: 'forwards' });
  setTimeout(() => element.remove(), duration);
}

function span(className: string, textContent = '') {
  return Object.assign(document.createElement('span'), { className, textContent });
}

function pulse(name: string) {
  animate(at(name), { scale: [1, 1.3, 1] }, 450);
}

function lunge() {
  animate(
    at('monster'),
    { translate: ['0 0', '0 -16px', '-14px 46px', '0 0'], scale: [1, 0.94, 1.2, 1] },
    750,
  );
}

function strike(side: Side, hard: boolean) {
  const target = at(side);
  if (!target || prefersNoMotion()) return;
  const by = hard ? 16 : 8;
  animate(target, { translate: [0, -by, by, -by / 2, by / 2, 0].map((x) => `${x}px 0`) }, 450);
  if (side === 'player')
    animate(document.querySelector('.effects-layer .wound'), { opacity: [hard ? 1 : 0.6, 0] }, 700);
  const rotate = `${hard ? -35 : 30}deg`;
  const frames = [
    { rotate, scale: '0 1', easing: EASE },
    { rotate, scale: '1 1', opacity: 1, offset: 0.4 },
    { rotate, scale: '1.1 0', opacity: 0 },
  ];
  showOverlay(span('slash'), centre(target), frames, 380);
}

const LANES = 3;
const floats = { player: 0, monster: 0 };

/** A number or a word that rises from a fighter. Successive ones fan out. */
function floatText(side: Side, text: string, tone: 'harm' | 'heal' | 'block' | 'status') {
  const target = at(side);
  if (!target) return;
  const { x, y } = centre(target);
  const lane = floats[side]++ % LANES;
  const note = span(`float ${tone}`, text);
  note.dataset.at = `float-${side}-${lane}`;
  // One that doesn't rise would still be in the way.
  if (prefersNoMotion()) at(note.dataset.at)?.remove();
  const frames = [
    { scale: 0.4, easing: EASE },
    { scale: 1.15, translate: '0 -18px', offset: 0.15 },
    { scale: 1, translate: '0 -44px', opacity: 1, offset: 0.75 },
    { scale: 1, translate: '0 -60px', opacity: 0 },
  ];
  const from = { x: Math.max(70, x + (lane - 1) * 26), y: Math.min(y, innerHeight - 48) + (lane - 1) * 32 };
  showOverlay(note, from, frames, 1200);
}

/** Throws a copy of a card in the hand at what it affects. */
export function throwCard(card: HTMLElement | null, to: Side) {
  const target = at(to);
  if (!card || !target || prefersNoMotion()) return;
  const [from, goal] = [centre(card), centre(target)];
  const copy = span('thrown');
  Object.assign(copy.style, { width: `${card.offsetWidth}px`, height: `${card.offsetHeight}px` });
  copy.append(card.cloneNode(true));
  const translate = `${goal.x - from.x}px ${goal.y - from.y}px`;
  const frames = [
    { easing: EASE },
    { translate: '0 -40px', scale: 1.08, offset: 0.3, easing: 'ease-in' },
    { translate, scale: 0.4, rotate: '18deg', opacity: 1, offset: 0.88 },
    { translate, scale: 0.3, rotate: '22deg', opacity: 0 },
  ];
  showOverlay(copy, from, frames, 340);
}

const nameOf = (id: string) => termOf(id)?.name ?? id;
const HARD_HIT = 10;

const MEDDLING: Partial<Record<BoardChange, string>> = { smudge: 'Smudged!', jostle: 'Jostled!' };

function animateBoardChange({ how, rows }: Extract<BattleEvent, { type: 'board' }>): number {
  if (how === 'turn') {
    animate(at('dice'), { rotate: ['y 90deg', 'y 0deg'], scale: [1.1, 1] }, 900);
    floatText('monster', 'It turns its card!', 'status');
    return 900;
  }
  const meddling = MEDDLING[how];
  if (meddling || how === 'spread' || how === 'renew') for (const row of rows) pulse(`etching-${row}`);
  if (!meddling) return 250;
  animate(at('dice'), { translate: ['0 0', '0 10px', '0 -5px', '0 0'] }, 450);
  floatText('player', meddling, 'status');
  return 600;
}

/** Shows an event, and answers how many milliseconds it needs before the next. */
export function animateEvent(event: BattleEvent, { monster, cards }: BattleSetup): number {
  switch (event.type) {
    case 'play':
      playSound('card');
      return 280;
    case 'etching':
      pulse(`etching-${event.row}`);
      floatText('monster', `${cards[event.card]!.name}!`, 'status');
      playSound('chime');
      return 550;
    case 'channel':
    case 'energy':
    case 'grow':
      pulse(`energy-${event.colour}`);
      playSound('chime');
      return 120;
    case 'roll':
    case 'bend':
      playSound('dice');
      return 250;
    case 'board':
      playSound('dice');
      return animateBoardChange(event);
    case 'move': {
      const kind = allMoves(monster).find(({ id }) => id === event.move)?.kind;
      if (kind === 'attack' || kind === 'heavy') lunge();
      else pulse('monster');
      pulse('intent');
      return 420;
    }
    case 'trigger':
      pulse(`${event.source}-${event.id}`);
      return 200;
    case 'damage': {
      const cause = termOf(event.cause)?.name;
      if (event.blocked > 0) floatText(event.target, `${event.blocked} blocked`, 'block');
      if (event.amount > 0) {
        floatText(event.target, `−${event.amount}${cause ? ` ${cause}` : ''}`, 'harm');
        strike(event.target, event.amount >= HARD_HIT);
      }
      playSound(event.amount > 0 ? 'hit' : 'block');
      return 340;
    }
    case 'heal':
      floatText(event.target, `+${event.amount} HP`, 'heal');
      playSound('chime');
      return 240;
    case 'block':
      if (event.amount <= 0) return 0;
      floatText(event.target, `+${event.amount} Block`, 'block');
      playSound('block');
      return 240;
    case 'status':
      if (event.amount <= 0) return 0;
      floatText(event.target, `+${event.amount} ${nameOf(event.status)}`, 'status');
      return 240;
    case 'negated':
      floatText(event.target, `${nameOf(event.by)}!`, 'block');
      return 300;
    case 'token':
      if (event.amount <= 0) return 0;
      floatText('player', `+${event.amount} ${nameOf(event.token)}`, 'status');
      return 160;
    case 'discard':
      pulse('discard');
      if (event.cause === 'mill') floatText('player', `−${event.cards.length} from your deck`, 'status');
      return 240;
    case 'draw':
    case 'restore':
      pulse('deck');
      playSound('card');
      return 120;
    case 'round':
      return 260;
    case 'phase':
      return 70;
    case 'end':
      playSound(event.winner === 'player' ? 'win' : 'loss');
      return 900;
  }
}

/** The picture part-way through a turn: `view` with one more event shown, on the way to `last`. */
export function viewAfterEvent(view: BattleView, event: BattleEvent, last: BattleView): BattleView {
  switch (event.type) {
    case 'round':
      return { ...view, round: event.round };
    case 'phase':
      return { ...view, phase: event.phase };
    case 'roll':
      return { ...view, intent: last.intent, bends: last.bends, tokens: last.tokens, board: last.board };
    case 'etching': {
      const rows = view.board!.rows.map((row) => (row.row === event.row ? { ...row, spent: true } : row));
      return { ...view, board: { ...view.board!, rows } };
    }
    case 'board': {
      const board = { ...view.board!, turned: view.board!.turned || event.how === 'turn' };
      // The figures of a changed move are not known until the next view, so its printed text is shown.
      const figures = event.roll.move === view.intent.move ? {} : { text: '', damage: 0, hits: 0 };
      return { ...view, board, intent: { ...view.intent, ...event.roll, ...figures } };
    }
    case 'play':
    case 'draw': {
      const { hand, deck, discard, energy, channel, roundsLeft } = last;
      return { ...view, hand, deck, discard, energy, channel, roundsLeft };
    }
    case 'damage':
    case 'heal': {
      const fighter = view[event.target];
      const block = Math.max(0, fighter.block - (event.type === 'damage' ? event.blocked : 0));
      return { ...view, [event.target]: { ...fighter, hp: event.hp, block } };
    }
    case 'block':
      return { ...view, [event.target]: { ...view[event.target], block: event.total } };
    case 'status': {
      const statuses = { ...view[event.target].statuses, [event.status]: event.total };
      return { ...view, [event.target]: { ...view[event.target], statuses } };
    }
    default:
      return view;
  }
}
