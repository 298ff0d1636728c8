/** Scryfall's card objects: a page of search results, an array, or a bulk file. */
import { isRecord } from '../../../tables/json.ts';
import { tableOfRecords } from '../../../tables/records.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import { listOfTable, TOKEN } from '../table.ts';

type ScryfallObject = Record<string, unknown>;

const NOT_CARDS = /^(?:token|double_faced_token|emblem|art_series)$/;
/** What a card with two faces may say only on its front. */
const FACE_KEYS = [
  'mana_cost',
  'type_line',
  'oracle_text',
  'flavor_text',
  'power',
  'toughness',
  'loyalty',
  'cmc',
];
/** All that another list needs. A bulk file has a hundred more values for each card. */
const DETAIL_KEYS = ['id', 'mtgo_id', 'name', 'set', 'collector_number', 'rarity', 'booster', ...FACE_KEYS];

export function read(file: ListFile): ListContents {
  const { json, log } = file;
  if (isRecord(json?.value) && json.value.has_more === true) {
    const message = 'this is one page of a Scryfall search, and more cards follow it';
    log.warn({
      code: 'partial-list',
      message,
      cure: "Put the cards of every page in one array, or use the set's MTGJSON file",
    });
  }
  const records = file.records!().flatMap(({ line, value: card }) => {
    if (NOT_CARDS.test(String(card.layout))) {
      log.leaveOut(TOKEN, { line, name: String(card.name) });
      return [];
    }
    const faces = Array.isArray(card.card_faces) ? card.card_faces.filter(isRecord) : [];
    const [front = {}, back] = faces;
    const value = file.forDetails
      ? Object.fromEntries(DETAIL_KEYS.map((key) => [key, card[key]]))
      : { ...card };
    for (const key of FACE_KEYS) value[key] ??= front[key];
    value.colors = card.colors ?? front.colors ?? card.color_identity;
    value.image = pictureOf(card) ?? pictureOf(front);
    value['back image'] = back && pictureOf(back);
    return [{ line, value }];
  });
  return listOfTable(tableOfRecords(records, file.file), file, { rowsAre: 'cards' });
}

function pictureOf({ image_uris: sizes }: ScryfallObject): unknown {
  return isRecord(sizes) ? (sizes.normal ?? sizes.large ?? sizes.png ?? sizes.small) : undefined;
}
