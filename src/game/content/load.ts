/**
 * Reads a game from its files. `parseGame` checks everything, and reports every fault at once by file and line.
 */
import { gameCardList } from '../cards.ts';
import { checkDeck } from '../deck.ts';
import type { BattleRules, DeckRules, Game } from '../model.ts';
import { readCards, readColours, readRanges, readRelics, readStarter } from './cards.ts';
import type { Loader } from './sources.ts';
import { ArtChecker, type Entry, type KnownArt, part, Sources } from './sources.ts';
import { readPacks, readWorld, warnOfFarCards } from './world.ts';

export interface ParseGameOptions extends KnownArt {
  /** Put before each path in messages. */
  folder?: string | undefined;
}

const NEEDED = ['version', 'title', 'colours', 'ranges', 'starter', 'regions', 'monsters', 'stages'];

/** Reads a game from its YAML or JSON files, by path. Throws one error that names every fault. */
export function parseGame(files: Record<string, string | Uint8Array>, options: ParseGameOptions = {}): Game {
  return readGame(files, { ...options, tryRecipes: true });
}

/** Content that is known to be sound can skip trying each pack's recipe against the cards. */
export function readGame(
  files: Record<string, string | Uint8Array>,
  options: ParseGameOptions & { tryRecipes: boolean },
): Game {
  const { folder } = options;
  const sources = new Sources(files, folder, 'game');
  sources.need(NEEDED);

  const art = new ArtChecker(sources, options);
  const loader: Loader = { sources, art, colours: readColours(sources, art) };
  const ranges = readRanges(loader);
  const cards = readCards(loader, ranges);
  const relics = readRelics(loader);
  const packs = readPacks(
    loader,
    options.tryRecipes && sources.problems.length === 0 ? gameCardList({ cards }) : undefined,
  );
  const { regions, stages } = readWorld(loader, relics, packs);
  const title = sources.setting('title');
  const rules = sources.setting('rules');
  const deck = sources.setting('deck');
  const shop = sources.setting('shop');
  const starter = readStarter(loader, cards);

  if (rules && deck) checkRules(sources, rules, deck);
  if (starter && deck && !sources.excused('starter')) {
    for (const { code, message, cure = '' } of checkDeck(starter.value, starter.value, deck.value)) {
      sources.fault(starter.document, code, `the starter deck: ${message}`, cure);
    }
  }
  for (const [at, { pack }] of shop?.value.offers.entries() ?? []) {
    sources.find(packs, 'packs', pack, part(shop!.document, 'offers', at));
  }
  if (sources.problems.length === 0) warnOfFarCards(sources, cards, packs, folder);
  sources.throwIfFaulty();

  return {
    title: title!.value,
    version: sources.hash(),
    colours: loader.colours,
    ranges: ranges.map(({ from, to, colours }) => ({ from, to, colours })),
    rules: rules!.value,
    deckRules: deck!.value,
    starter: starter!.value,
    cards,
    relics,
    regions,
    stages,
    packs,
    shop: shop!.value,
    images: [...art.used].sort(),
    warnings: sources.warnings,
  };
}

export function checkRules(sources: Sources, rules: Entry<BattleRules>, deck: Entry<DeckRules>): void {
  const { openingHand, draw, handLimit, startingGeneration, generationCap, startingNudges, tokenLimit } =
    rules.value;
  const { least, most } = deck.value;
  const atMost = (at: Entry<unknown>, small: [string, number], large: [string, number]) => {
    if (small[1] <= large[1]) return;
    const message = `${small[0]} (${small[1]}) is more than ${large[0]} (${large[1]})`;
    sources.fault(at.document, 'bad-rules', message, 'Lower the one or raise the other');
  };
  atMost(rules, ['openingHand + draw', openingHand + draw], ['handLimit', handLimit]);
  atMost(rules, ['startingGeneration', startingGeneration], ['generationCap', generationCap]);
  atMost(rules, ['startingNudges', startingNudges], ['tokenLimit', tokenLimit]);
  atMost(deck, ['least', least], ['most', most]);
  atMost(
    deck.document.file ? deck : rules,
    ['openingHand + draw', openingHand + draw],
    ['the least deck', least],
  );
}
