/** A Cockatrice set file or card database, version 3 or 4. Magic Set Editor exports these too. */
import { findElements, type XmlElement } from '../../../tables/markup.ts';
import { tableOfRecords } from '../../../tables/records.ts';
import { sameName } from '../../card.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import { BACK_FACE, listOfTable, TOKEN } from '../table.ts';

const childrenNamed = (element: XmlElement, name: string) =>
  element.children.filter((child) => child.name === name);

/** Version 4 keeps most facts under `<prop>`, and version 3 on the card. */
function factOf(card: XmlElement, name: string): string {
  const holders = [card, ...childrenNamed(card, 'prop')];
  return holders.flatMap((holder) => childrenNamed(holder, name).map(({ text }) => text)).join('');
}

export function read(file: ListFile): ListContents {
  const { log } = file;
  const cards = findElements(file.xml!, 'card');
  const printingOf = (card: XmlElement) => {
    const printings = childrenNamed(card, 'set');
    return printings.find(({ text }) => sameName(text, file.set ?? '')) ?? printings[0];
  };
  const backs = new Map(
    cards.filter((card) => factOf(card, 'side') === 'back').map((card) => [factOf(card, 'name'), card]),
  );

  const records = cards.flatMap((card) => {
    const row = { name: factOf(card, 'name'), line: card.line };
    const isToken = /^(?:1|true)$/i.test(factOf(card, 'token'));
    if (isToken) log.leaveOut(TOKEN, row);
    else if (backs.get(row.name) === card) log.merge(BACK_FACE, row);
    if (isToken || backs.get(row.name) === card) return [];
    const printing = printingOf(card);
    for (const other of childrenNamed(card, 'set'))
      if (other !== printing)
        log.merge({ reason: 'further printings of a card' }, { name: row.name, line: other.line });
    const back = childrenNamed(card, 'related')
      .map(({ text }) => backs.get(text))
      .find(Boolean);
    const [power, toughness] = factOf(card, 'pt').split('/');
    const value = {
      name: row.name,
      set: printing?.text,
      number: printing?.attributes.num,
      rarity: printing?.attributes.rarity ?? factOf(card, 'rarity'),
      type: factOf(card, 'type') || factOf(card, 'maintype'),
      colors:
        factOf(card, 'colors') ||
        factOf(card, 'color') ||
        factOf(card, 'manacost')
          .match(/[WUBRG]/g)
          ?.filter((colour, at, all) => all.indexOf(colour) === at),
      'mana cost': factOf(card, 'manacost'),
      cmc: factOf(card, 'cmc'),
      text: factOf(card, 'text'),
      power,
      toughness,
      loyalty: factOf(card, 'loyalty'),
      image: printing?.attributes.picurl,
      'back image': back && printingOf(back)?.attributes.picurl,
    };
    return [{ line: card.line, value }];
  });
  return listOfTable(tableOfRecords(records, file.file), file, { rowsAre: 'cards', ownColumns: false });
}
