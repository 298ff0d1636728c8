/** The battle's flourishes. They decorate the page and change no state, so any of them may be lost. */
import type { Side } from '../../../game/view.ts';
import { isStill } from '../state/preferences.ts';

const EASE = 'cubic-bezier(.2,.8,.2,1)';

/** Elements name themselves with `data-at`. */
const at = (name: string) => document.querySelector<HTMLElement>(`[data-at="${CSS.escape(name)}"]`);

function animate(element: Element | null, frames: PropertyIndexedKeyframes, duration: number) {
  if (!isStill()) element?.animate(frames, { duration, easing: EASE });
}

function centre(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Shows a throwaway element, centred on a point, for the length of one animation. */
function flourish(
  element: HTMLElement,
  from: { x: number; y: number },
  frames: Keyframe[],
  duration: number,
) {
  element.classList.add('flourish');
  element.inert = true;
  Object.assign(element.style, { left: `${from.x}px`, top: `${from.y}px` });
  document.querySelector('.flourishes')?.append(element);
  if (!isStill()) element.animate(frames, { duration, fill: 'forwards' });
  setTimeout(() => element.remove(), duration);
}

function span(className: string, textContent = '') {
  return Object.assign(document.createElement('span'), { className, textContent });
}

export function pulse(name: string) {
  animate(at(name), { scale: [1, 1.3, 1] }, 450);
}

export function lunge() {
  animate(
    at('monster'),
    { translate: ['0 0', '0 -16px', '-14px 46px', '0 0'], scale: [1, 0.94, 1.2, 1] },
    750,
  );
}

export function strike(side: Side, hard: boolean) {
  const target = at(side);
  if (!target || isStill()) return;
  const by = hard ? 16 : 8;
  animate(target, { translate: [0, -by, by, -by / 2, by / 2, 0].map((x) => `${x}px 0`) }, 450);
  if (side === 'player')
    animate(document.querySelector('.flourishes .wound'), { opacity: [hard ? 1 : 0.6, 0] }, 700);
  const rotate = `${hard ? -35 : 30}deg`;
  const frames = [
    { rotate, scale: '0 1', easing: EASE },
    { rotate, scale: '1 1', opacity: 1, offset: 0.4 },
    { rotate, scale: '1.1 0', opacity: 0 },
  ];
  flourish(span('slash'), centre(target), frames, 380);
}

const LANES = 3;
const floats = { player: 0, monster: 0 };

/** A number or a word that rises from a fighter. Successive ones fan out. */
export function float(side: Side, text: string, tone: 'harm' | 'heal' | 'block' | 'status') {
  const target = at(side);
  if (!target) return;
  const { x, y } = centre(target);
  const lane = floats[side]++ % LANES;
  const note = span(`float ${tone}`, text);
  note.dataset.at = `float-${side}-${lane}`;
  // One that doesn't rise would still be in the way.
  if (isStill()) at(note.dataset.at)?.remove();
  const frames = [
    { scale: 0.4, easing: EASE },
    { scale: 1.15, translate: '0 -18px', offset: 0.15 },
    { scale: 1, translate: '0 -44px', opacity: 1, offset: 0.75 },
    { scale: 1, translate: '0 -60px', opacity: 0 },
  ];
  const from = { x: Math.max(70, x + (lane - 1) * 26), y: Math.min(y, innerHeight - 48) + (lane - 1) * 32 };
  flourish(note, from, frames, 1200);
}

/** Throws a copy of a card in the hand at what it affects. */
export function throwCard(card: HTMLElement | null, to: Side) {
  const target = at(to);
  if (!card || !target || isStill()) return;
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
  flourish(copy, from, frames, 340);
}
