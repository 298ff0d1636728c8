/** What the server does before the database matters: options, origins, limits and bad messages. */
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { commandSchema } from '../../src/protocol/socket.ts';
import { cardmill, root, scratchFolder } from '../support/cli.ts';
import { newPlayer, startFirstBattle, visitor } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { PATIENTLY, SMALL_GAME, serverForTest } from './support.ts';

const smallServer = (args = [], options = {}) =>
  serverForTest({ args: ['--game', SMALL_GAME, ...args], ...options });
const idOf = async (url, headers = {}) => (await visitor(url, headers).signIn()).account.id;

describe('a local server', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    server = await startServer({ args: ['--game', SMALL_GAME] });
  });
  afterAll(() => server?.stop());

  test('signs in by address, unless the request shows a sign of a proxy', async () => {
    const id = await idOf(server.url);
    const again = visitor(server.url);
    expect((await again.signIn()).account).toMatchObject({
      id,
      via: 'address',
      may: { discard: true, replaceKey: false, deleteAccount: false },
    });
    for (const sign of [
      { 'x-forwarded-for': '127.0.0.1' },
      { forwarded: 'for=x' },
      { via: '1.1 p' },
      { 'x-real-ip': '::1' },
      { host: 'cards.test' },
    ]) {
      const { account } = await visitor(server.url, sign).signIn();
      expect(account, JSON.stringify(sign)).toMatchObject({
        via: 'creation',
        ipLogin: 'opt-in',
        may: { rememberAddress: false },
      });
    }
    expect(await idOf(server.url)).toBe(id);
  });

  test('takes writes and sockets from its own pages and from programs only', async () => {
    const { browser } = await newPlayer(server.url);
    const { port } = server;
    const cases = [
      [200, {}],
      [200, { origin: server.url }],
      [200, { origin: `http://localhost:${port}`, host: `localhost:${port}` }],
      [200, { origin: `http://[::1]:${port}` }],
      [403, { origin: 'http://other.test' }],
      [403, { origin: 'null' }],
      [403, { origin: 'http://127.0.0.1:1' }],
      [403, { origin: `http://localhost.other.test:${port}` }],
      [403, { origin: `http://other.test:${port}`, host: `other.test:${port}` }],
      [403, { origin: server.url, host: `other.test:${port}` }],
      [403, { origin: `http://other.test:${port}`, 'x-forwarded-host': `other.test:${port}` }],
    ];
    for (const [status, headers] of cases) {
      browser.headers = headers;
      expect((await browser.request('POST', '/api/account/key-saved')).status, JSON.stringify(headers)).toBe(
        status,
      );
      expect(
        await browser.connect().then(
          () => '200',
          ({ message }) => message,
        ),
      ).toContain(String(status));
    }
  });

  test('gives each message one answer, whatever it holds, and never an internal error', async () => {
    const { tab } = await newPlayer(server.url);
    const battle = await startFirstBattle(tab);
    const before = (await tab.state()).collection;
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(battle.id, randomUUID(), '\0', '\ud800', '__proto__', 1e300, 2 ** 40, {
        '00001': 2 ** 31,
      }),
    );
    const commands = commandSchema.options.map(({ shape: { id: _, type, ...fields } }) =>
      fc.record({
        type: fc.constant(type.value),
        ...Object.fromEntries(Object.keys(fields).map((name) => [name, odd])),
      }),
    );
    for (const { type, ...fields } of fc.sample(fc.oneof(...commands), { seed: 6, numRuns: 600 })) {
      expect(['internal', 'unavailable', 'pack-failed'], JSON.stringify(fields)).not.toContain(
        (await tab.send(type, fields)).error?.code,
      );
    }

    const garbage = [
      '',
      'null',
      '7',
      '[]',
      '{',
      '{"type":"sync"}',
      '{"id":{},"type":"toString"}',
      '['.repeat(100_000),
      Buffer.of(255),
    ];
    for (const message of garbage) tab.socket.send(message);
    expect((await tab.state()).collection).toEqual(before);
    expect(tab.pushes).toMatchObject(
      garbage.map(() => ({ id: null, ok: false, error: { message: expect.any(String) } })),
    );
  });

  test('closes a socket that sends too much at once, and refuses such a body', async () => {
    const { tab, browser } = await newPlayer(server.url);
    tab.socket.send('x'.repeat(300_000));
    expect(await tab.closed).toBe(1009);
    expect(
      (await browser.request('POST', '/api/session', { privkey: 'x'.repeat(270_000) })).body.error.code,
    ).toBe('too-large');
  });

  test('drops a client that never reads, and serves the others meanwhile', async () => {
    const [deaf, other] = [await newPlayer(server.url), await newPlayer(server.url)];
    await startFirstBattle(deaf.tab);
    deaf.tab.socket.pause();
    for (let id = 0; id < 5000; id++) deaf.tab.socket.send(JSON.stringify({ id: `${id}`, type: 'sync' }));
    await other.tab.state();
    const metrics = async () => (await fetch(`${server.url}/metrics`)).text();
    await expect
      .poll(metrics, { timeout: 90_000, interval: 300 })
      .toContain('cardmill_sockets_dropped_total{reason="unread-output"} 1');
    deaf.tab.close();
  });

  test('serves pages compressed and tagged, icons singly, and nothing outside its folders', async () => {
    const page = await fetch(server.url);
    expect(page.headers.get('content-security-policy')).toContain("script-src 'self';");
    const script = await fetch(server.url + /\/assets\/[^"]+\.js/.exec(await page.text())[0]);
    expect(script.headers.get('content-encoding')).toBe('gzip');
    const browser = visitor(server.url, { 'if-none-match': page.headers.get('etag') });
    expect((await browser.request('GET', '/')).status).toBe(304);
    expect((await browser.request('GET', '/api/icons/rat.svg')).body).toMatch(/^<svg .*<path /);
    for (const path of [
      '/assets/..%2F..%2Fcli.js',
      '/api/icons/__proto__.svg',
      '/api/images/game.yaml',
      '/api/stages/none',
      '/api/packs/none/odds',
    ]) {
      expect((await browser.request('GET', path)).body.error?.code, path).toBe('not-found');
    }
    expect((await browser.request('GET', '/api/cards?from=1&to=20000')).status).toBe(400);
    expect((await browser.request('GET', '/api/cards?numbers=00002,00001,99999')).body.cards).toMatchObject([
      { number: '00001' },
      { number: '00002' },
    ]);
  });

  test("is played by the specification's example", async () => {
    const [, code] = /```js\n([\s\S]*?)```/.exec(readFileSync(join(root, 'docs/protocol.md'), 'utf8'));
    const args = ['--input-type=module', '--eval', code, 'bot.mjs', server.url];
    expect(execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' })).toMatch(
      /^(?:lost|won\n\[ '\d{5}',.*)\n$/,
    );
  });

  test('explains in one line why another can not start', async () => {
    const file = join(scratchFolder(), 'file');
    writeFileSync(file, 'not a database, a folder or a certificate');
    const cases = [
      [1, /port \d+ is already in use/, ['--port', server.port]],
      [1, /folder/, ['--data', join(file, 'data')]],
      [1, /certificate/, ['--tls-cert', file, '--tls-key', file]],
      [2, /10\.0\.0\.0\/8/, ['--trust-proxy', '10.0.0.0/33']],
      [2, /postgres:/, ['--database', 'mysql://me:hunter2@localhost']],
    ];
    for (const [code, cause, args] of cases) {
      const result = await cardmill([
        'serve',
        '--port',
        '0',
        '--game',
        SMALL_GAME,
        '--data',
        scratchFolder(),
        ...args,
      ]);
      expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
      expect(result.stderr.trim().split('\n')).toHaveLength(code);
      expect(result.stderr).not.toContain('hunter2');
    }
  });
});

test("forwarded headers from a peer that isn't trusted are ignored", async () => {
  const { url } = await smallServer(['--ip-login', 'always', '--trust-proxy', '10.0.0.0/8']);
  const id = await idOf(url, { 'x-forwarded-for': '192.0.2.1' });
  const { account } = await visitor(url, { 'x-forwarded-for': '198.51.100.7' }).signIn();
  expect(account).toMatchObject({ id, may: { discard: false } });
});

test('with TLS and a public URL: HTTPS, WSS, a Secure cookie, and that name allowed', {
  tags: ['openssl'],
}, async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
  const subject = ['-subj', '/CN=cards.test', '-addext', 'subjectAltName=DNS:cards.test'];
  const algorithm = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
  execFileSync(programs.openssl(), ['req', '-x509', ...algorithm, ...subject, '-keyout', key, '-out', cert], {
    stdio: 'ignore',
  });
  const env = {
    CARDMILL_TLS_CERT: cert,
    CARDMILL_TLS_KEY: key,
    CARDMILL_PUBLIC_URL: 'https://cards.test',
    CARDMILL_IP_LOGIN: 'off',
  };
  const { url } = await smallServer([], { env });
  const browser = visitor(
    url,
    { host: 'cards.test', origin: 'https://cards.test' },
    { ca: readFileSync(cert), servername: 'cards.test' },
  );
  const { headers, body } = await browser.request('POST', '/api/session', {});
  expect(headers['set-cookie'][0]).toContain('; Secure');
  expect((await (await browser.connect()).state()).account).toMatchObject({
    id: body.account.id,
    ipLogin: 'off',
  });
  expect((await browser.request('PUT', '/api/account/address', { warned: true })).status).toBe(403);
});

test('limits hold for one address or account and spare the others', async () => {
  const { url } = await smallServer(['--trust-proxy', '127.0.0.1'], {
    rateLimit: true,
    // Over a day, so that none comes back during the test.
    env: {
      CARDMILL_NO_RATE_LIMIT: 'false',
      CARDMILL_LIMITS: 'new-accounts=20/1d,sign-ins=30/1d,wrong-tokens=20/1d',
    },
  });
  const from = (address) => ({ 'x-forwarded-for': address });
  async function allowed(headers, ...request) {
    for (let count = 0; count < 100; count++) {
      const answer = await visitor(url, headers).request(...request);
      if (answer.status === 429 && answer.headers['retry-after']) return count;
    }
  }
  expect(await allowed(from('10.1.2.3'), 'POST', '/api/session', {})).toBe(20);
  expect(await allowed(from('10.1.2.4'), 'POST', '/api/session', { privkey: 'guess' })).toBe(30);
  expect(await allowed({ ...from('10.1.2.5'), authorization: 'Bearer guess' }, 'GET', '/api/operator')).toBe(
    20,
  );

  const [flooder, calm] = [await newPlayer(url, from('10.2.2.3')), await newPlayer(url, from('10.3.2.3'))];
  for (let id = 0; id < 5000; id++) flooder.tab.socket.send(JSON.stringify({ id: `${id}`, type: 'ping' }));
  expect([4429, 1006]).toContain(await flooder.tab.closed);
  expect(
    await (
      await visitor(url, { authorization: 'Bearer the-operator-token-of-the-tests' }).request(
        'GET',
        '/metrics',
      )
    ).body,
  ).toMatch(/code="rate-limited"[\s\S]*reason="flooding"\} 1/);
  await calm.tab.must('sync');

  // Long messages come a few to a read, so the backlog never grows far.
  const padded = JSON.stringify({ id: 'long', type: 'ping', padding: 'x'.repeat(250_000) });
  for (let count = 0; count < 40; count++) calm.tab.socket.send(padded);
  await expect.poll(() => calm.tab.socket.readyState, { timeout: 20_000 }).toBe(calm.tab.socket.CLOSED);
});

test("the operator's token is made once, shown only to a local npm start, and can be replaced", async () => {
  const env = { CARDMILL_OPERATOR_TOKEN: '', npm_lifecycle_event: 'start' };
  const server = await smallServer([], { env });
  const file = join(server.data, 'operator-token');
  const token = readFileSync(file, 'utf8').trim();
  const call = (bearer, method, path) =>
    visitor(server.url, { authorization: `Bearer ${bearer}` }).request(method, `/api/operator${path}`);
  await expect.poll(() => server.output, PATIENTLY).toContain(`${server.url}/studio#token=${token}\n`);
  for (const name of ['operator-token', 'secret', 'cardmill.sqlite'])
    expect(statSync(join(server.data, name)).mode & 0o077).toBe(0);

  const next = (await call(token, 'POST', '/token')).body.token;
  expect((await call(token, 'GET', '')).status).toBe(401);
  await server.restart(['--public-url', 'http://cards.test']);
  expect((await call(next, 'GET', '')).status).toBe(200);
  expect((await cardmill(['admin', 'token', '--data', server.data])).stdout).toBe(`${next}\n`);
  await server.restart();
  env.npm_lifecycle_event = 'test';
  await expect.poll(() => server.output, PATIENTLY).toContain(next);
  await server.restart();
  await server.kill('SIGTERM');
  expect(server.output.split(next)).toHaveLength(2);
  expect(server.log).not.toMatch(new RegExp(`${token}|${next}`));
});

test('admin issues a new key, and previews availability without saving it', async () => {
  const server = await smallServer();
  const admin = async (...words) =>
    JSON.parse(
      (await cardmill(['admin', ...words, '--format', 'json', '--data', server.data, '--game', SMALL_GAME]))
        .stdout,
    );
  const { tab, id } = await newPlayer(server.url);
  const { pack } = (await startFirstBattle(tab)).prize;
  expect((await admin('accounts')).accounts).toMatchObject([{ id, wins: 0 }]);
  const { privkey } = await admin('new-key', id);
  expect(await tab.closed).toBe(4401);
  expect((await visitor(server.url).signIn({ privkey })).account.id).toBe(id);

  const odds = async () => (await server.operator('GET', `/api/packs/${pack.type}/odds?all=1`)).body;
  const before = await odds();
  const preview = await admin('availability', 'off', '1-10', '--preview');
  expect(await odds()).toEqual(before);
  await admin('availability', 'off', '1-10');
  const lost = before.cards
    .filter(({ number }) => Number(number) <= 10)
    .reduce((total, { perPack }) => total + perPack, 0);
  const foreseen = preview.packs.find((each) => each.pack.type === pack.type);
  expect(await odds()).toMatchObject(foreseen.after);
  expect(foreseen.moved).toBeCloseTo(lost / 5, 3);
});

test("a host's pictures are served, and can't run scripts", async () => {
  const game = scratchFolder();
  cpSync(SMALL_GAME, game, { recursive: true });
  writeFileSync(join(game, 'my relic.png'), '<script>alert(1)</script>');
  writeFileSync(
    join(game, 'more.yaml'),
    'relics:\n  - { name: Framed, image: my relic.png, does: when round -> block 1 }\n',
  );
  const { url } = await serverForTest({ args: ['--game', game] });
  const { image } = (await (await fetch(`${url}/api/game`)).json()).relics.find(
    ({ name }) => name === 'Framed',
  );
  const { headers } = await fetch(`${url}/api/images/${image}`);
  expect([headers.get('content-type'), headers.get('content-security-policy')]).toEqual([
    expect.stringContaining('image/png'),
    expect.stringContaining('sandbox'),
  ]);
});
