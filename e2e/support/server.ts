import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cliPath } from './cli.ts';

export const OPERATOR_TOKEN = 'the-operator-token-of-the-tests';

/**
 * Starts the built `cardmill serve` on a free port of loopback, with a data folder of its own unless one is given.
 * Rate limits are off unless asked for. Call `stop()` when done.
 *
 *     const server = await startServer({ args: ['--ip-login', 'off'] });
 *     await server.operator('GET', '/api/operator/incidents');
 *     await server.kill(); // SIGKILL, keeping the data
 *     await server.restart(); // on the same port
 */
export async function startServer({
  args = [],
  env = {},
  data = undefined,
  rateLimit = false,
  command = cliPath,
} = {}) {
  const folder = data ?? mkdtempSync(join(tmpdir(), 'cardmill-data-'));
  let child: ChildProcess;

  async function launch(extraArgs, extraEnv = {}) {
    const flags = ['--port', server.port, '--data', folder, ...(rateLimit ? [] : ['--no-rate-limit'])];
    child = spawn(process.execPath, [command, 'serve', ...flags, ...args, ...extraArgs], {
      env: { ...process.env, CARDMILL_OPERATOR_TOKEN: OPERATOR_TOKEN, ...env, ...extraEnv },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    server.pid = child.pid;
    child.stderr.on('data', (chunk) => (server.log += chunk));
    server.url = await new Promise((resolve, reject) => {
      child.once('close', () => reject(new Error(`The server did not start:\n${server.log}`)));
      createInterface(child.stdout).on('line', (line) => {
        server.output += `${line}\n`;
        const url = /https?:\/\/[^\s/]+/.exec(line)?.[0];
        if (url) resolve(url);
      });
    });
    server.port = new URL(server.url).port;
  }

  const server = {
    url: '',
    port: '0',
    pid: 0,
    data: folder,
    /** Standard output so far. */
    output: '',
    /** Standard error so far: the JSON log. */
    log: '',
    /** Calls a route with the operator's token. */
    async operator(method, path, body = undefined) {
      const response = await fetch(server.url + path, {
        method,
        headers: {
          authorization: `Bearer ${OPERATOR_TOKEN}`,
          ...(body !== undefined && { 'content-type': 'application/json' }),
        },
        body: body === undefined ? undefined : JSON.stringify(body),
      });
      return { status: response.status, body: await response.json().catch(() => undefined) };
    },
    /** Ends the process and gives its exit code. */
    async kill(signal = 'SIGKILL') {
      if (child.exitCode === null && child.signalCode === null) {
        child.kill(signal);
        await once(child, 'close');
      }
      return child.exitCode;
    },
    async restart(extraArgs = [], extraEnv = {}) {
      await server.kill();
      await launch(extraArgs, extraEnv);
    },
    async stop() {
      await server.kill();
      if (!data) rmSync(folder, { recursive: true, force: true });
    },
  };
  await launch([]).catch(async (error) => {
    await server.stop();
    throw error;
  });
  return server;
}
