// @module-tag nginx-light
// @module-tag openssl
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { root, scratchFolder } from '../support/cli.ts';
import { freePort } from '../support/database.ts';
import { visitor, winBattle } from '../support/player.ts';
import { startServer } from '../support/server.ts';

const NAME = 'cards.example.org';

/** Runs the manual's own server block, with only its port, certificate and upstream changed. */
async function startNginx(port, upstream) {
  const folder = scratchFolder();
  const subject = ['-subj', `/CN=${NAME}`, '-addext', `subjectAltName=DNS:${NAME}`];
  const files = ['-keyout', 'privkey.pem', '-out', 'fullchain.pem'];
  execFileSync(programs.openssl(), ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files], {
    cwd: folder,
    stdio: 'ignore',
  });

  const block = /```nginx\n(.+?)```/s
    .exec(readFileSync(join(root, 'docs/hosting.md'), 'utf8'))[1]
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll(`/etc/ssl/${NAME}`, folder)
    .replace('http://127.0.0.1:8080', upstream);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const config = `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(' ')} ${block} }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const nginx = spawn(programs['nginx-light'](), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: 'inherit',
  });
  onTestFinished(() => nginx.kill('SIGKILL') && once(nginx, 'close'));
  return readFileSync(join(folder, 'fullchain.pem'));
}

test('the game works behind a real nginx, set up as the manual says', async () => {
  const port = await freePort();
  const origin = `https://${NAME}:${port}`;
  const server = await startServer({ args: ['--public-url', origin, '--trust-proxy', '127.0.0.1'] });
  onTestFinished(server.stop);
  const ca = await startNginx(port, server.url);
  // Other addresses of loopback stand for players in other places.
  const from = (localAddress, headers = {}) =>
    visitor(
      `https://127.0.0.1:${port}`,
      { host: `${NAME}:${port}`, origin, ...headers },
      { ca, servername: NAME, localAddress },
    );

  const player = from('127.0.0.2');
  await expect
    .poll(async () => (await player.request('GET', '/healthz')).status, { timeout: 30_000 })
    .toBe(200);
  const { headers, body } = await player.request('POST', '/api/session', {});
  expect(headers['set-cookie'][0]).toMatch(/; Secure/);

  const tab = await player.connect();
  await winBattle(tab);
  expect((await tab.must('pack.open', { pack: (await tab.state()).packs[0].id })).cards).toHaveLength(5);
  tab.close();

  expect((await player.request('PUT', '/api/account/address', { warned: true })).status).toBe(200);
  expect((await from('127.0.0.2').signIn()).account.id).toBe(body.account.id);
  expect((await from('127.0.0.3', { 'x-forwarded-for': '127.0.0.2' }).signIn()).account.id).not.toBe(
    body.account.id,
  );
  expect(
    (await from('127.0.0.2', { origin: 'https://elsewhere.example' }).request('POST', '/api/session', {}))
      .status,
  ).toBe(403);
});
