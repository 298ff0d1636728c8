import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { scratchFolder } from './cli.ts';

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="63" height="88"><path d="M0 0h63v88H0z" fill="teal"/><circle cx="31" cy="44" r="28"/></svg>';

/** An https site on loopback that has a picture at any address but `/missing`, and records what it is asked. */
export async function pictureSite() {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'.split(
    ' ',
  );
  execFileSync(programs.openssl(), [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const asked = [];
  const server = createServer(
    { cert: readFileSync(cert), key: readFileSync(key) },
    ({ url, headers }, reply) => {
      asked.push({ url, referrer: headers.referer, isBrowser: /Chrome/.test(headers['user-agent']) });
      reply.writeHead(url === '/missing' ? 404 : 200, { 'content-type': 'image/svg+xml' });
      reply.end(url === '/missing' ? '' : PICTURE);
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `https://127.0.0.1:${server.address().port}`, asked };
}
