import { refusal } from './refusal.ts';

const DEEPEST = 32;

/** Asked before JSON is parsed, since a message of nothing but brackets costs as much as a thousand moves. */
export function isTooDeep(json: string): boolean {
  let depth = 0;
  let inText = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inText = !inText;
    else if (character === '\\') at++;
    else if (inText) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > DEEPEST) return true;
  }
  return false;
}

export const tooDeep = () =>
  refusal('bad-request', `JSON may be nested ${DEEPEST} deep, and this is deeper.`);
