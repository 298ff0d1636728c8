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
export { checkDeck, type LimitedDeck, suggestDeck } from './deck.ts';
export { makeArenaDeck, makeDeckCsv, makeDeckText, makeSwudbDeck } from './deck-files.ts';
export { applyPick, type DraftState, isPickingOver, type SeatView, startDraft, viewDraft } from './draft.ts';
export { type DraftLog, makeDraftLog, verifyDraftLog } from './log.ts';
export type { DraftPick } from './procedure.ts';
export { parseRatings } from './ratings.ts';
export type { DraftFormat } from './rules.ts';
export {
  type DraftCard,
  type DraftOptions,
  type DraftSetup,
  dealDraft,
  formatOf as draftFormatOf,
  setupDraft,
} from './setup.ts';
export { type SimulatedDraft, simulateDraft } from './simulate.ts';
