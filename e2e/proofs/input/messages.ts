/** A valid message of every kind, for the fuzzer to spoil. */
import { randomUUID } from 'node:crypto';
import type { CommandType } from '../../../src/protocol/socket.ts';
import type { State } from '../../../src/protocol/state.ts';
import { BATTER, batter } from '../../../src/render/testing/cards.ts';
import { cubeText } from '../../draft/support.ts';

export function validCommands(state: State, shopPack: string, table): Record<CommandType, object> {
  const { battle, run, decks, packs, stages, collection } = state;
  const [deck, last] = [decks[0], decks.at(-1)];
  const [draft, seat, step] = [table.id, table.seats?.length ?? 2, table.step];
  const [inPack, inPool] = [table.pack ?? [], table.pool ?? []].map((cards) =>
    cards.slice(0, 1).map(({ key }) => key),
  );
  return {
    ping: {},
    sync: { have: ['a hash'] },
    'deck.save': { deck: { ...deck, id: randomUUID() }, revision: 0 },
    'deck.choose': { deck: deck.id },
    'deck.rename': { deck: deck.id, name: 'Renamed' },
    'deck.copy': { deck: deck.id, to: randomUUID(), name: 'Copied' },
    'deck.delete': { deck: last.id },
    'deck.suggest': { colours: ['fire'] },
    'battle.start': { stage: stages[0].id, deck: deck.id, relics: [] },
    'battle.act': { battle: battle?.id, step: battle?.step, action: battle?.legal[0] },
    'battle.concede': { battle: battle?.id },
    'battle.log': { battle: battle?.id },
    'run.start': { stake: 0, colours: ['fire', 'water'], draft: false, daily: false, name: 'Runner' },
    'run.act': { run: run?.id, step: run?.step, action: run?.legal[0] },
    'run.abandon': { run: run?.id },
    'run.log': { run: run?.id },
    'run.lobby': {},
    'run.history': { before: run?.id },
    'draft.sync': { draft },
    'draft.join': { draft, name: 'Drafter', entropy: 'dice' },
    'draft.leave': { draft },
    'draft.pick': { draft, step, cards: inPack, burn: [] },
    'draft.mark': { draft, step, cards: inPack },
    'draft.sideboard': { draft, cards: inPool },
    'draft.deck': { draft, deck: { name: 'Built', cards: table.pool?.map(({ id }) => id), lands: {} } },
    'draft.bot': { draft, seat, bot: false },
    'draft.drop': { draft, seat, dropped: false },
    'draft.claim': { draft, claim: false },
    'draft.report': { draft, round: 1, seat: 1, result: [2, 1, 0] },
    'draft.start': { draft },
    'draft.remove': { draft, seat },
    'draft.pause': { draft, paused: false },
    'draft.timer': { draft, timer: 'off' },
    'draft.host': { draft, seat: 1 },
    'draft.pair': { draft, rounds: 0 },
    'pack.open': { pack: packs[0]?.id },
    'packs.open': { packs: packs.slice(0, 2).map(({ id }) => id) },
    'shop.buy': { request: randomUUID(), pack: shopPack, price: 6 },
    'cards.salvage': { request: randomUUID(), cards: { [Object.keys(collection).at(-1)]: 1 } },
  };
}

export interface Request {
  /** With `:name` for each of `path`. */
  route: string;
  path?: object;
  query?: object;
  body?: unknown;
}

const contract = { name: 'edges', plays: [{ category: 'walk', rows: [2, 12, 3, 11] }] };

export function validRequests({ account, stage, pack, incident, card, draft, runSet }): Request[] {
  const set = { set: 'fuzzed' };
  const page = { limit: 5, before: incident };
  const changes = [{ from: 1, to: 3, available: false }];
  const built = batter();
  return [
    { route: 'POST /api/session', body: { privkey: 'not a key', fresh: false } },
    { route: 'GET /api/session' },
    { route: 'PUT /api/account/address', body: { warned: true } },
    { route: 'POST /api/account/key-saved', body: {} },
    { route: 'POST /api/account/key-check', body: { privkey: 'cm1_guess' } },
    { route: 'GET /api/account/export', query: { account } },
    { route: 'GET /api/collection/cards', query: { account } },
    { route: 'DELETE /api/account', body: { account: 'another' } },
    { route: 'GET /api/stages/:stage', path: { stage } },
    { route: 'GET /api/packs/:pack/odds', path: { pack }, query: { near: 5, all: 1 } },
    { route: 'GET /api/packs/:pack/odds', path: { pack } },
    { route: 'GET /api/cards', query: { numbers: '00001,00002' } },
    { route: 'GET /api/cards', query: { from: 1, to: 5 } },
    { route: 'GET /api/images/:file', path: { file: 'a.png' } },
    { route: 'GET /api/icons/:file', path: { file: 'fire.svg' } },
    { route: 'GET /assets/:file', path: { file: 'a.js' } },
    { route: 'GET /api/runs/sets/:runSet', path: { runSet } },

    { route: 'GET /api/drafts' },
    {
      route: 'POST /api/drafts',
      body: {
        list: { name: 'cube.txt', text: cubeText(40) },
        title: 'Cube',
        mode: 'booster',
        seats: 2,
        timer: 'off',
        packs: 1,
        take: 1,
        burn: 0,
      },
    },
    { route: 'GET /api/drafts/:draft/cards', path: { draft } },
    { route: 'GET /api/drafts/:draft/log', path: { draft } },
    { route: 'DELETE /api/drafts/:draft', path: { draft: 'another' } },
    { route: 'GET /draft/:draft', path: { draft } },

    { route: 'GET /api/operator/acts', query: page },
    { route: 'GET /api/operator/incidents', query: { ...page, status: 'open' } },
    { route: 'GET /api/operator/incidents/:incident', path: { incident } },
    { route: 'POST /api/operator/incidents/:incident/retry', path: { incident }, body: { note: 'Tried' } },
    { route: 'POST /api/operator/incidents/:incident/grant', path: { incident }, body: { pack } },
    { route: 'POST /api/operator/incidents/:incident/resolve', path: { incident }, body: { note: 'Seen' } },
    {
      route: 'POST /api/operator/grants',
      body: { account, pack, count: 1, cards: { '00001': 1 }, currency: 1 },
    },
    { route: 'POST /api/operator/availability/preview', body: { changes } },
    { route: 'POST /api/operator/availability', body: { changes } },
    {
      route: 'PUT /api/operator/packs/:pack',
      path: { pack: 'new' },
      body: { name: 'New', near: 5, price: 3 },
    },
    { route: 'DELETE /api/operator/packs/:pack', path: { pack: 'new' } },
    { route: 'GET /api/operator/pulls', query: { type: pack } },

    { route: 'POST /api/dice/preview', body: { ...BATTER, contract, maxSplits: 1 } },
    { route: 'POST /api/dice/cardsets/:set/cards', path: set, body: built },
    { route: 'POST /api/dice/cardsets/:set/import', path: set, body: built },
    { route: 'GET /api/dice/cardsets/:set/cards', path: set, query: { after: card, limit: 2 } },
    { route: 'PUT /api/dice/cardsets/:set/cards/:card', path: { ...set, card }, body: built },
    {
      route: 'GET /api/dice/cardsets/:set/cards/:card/svg',
      path: { ...set, card },
      query: { size: '63x88', bleed: 1 },
    },
    {
      route: 'POST /api/dice/cardsets/:set/save',
      path: { set: 'saved' },
      body: {
        contract: 'clutch',
        contracts: [contract],
        overrides: [{ player: built.name, contract: 'clutch' }],
        cards: [JSON.stringify(built)],
        remove: [card],
      },
    },
    { route: 'GET /api/dice/cardsets/:set/export', path: set },
    { route: 'PUT /api/dice/cardsets/:set', path: { set: 'other' }, body: { contract: 'clutch' } },
    {
      route: 'PUT /api/dice/cardsets/:set/overrides/:who',
      path: { ...set, who: built.name },
      body: { contract: 'clutch' },
    },
    { route: 'GET /api/dice/cardsets/:set/rebuild', path: { set: 'other' } },
    { route: 'PUT /api/dice/contracts/:name', path: { name: 'edges' }, body: contract },
    { route: 'DELETE /api/dice/contracts/:name', path: { name: 'edges' } },
  ];
}
