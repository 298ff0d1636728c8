import type { BattleSetup } from '../../game/view.ts';

const texts = new WeakMap<object, string>();

/** All in ASCII: one curly quote would make the whole setup a two-byte string, and ten times slower to write out. */
function asciiJson(value: object): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return Buffer.from(JSON.stringify(value).replace(/[^ -~]/g, escaped), 'latin1').toString('latin1');
}

function jsonOf(shared: object): string {
  return texts.get(shared) ?? texts.set(shared, asciiJson(shared)).get(shared)!;
}

/** A setup is as long as ten actions' answers, but most of it is the content's own, and is written only once. */
export function setupJson({ cards, monster, rules, colours, relics, ...rest }: BattleSetup): string {
  let faces = '';
  for (const number in cards) faces += `${faces && ','}"${number}":${jsonOf(cards[number]!)}`;
  const shared = `"monster":${jsonOf(monster)},"rules":${jsonOf(rules)},"colours":${jsonOf(colours)}`;
  return `{"cards":{${faces}},${shared},"relics":[${relics.map(jsonOf).join()}],${JSON.stringify(rest).slice(1)}`;
}
