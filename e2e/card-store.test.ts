import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BATTER, batter, monster } from '../src/render/testing/cards.ts';
import { cardStoreOf } from './support/card-store.ts';
import { DATABASES, testDatabase } from './support/database.ts';
import { startServer } from './support/server.ts';

const EDGES = { name: 'edges', plays: [{ category: 'walk', rows: [2, 12, 3, 11] }] };
const ODD_FIELDS =
  '"9": 1, "1": 1.50E0, "big": 12345678901234567890, "__proto__": {"columns": "}"}, "\\u0000": "\\ud800"';
/** No program would write a card like this, and none may tidy it. */
const oddly = (card) =>
  `\n{ ${ODD_FIELDS},${JSON.stringify(card, null, '\t').slice(1).replace('4.78', '4.780')}\r\n`;
const lines = (...cards) => cards.map((card) => `${JSON.stringify(card)}\n`).join('');

describe.each(DATABASES)('the card store on %s', (kind) => {
  let database: Awaited<ReturnType<typeof testDatabase>>;
  let server: Awaited<ReturnType<typeof startServer>>;
  let store: Awaited<ReturnType<typeof cardStoreOf>>;
  let call: typeof store.call;
  const add = async (set, card) =>
    `/cardsets/${set}/cards/${(await call('POST', `/cardsets/${set}/cards`, card)).body.id}`;
  const statusOf = async (...request) => (await call(...request)).status;

  beforeAll(async () => {
    database = await testDatabase(kind);
    server = await startServer({ args: database.args });
    store = await cardStoreOf(server);
    call = store.call;
  });
  afterAll(async () => {
    await server?.stop();
    await database?.stop();
  });

  it('previews a card for anyone, and stores nothing', async () => {
    expect((await call('POST', '/preview', BATTER)).body).toEqual(batter());
    expect((await call('POST', '/preview', { ...BATTER, contract: 'clutch', team: 'Owls' })).body).toEqual(
      batter({ team: 'Owls' }, 'clutch'),
    );
    const { body } = await call('POST', '/preview', { ...BATTER, contract: EDGES, maxSplits: 0 });
    expect([
      body.contract,
      body.columns.flatMap(({ rows }) => rows.flatMap(({ results }) => results)).length,
    ]).toEqual(['edges', 33]);
    expect((await call('GET', '/cardsets')).body).toEqual({ cardsets: [] });
  });

  it.each([
    [{ ...BATTER, chances: { walk: 50 } }, 'sum to 50'],
    [{ ...BATTER, contract: 'clutsh' }, 'Did you mean "clutch"?'],
    [{ ...BATTER, contract: { name: 'x', plays: [{ category: 'goal' }] } }, 'goal'],
    [{ ...BATTER, maxSplits: 99 }, 'maxSplits'],
    [{ ...BATTER, kind: { toString: 1 } }, 'has no "kind"'],
    [{ ...BATTER, chances: { ...Array(5000).fill(0) } }, 'at most 100'],
    ['[', 'JSON'],
    ['null', 'has no "name"'],
  ])('refuses a bad preview (%#)', async (record, reason) => {
    expect(await call('POST', '/preview', record)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(reason) } },
    });
  });

  it('gives back what was sent, byte for byte, also after a crash', async () => {
    const sent = oddly(batter({ name: "Łukasz'); --\0<script>", contract: 'an older fitter' }));
    const path = await add('exact', sent);
    await server.restart();
    expect((await call('GET', path)).text).toBe(sent);
    expect((await call('GET', '/cardsets/exact/export')).text).toContain(ODD_FIELDS);
    expect((await call('GET', '/cardsets/exact/cards')).body.cards[0].name).toBe("Łukasz'); --\0<script>");
    expect((await call('GET', `${path}/svg?size=mini`)).text).toMatch(
      /width="44mm".*Łukasz&#39;\); -- &#60;script&#62;/s,
    );
    expect(await statusOf('GET', path.replace('exact', 'other'))).toBe(404);
  });

  it('never fits: cells that are far from the raw chances are kept and drawn', async () => {
    const card = batter({ raw: { walk: 108 } });
    const path = await add('exact', card);
    expect((await call('GET', path)).body).toEqual(card);
    expect((await call('GET', `${path}/svg`)).text).toContain('>strikeout<');
  });

  it.each([
    [BATTER, 'not been built'],
    [batter({ fitted: { ...batter().fitted, homerun: 4.65 } }), 'the cells roll 4.8'],
    [batter({ columns: batter().columns.slice(1) }), '3 columns'],
    [monster({ kind: 'batter' }), 'not an outcome'],
    [JSON.stringify(batter()).replace('{', '{"fitted":{},'), 'given twice'],
    [JSON.stringify(batter()).replace('{', '{/* note */'), 'strict JSON'],
    [JSON.stringify(batter()).replace('{', `{"deep":${'['.repeat(9999)}${']'.repeat(9999)},`), 'nested'],
    [Buffer.from(JSON.stringify(batter({ name: 'Acuña' })), 'latin1'), 'UTF-8'],
    ['', 'JSON'],
  ])('refuses a bad card, and makes no set for it (%#)', async (card, reason) => {
    const answer = await call('POST', '/cardsets/never/cards', card);
    expect(answer).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(reason) } },
    });
    expect(await statusOf('GET', '/cardsets/never')).toBe(404);
  });

  it('lists, replaces and deletes', async () => {
    const paths = [
      await add('__proto__', batter()),
      await add('__proto__', monster()),
      await add('__proto__', batter()),
    ];
    const first = (await call('GET', '/cardsets/__proto__/cards?limit=2')).body;
    const second = (await call('GET', `/cardsets/__proto__/cards?limit=2&after=${first.next}`)).body;
    expect([...first.cards, ...second.cards].map(({ id }) => id)).toEqual(
      paths.map((path) => path.split('/').pop()),
    );
    expect(second.next).toBeNull();

    await call('PUT', paths[0], batter({ name: 'Bo' }));
    expect([await statusOf('DELETE', paths[1]), await statusOf('PUT', paths[1], batter())]).toEqual([
      204, 404,
    ]);
    expect((await call('GET', '/cardsets/__proto__/export')).text).toBe(
      lines(batter({ name: 'Bo' }), batter()),
    );
    await call('DELETE', '/cardsets/__proto__');
    expect([await statusOf('GET', paths[0]), await statusOf('GET', '/cardsets/a%00b')]).toEqual([404, 400]);
  });

  it('imports all or nothing, doubles nothing, and keeps namesakes apart', async () => {
    const [one, twin, traded] = [batter(), batter({}, 'clutch'), batter({ id: 'q1', team: 'Owls' })];
    const post = async (...cards) => (await call('POST', '/cardsets/season/import', lines(...cards))).body;
    const atOnce = await Promise.all([1, 2, 3, 4].map(() => post(one, twin, traded)));
    expect(atOnce.map(({ added }) => added).sort()).toEqual([0, 0, 0, 3]);
    expect(await post(twin)).toEqual({ added: 0, replaced: 0, unchanged: 1 });
    const later = [{ ...traded, team: 'Ants' }, batter({ team: 'Ants' }), { ...traded, side: 'vL' }];
    expect((await post(...later, BATTER)).error.problems[0].line).toBe(4);
    expect(await post(...later)).toEqual({ added: 2, replaced: 1, unchanged: 0 });
    expect((await call('GET', '/cardsets/season/export')).text).toBe(lines(one, twin, ...later));
  });

  it('saves custom contracts, and keeps those in use', async () => {
    expect((await call('PUT', '/contracts/edges', EDGES)).body).toEqual(EDGES);
    expect((await call('GET', '/contracts/edges')).body).toEqual(EDGES);
    expect((await call('GET', '/contracts')).body.contracts.slice(5)).toMatchObject([
      { builtIn: true },
      { name: 'edges', builtIn: false },
    ]);
    expect((await call('POST', '/preview', { ...BATTER, contract: 'edges' })).body.contract).toBe('edges');
    expect(await statusOf('PUT', '/contracts/standard', { ...EDGES, name: 'standard' })).toBe(409);
    expect(await statusOf('PUT', '/contracts/other', EDGES)).toBe(400);
    await call('PUT', '/cardsets/season/overrides/q1', { contract: 'edges' });
    expect(await statusOf('DELETE', '/contracts/edges')).toBe(409);
    expect((await call('DELETE', '/cardsets/season/overrides/q1')).body.overrides).toEqual([]);
    expect(await statusOf('DELETE', '/contracts/edges')).toBe(204);
    expect(await statusOf('PUT', '/cardsets/season', { contract: 'edges' })).toBe(400);
  });

  it('changes cards only by a rebuild, and only as its preview showed', async () => {
    const sent = [oddly(batter()), JSON.stringify(batter({ name: 'Bo/Jo' })), JSON.stringify(monster())];
    const paths = [await add('league', sent[0]), await add('league', sent[1]), await add('league', sent[2])];
    const read = () => Promise.all(paths.map(async (path) => (await call('GET', path)).text));
    const preview = async () => (await call('GET', '/cardsets/league/rebuild')).body;
    await call('PUT', '/cardsets/league', { contract: 'clutch' });
    const stale = await preview();
    await call('PUT', '/cardsets/league/overrides/Bo%2FJo', { contract: 'standard' });
    expect(await statusOf('PUT', '/cardsets/league/overrides/Nobody', { contract: 'standard' })).toBe(404);
    expect((await call('GET', '/cardsets/league')).body).toEqual({
      ...{ name: 'league', contract: 'clutch', cards: 3, revision: expect.any(String) },
      overrides: [{ player: 'Bo/Jo', contract: 'standard' }],
    });

    const shown = await preview();
    expect(shown).toMatchObject({
      unchanged: 1,
      changes: [{ name: 'Ada Quill', from: 'standard', to: 'clutch', fitted: [] }],
      skipped: [{ name: 'Grey Wolf' }],
    });
    expect(await statusOf('POST', '/cardsets/league/rebuild', { plan: stale.plan })).toBe(409);
    expect(await read()).toEqual(sent);

    expect((await call('POST', '/cardsets/league/rebuild', { plan: shown.plan })).body).toEqual(shown);
    const [rebuilt, ...rest] = await read();
    expect(JSON.parse(rebuilt)).toMatchObject(batter({}, 'clutch'));
    expect([rebuilt.includes(ODD_FIELDS), rebuilt.includes('4.780'), ...rest]).toEqual([
      true,
      true,
      ...sent.slice(1),
    ]);
    expect((await preview()).changes).toEqual([]);
  });

  it("shows how a rebuild would change an older fitter's totals", async () => {
    await add('old', batter({ raw: { ...BATTER.chances, walk: 12.2, lineout: 5.1 } }));
    expect((await call('GET', '/cardsets/old/rebuild')).body.changes[0].fitted).toEqual(
      expect.arrayContaining([
        { outcome: 'walk', from: 11.2, to: 12.2 },
        { outcome: 'lineout', from: 6.1, to: 5.1 },
      ]),
    );
  });

  it('saves a set whole or not at all, and only over the revision that it names', async () => {
    const save = (request) => call('POST', '/cardsets/Spring%20league/save', request);
    const cards = [oddly(batter()), JSON.stringify(batter({ name: 'Bo' }))];
    const whole = {
      cards,
      contract: 'edges',
      contracts: [EDGES],
      overrides: [{ player: 'Bo', contract: 'clutch' }],
    };
    const faulty = { ...whole, overrides: [{ player: 'Bo', contract: 'no such' }] };
    expect((await save(faulty)).status).toBe(400);
    expect([
      await statusOf('GET', '/cardsets/Spring%20league'),
      await statusOf('GET', '/contracts/edges'),
    ]).toEqual([404, 404]);

    const racing = await Promise.all([1, 2, 3].map(() => save({ ...whole, revision: null })));
    expect(racing.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    const { set } = racing.find(({ status }) => status === 200).body;
    expect(set).toMatchObject({ contract: 'edges', cards: 2, overrides: whole.overrides });
    const untouched = await save({ ...whole, revision: set.revision });
    expect(untouched.body).toEqual({ added: 0, replaced: 0, unchanged: 2, removed: 0, set });

    const [first, second] = (await call('GET', '/cardsets/Spring%20league/cards')).body.cards;
    expect((await call('GET', `/cardsets/Spring%20league/cards/${first.id}`)).text).toBe(cards[0]);
    const removal = {
      revision: set.revision,
      remove: [second.id],
      overrides: [{ player: 'Bo', contract: null }],
    };
    const { body: later } = await save(removal);
    expect(later).toMatchObject({ removed: 1, set: { cards: 1, overrides: [] } });
    expect((await save({ ...whole, revision: set.revision })).body.error.code).toBe('stale-revision');

    const other = { contracts: [{ ...EDGES, plays: [{ category: 'walk', rows: [7] }] }] };
    expect((await save(other)).body.error.code).toBe('conflict');
    expect((await call('GET', '/cardsets/Spring%20league')).body).toEqual(later.set);
    await save({ ...other, replaceContracts: true });
    expect((await call('GET', '/contracts/edges')).body).toEqual(other.contracts[0]);
  });

  it('lets nobody but the operator write', async () => {
    const writes = store.operations.filter(
      ({ method, operationId }) => method !== 'GET' && operationId !== 'previewCard',
    );
    expect(writes).toHaveLength(12);
    for (const { method, path } of writes) {
      const filled = path.slice('/api/dice'.length).replace(/\{\w+\}/g, 'league');
      for (const token of ['', 'wrong']) expect(await statusOf(method, filled, batter(), token)).toBe(401);
    }
  });

  it('has by now done everything that its OpenAPI document describes', async () => {
    await call('GET', '/openapi.json');
    expect([...store.used].sort()).toEqual(store.operations.map(({ operationId }) => operationId).sort());
  });
});
