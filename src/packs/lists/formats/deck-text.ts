/** Decks and cubes as text, a card a line: bare names, and the exports of Cube Cobra, Moxfield, Arena, MTGO and the like. */
import { sum } from '../../../core/stats.ts';
import { type CardLine, cardLineReader, cubeOfLines } from '../card-lines.ts';
import { squeeze } from '../cells.ts';
import { type ListContents, type ListFile, type TextLine, textLines } from '../list-file.ts';
import { describeNonName } from '../not-names.ts';
import type { Reason } from '../summary.ts';

const BOARDS =
  /^(?:about|main ?(?:board|deck)?|deck|side ?(?:board|deck)?|commanders?|companions?|maybe ?(?:board)?|considering|wishlist|tokens|basics|stickers|attractions)$/i;
const CATEGORIES =
  /^(?:(?:creature|instant|artifact|enchantment|planeswalker|battle|land|spell|other|(?:un)?common|rare|mythic)s?|sorcer(?:y|ies)|white|blue|black|red|green|gold|multi-?colou?r(?:ed)?|colou?rless|hybrid)$/i;
const COUNT = /^(?:SB: ?)?\d+ ?x? /i;
const BULLET = /^(?:[-*•]|\d+[.)]) /;
const COMMENT = /^(?:#|\/\/)/;
/** Pokémon TCG Live writes the set and number with no brackets. Basic energy has the set "Energy", and PH is a foil. */
const POKEMON_PRINTING = / ([A-Z][A-Z\d-]{1,6}|Energy) ([A-Z]*\d+[a-z]?)( PH)?$/;
/** `*F*` and `*E*`, TappedOut's `*f-etch*` and `*f-pre*`, MTGGoldfish's `(F)` and `(E)`, and Deckstats' `!Foil`. */
const FINISH = / (?:\*(?:e|f|foil|f[-:]\w+)\*|\((?:e|f|foil)\))(?= |$)|!foil\b/i;

const HEADING: Reason = { reason: 'headings and titles', quiet: true };
const LIKELY_HEADING: Reason = {
  reason: 'taken for headings',
  cure: 'If one is a card, put a count before it',
};

/** In a longer list, nobody counts all its cards but the first by chance. */
const MIN_COUNTED_LINES = 8;
/** A cube has more cards than any deck. */
const MAX_DECK_SIZE = 100;

export function read(file: ListFile): ListContents {
  const { log } = file;
  const lines = withoutBullets(textLines(file).map(({ line, text }) => ({ line, text: squeeze(text) })));
  const readLine = cardLineReader(lines);
  const startsBlock = (at: number) => lines[at - 1]?.line !== lines[at]!.line - 1;
  const isCounted = (at: number) => COUNT.test(lines[at]?.text ?? '');
  const counted = lines.filter((_, at) => isCounted(at));
  const isPokemon = counted.filter(({ text }) => POKEMON_PRINTING.test(text)).length > counted.length / 2;
  const mayBeTitle = (at: number) => at === 0 && (isPokemon || counted.length > lines.length / 2);
  // Someone who writes "1 Ash Newt" counts every card, so a bare line above a block of those is its heading.
  const countsAll =
    (isPokemon || lines.length > MIN_COUNTED_LINES || lines.some(({ text }) => /^1x? /.test(text))) &&
    lines.every(
      ({ text }, at) =>
        isCounted(at) ||
        startsBlock(at) ||
        COMMENT.test(text) ||
        headingOf(text, true) ||
        /^Name /.test(text),
    );
  const cards: CardLine[] = [];
  let board: string | undefined;
  for (const [at, { line, text }] of lines.entries()) {
    const row = { line, name: text };
    const heading = isCounted(at) ? undefined : headingOf(text, startsBlock(at) || isCounted(at + 1));
    if (heading && BOARDS.test(heading)) board = /^maybe/i.test(heading) ? 'maybeboard' : heading;
    if (COMMENT.test(text) || /^[-=~*]{3,}$/.test(text)) continue;
    const other = isCounted(at) ? undefined : describeNonName(text.replace(/ # .*/, ''));
    if (heading || (board?.toLowerCase() === 'about' && !isCounted(at))) log.leaveOut(HEADING, row);
    else if (other) log.leaveOut({ ...LIKELY_HEADING, reason: `it looks like ${other.what}` }, row);
    else if (countsAll && !isCounted(at) && (mayBeTitle(at) || isCounted(at + 1)))
      log.leaveOut(LIKELY_HEADING, row);
    else {
      const marks = withoutMarks(isPokemon ? withBracketedSet(text) : text);
      const card = readLine({ line, text: marks.text });
      cards.push({ ...card, variant: card.variant ?? marks.variant, board: marks.board ?? board });
    }
  }
  if (cards.length === lines.length && lines.every((_, at) => isCounted(at))) markSecondBlock(cards);
  return cubeOfLines(cards, log);
}

function withoutBullets(lines: TextLine[]): TextLine[] {
  const isBulleted = lines.filter(({ text }) => BULLET.test(text)).length > lines.length / 2;
  // A bullet before a count is no part of a name, however few lines have one.
  const bullet = isBulleted ? BULLET : /^[-*•] (?=\d+x? )/;
  return lines.map(({ line, text }) => ({ line, text: text.replace(bullet, '') }));
}

function withBracketedSet(text: string): string {
  return text.replace(POKEMON_PRINTING, (_, set, number, foil) => ` (${set}) ${number}${foil ? ' *F*' : ''}`);
}

/** The title of a heading such as `SIDEBOARD:`, `// Lands`, `Creatures (24)` or `Total cards: 60`. */
function headingOf(text: string, isAboveBlock: boolean): string | undefined {
  const title = text
    .replace(/^[#/~=*[\s-]+|[~=*\]\s-]+$/g, '')
    .replace(/(?:: ?\d*| ?\(\d+(?: cards)?\):?| - \d+)$/, '');
  if (
    BOARDS.test(title) ||
    /^[\p{L} ]+: ?\d+$|^Total\b.* - \d+$|:$|^(?:~~|==|--|\*\*|\[[^\]]*\]$)/u.test(text)
  )
    return title;
  return CATEGORIES.test(title) && (isAboveBlock || title !== text) ? title : undefined;
}

/** Takes off the comments, tags, labels and finish marks that deck sites add, and notes what they say. */
function withoutMarks(written: string): Pick<CardLine, 'variant' | 'board'> & { text: string } {
  let text = written.replace(/ # .*/, '').replace(/^(\D.*) x(\d+)$/, '$2 $1');
  if (!COUNT.test(text) || !/^SB:|[[*^<#]|\((?:E\)|F\)|foil\)|\w+:)/i.test(text)) return { text };
  // Of Archidekt's categories, the first says where the card is.
  const category = / \[([^,[\]]*)[^[\]]*\](?: \^.*\^)?$/.exec(text)?.[1] ?? '';
  const isSide = /^SB:/i.test(text) || /^sideboard/i.test(category);
  const board = isSide ? 'sideboard' : /^maybeboard|\{noDeck\}/i.test(category) ? 'maybeboard' : undefined;
  const finish = FINISH.exec(written)?.[0];
  const variant = finish && (/etch|\We\W/i.test(finish) ? 'Etched' : 'Foil');
  text = text
    .replace(/^SB: ?/i, '')
    .replace(/ (?:\*[\w:-]+\*|\((?:E|F|foil)\)|\^[^^]*\^|<[^<>]*>)(?= |$)/gi, '')
    .replace(/ #[!\p{L}].*$/u, '')
    // Some sites put the printing in square brackets, before or after the name.
    .replace(/^(\d+x?) \[(\w+)(?:#(\S+))?\] (.+?)(?: \(\d\))?$/, '$1 $4 ($2) $3')
    .replace(' [] ', ' ')
    .trimEnd()
    .replace(/^([^(]+) \[([A-Z\d]{2,5})\]( \S*\d\S*)?$/, '$1 ($2)$3')
    // TappedOut writes (SET:number).
    .replace(/ \((\w{2,6}):(\S+)\)$/, ' ($1) $2')
    .replace(/^(\d+x? .+) \[[^[\]]*\]$/, '$1');
  return { text, variant, board };
}

/**
 * MTGO text has no headings: a blank line comes before the sideboard. Cube Cobra's MTGO export of a cube puts
 * the maybeboard there, after two blank lines.
 */
function markSecondBlock(cards: CardLine[]): void {
  const starts = [...cards.keys()].filter((at) => at > 0 && cards[at]!.line > cards[at - 1]!.line + 1);
  if (starts.length !== 1) return;
  const at = starts[0]!;
  const isCube = sum(cards.slice(0, at).map(({ copies }) => copies)) > MAX_DECK_SIZE;
  const blankLines = cards[at]!.line - cards[at - 1]!.line - 1;
  for (const card of cards.slice(at)) card.board ??= isCube && blankLines === 2 ? 'maybeboard' : 'sideboard';
}
