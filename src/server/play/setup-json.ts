import type { BattleSetup } from '../../game/view.ts';
import { asciiJson } from '../ascii-json.ts';

const texts = new WeakMap<object, string>();

function jsonOf(shared: object): string {
  if (!texts.has(shared)) texts.set(shared, asciiJson(shared));
  return texts.get(shared)!;
}

/** A setup is as long as ten actions' answers, but most of it is the content's own, and is written only once. */
export function setupJson({ cards, monster, rules, colours, relics, ...rest }: BattleSetup): string {
  let faces = '';
  for (const number in cards) faces += `${faces && ','}"${number}":${jsonOf(cards[number]!)}`;
  const shared = `"monster":${jsonOf(monster)},"rules":${jsonOf(rules)},"colours":${jsonOf(colours)}`;
  return `{"cards":{${faces}},${shared},"relics":[${relics.map(jsonOf).join()}],${JSON.stringify(rest).slice(1)}`;
}
