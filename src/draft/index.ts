/**
 * Drafts of any list: the rules of picking, bots, limited decks, pairings, and logs that anyone can check. It runs
 * in Node and in a browser.
 *
 *     const { setup } = setupDraft(await parseCardList(textOrBytes), { seats: 8 });
 *     let state = startDraft(setup, dealDraft(setup, 'friday'));
 *     state = applyPick(state, 1, { cards: [viewDraft(state, 1).pack[0].key] });
 */
export { CardmillError, type Problem } from '../core/errors.ts';
export { Random } from '../core/random.ts';
export { botPick, playBots } from './bots.ts';
export { checkDeck, type LimitedDeck, type Pool, roleChoices, suggestDeck } from './deck.ts';
export { makeArenaDeck, makeDeckCsv, makeDeckText, makeSwudbDeck } from './deck-files.ts';
export { applyPick, type DraftState, isPickingOver, type SeatView, startDraft, viewDraft } from './draft.ts';
export {
  type DealProof,
  type DraftLog,
  hashSetup,
  hashText,
  makeDraftLog,
  seedFrom,
  verifyDraftLog,
} from './log.ts';
export type { DraftPick, PickRecord } from './procedure.ts';
export { parseRatings } from './ratings.ts';
export { type DraftFormat, type DraftRules, type DraftRulesInput, draftFormat } from './rules.ts';
export {
  type DraftCard,
  type DraftMode,
  type DraftOptions,
  type DraftSetup,
  dealDraft,
  formatOf,
  setupDraft,
} from './setup.ts';
export { type CardFigures, cardFigures, type SimulatedDraft, simulateDraft } from './simulate.ts';
export { type Match, pairRound, type Standing, standings } from './swiss.ts';
export { type PickTime, type TimerName, timeForPick } from './timers.ts';
