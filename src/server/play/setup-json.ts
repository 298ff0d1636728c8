import type { BattleSetup } from '../../game/view.ts';

const texts = new WeakMap<object, string>();

function jsonOf(shared: object): string {
  if (!texts.has(shared)) texts.set(shared, JSON.stringify(shared));
  return texts.get(shared)!;
}

/** A setup is as long as ten actions' answers, but its cards and monster are the content's own: each is written once. */
export function setupJson({ cards, monster, ...rest }: BattleSetup): string {
  const faces = Object.entries(cards).map(([number, card]) => `"${number}":${jsonOf(card)}`);
  return `{"cards":{${faces.join()}},"monster":${jsonOf(monster)},${JSON.stringify(rest).slice(1)}`;
}
