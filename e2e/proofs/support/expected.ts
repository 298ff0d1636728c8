/** What a player must own, worked out from nothing but the answers that the player was given. */
type Counts = Record<string, number>;

export type Fact =
  | { kind: 'start'; battle: string }
  | { kind: 'move'; battle: string; action: object; status: string; prize?: string }
  | { kind: 'run-start'; run: string }
  | { kind: 'run-move'; run: string; action: object; status: string; packs: string[] }
  | { kind: 'opening'; pack: string; cards: string[] }
  | { kind: 'purchase'; request: string; pack: string; price: number }
  | { kind: 'salvage'; request: string; cards: Counts; gained: number }
  | { kind: 'grant'; request: string; pack: string; currency: number }
  | { kind: 'rename'; name: string };

export interface Holdings {
  currency: number;
  wins: number;
  collection: Counts;
  deckNames: string[];
  battles: Record<string, { status: string; actions: object[] }>;
  runs: Record<string, { status: string; actions: object[] }>;
  /** `cards` is null until the pack is opened. */
  packs: Record<string, { source: string; cards: string[] | null }>;
  /** The kind of each ledger entry but the starter's, by its reference. */
  ledger: Record<string, string>;
}

export interface ExpectedAccount {
  account: string;
  starter: Pick<Holdings, 'collection' | 'deckNames'>;
  facts: Fact[];
}

export function initialHoldings(
  starter: ExpectedAccount['starter'] = { collection: {}, deckNames: [] },
): Holdings {
  return { currency: 0, wins: 0, battles: {}, runs: {}, packs: {}, ledger: {}, ...structuredClone(starter) };
}

export function applyFact(held: Holdings, fact: Fact): void {
  if ('request' in fact) held.ledger[fact.request] = fact.kind;
  switch (fact.kind) {
    case 'start':
      held.battles[fact.battle] = { status: 'active', actions: [] };
      break;
    case 'move':
      held.battles[fact.battle].actions.push(fact.action);
      held.battles[fact.battle].status = fact.status;
      if (fact.status !== 'won') break;
      held.wins++;
      held.packs[fact.prize] = { source: 'win', cards: null };
      break;
    case 'run-start':
      held.runs[fact.run] = { status: 'active', actions: [] };
      break;
    case 'run-move':
      held.runs[fact.run].actions.push(fact.action);
      held.runs[fact.run].status = fact.status;
      if (fact.status !== 'active') held.ledger[fact.run] = 'run';
      for (const pack of fact.packs) held.packs[pack] = { source: 'run', cards: null };
      break;
    case 'opening':
      held.packs[fact.pack].cards = fact.cards;
      held.ledger[fact.pack] = fact.kind;
      for (const card of fact.cards) held.collection[card] = (held.collection[card] ?? 0) + 1;
      break;
    case 'purchase':
      held.packs[fact.pack] = { source: 'purchase', cards: null };
      held.currency -= fact.price;
      break;
    case 'grant':
      held.packs[fact.pack] = { source: 'grant', cards: null };
      held.currency += fact.currency;
      break;
    case 'salvage':
      held.currency += fact.gained;
      for (const [card, copies] of Object.entries(fact.cards)) {
        held.collection[card] -= copies;
        if (held.collection[card] === 0) delete held.collection[card];
      }
      break;
    case 'rename':
      held.deckNames = [fact.name];
  }
}
