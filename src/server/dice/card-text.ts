/** A card is kept as the text that was sent, so that its key order, number spelling and unknown fields survive. */
import { CardmillError } from '../../core/errors.ts';
import { detailsOf } from '../../dice/baseball/player.ts';
import { baseball } from '../../dice/baseball/vocabulary.ts';
import type { BuiltCard } from '../../dice/card.ts';
import { asBuiltCard } from '../../dice/check.ts';
import type { CardSummary } from '../../protocol/dice-store.ts';
import { isRecord, parseJson } from '../../tables/json.ts';
import { digest } from '../ids.ts';
import type { Tables } from '../store/tables.ts';

export const MOST_CARD_BYTES = 256 * 1024;

/** A checked card's text, and what it is found by. */
export type CardRow = Omit<Tables['dice_cards'], 'id' | 'cardset'>;

/** Strict JSON, with no key twice: whatever reads the text later must find what was checked here. */
export function readJson(text: string, line?: number): unknown {
  const value = parseJson(text, line ? { line } : {});
  try {
    JSON.parse(text);
  } catch {
    const cure = 'Remove comments and trailing commas';
    throw new CardmillError({ code: 'bad-json', line, message: 'this is not strict JSON', cure });
  }
  return value;
}

export function checkCardText(body: string, line?: number): CardRow {
  if (Buffer.byteLength(body) > MOST_CARD_BYTES) {
    const message = `the card is larger than the limit of ${MOST_CARD_BYTES / 1024} KB`;
    throw new CardmillError({ code: 'too-large', line, message, cure: 'Remove some of its further fields' });
  }
  const value = readJson(body, line);
  // Batters and pitchers are held to baseball's outcomes; any other kind brings its own.
  const isBaseball = isRecord(value) && baseball.kinds.some(({ name }) => name === value.kind);
  return rowOf(asBuiltCard(value, { line, vocabulary: isBaseball ? baseball : undefined }), body);
}

function rowOf(card: BuiltCard, body: string): CardRow {
  const { side = null, team = null, year } = detailsOf(card);
  const { name, kind, contract } = card;
  const player = playerOf(card);
  const summary: Omit<CardSummary, 'id'> = { player, name, kind, side, team, contract };
  // An id follows a player to a new team; a bare name may belong to another player there.
  const identity = [player, kind, side ?? 'all', year, player === name ? team : null];
  return {
    player: digest(player),
    identity: digest(JSON.stringify(identity)),
    digest: digest(onOneLine(body)),
    summary: JSON.stringify(summary),
    body,
  };
}

export function playerOf(card: BuiltCard & { id?: unknown }): string {
  return typeof card.id === 'number' ? String(card.id) : (detailsOf(card).id ?? card.name);
}

/** JSON can break a line only between its tokens, so this changes no value. */
export function onOneLine(json: string): string {
  return json
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .join('');
}

/** The text of an object with some of its members given new values, and every other character left alone. */
export function withMembers(json: string, members: ReadonlyMap<string, unknown>): string {
  let [depth, copied, start, result] = [0, 0, 0, ''];
  let key: string | undefined;
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g)) {
    if (depth === 1 && (token === ',' || token === '}')) {
      if (key !== undefined && members.has(key)) {
        result += json.slice(copied, start) + JSON.stringify(members.get(key));
        copied = index;
      }
      key = undefined;
    } else if (depth === 1 && token === ':') start = index + 1;
    else if (depth === 1) key ??= JSON.parse(token);
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  }
  return result + json.slice(copied);
}
