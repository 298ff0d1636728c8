/** Puts the server together: opens the store, makes the services, and listens. */

import { randomBytes } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { createSecureContext } from 'node:tls';
import { CardmillError, formatProblem } from '../core/errors.ts';
import { readUserFile } from '../node/files.ts';
import { loadGameFolder, loadRunFolder } from '../node/game-folder.ts';
import { createApp } from './app.ts';
import { Limits } from './base/limits.ts';
import { createLog, createMetrics, type Log, logFault } from './base/monitoring.ts';
import type { ServerOptions } from './base/options.ts';
import { databaseOf, makeFolder, readOrMakePrivate } from './base/options.ts';
import { FairScheduler } from './base/throttle.ts';
import { explainDatabaseFault, openStore } from './database/open.ts';
import { initSetting, type Store, writeSetting } from './database/store.ts';
import { pushBattle } from './features/battles.ts';
import { CatalogueCache, storeCatalogue } from './features/catalogue.ts';
import { sweepDrafts } from './features/drafts/hosting.ts';
import { Rooms } from './features/drafts/rooms.ts';
import { battleRules } from './features/live-battle.ts';
import { initOperatorToken } from './features/operator/token.ts';
import { pushRun } from './features/runs/commands.ts';
import { runRules } from './features/runs/live-run.ts';
import type { Services } from './features/services.ts';
import { sweepSetupParts } from './features/setups.ts';
import { SoloGames } from './features/solo-games.ts';
import { Webhook } from './features/webhook.ts';
import { isLocalServer } from './http/callers.ts';
import { Hub } from './sessions/hub.ts';
import { Keys } from './sessions/keys.ts';
import { sweepSessions } from './sessions/sessions.ts';
import { checkDataFolder, findMismatches } from './startup-checks.ts';

const DATABASE_TIMEOUT_MS = 10_000;
const MAX_CACHED_RUNS = 1000;
const SWEEP_MS = 3_600_000;
const SHUTDOWN_GRACE_MS = 5000;
/** Times its length, which leaves a caller a quarter of the thread at most. */
const REST_AFTER_COSTLY_WORK = 3;

export interface RunningServer {
  url: string;
  /** The studio's address with the operator's token. Only a local server has one, and only for a token it made. */
  operatorUrl: string | undefined;
  /** Answers the commands in hand, tells clients to reconnect, and closes the database. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  if (!options.database) await makeFolder(options.data);
  const log = createLog(options.logLevel);
  const ifNew = await checkDataFolder(options);
  const store = await openStore(databaseOf(options), {
    timeoutMs: DATABASE_TIMEOUT_MS,
    onNew: () => ifNew && log.error(ifNew),
  });
  try {
    return await serve(options, store, log);
  } catch (error) {
    await store.close();
    throw explainDatabaseFault(error, databaseOf(options));
  }
}

async function serve(options: ServerOptions, store: Store, log: Log): Promise<RunningServer> {
  const tls = await readTls(options);
  const game = await loadGameFolder(options.game);
  // The built-in runs take a second to build, so they wait for a player. A host's own are checked now.
  let loadedRuns: ReturnType<Services['runSet']> | undefined;
  const runSet = () => (loadedRuns ??= loadRunFolder(game, options.game));
  if (options.game !== undefined) await runSet();
  const keys = new Keys(options.secret ?? (await readOrMakePrivate(options.data, 'secret')));
  const token = await initOperatorToken(store, options);
  const installation = await store.write((tx) =>
    initSetting(tx, 'installation', randomBytes(4).toString('hex')),
  );

  const hub = new Hub(store);
  const metrics = createMetrics(() => hub.size);
  const services: Services = {
    options,
    store,
    game,
    catalogue: new CatalogueCache(game),
    hub,
    battles: new SoloGames(store, battleRules),
    runs: new SoloGames(store, runRules, MAX_CACHED_RUNS),
    runSet,
    drafts: new Rooms(store, hub, log),
    keys,
    cookieName: `cardmill_${installation}`,
    log,
    metrics,
    limits: new Limits(options.rateLimit, options.limits ?? {}, log, metrics),
    scheduler: new FairScheduler(options.rateLimit ? REST_AFTER_COSTLY_WORK : 0),
    webhook: options.incidentWebhook && new Webhook(options.incidentWebhook, log),
  };
  hub.on('battle', (account) => pushBattle(services, account));
  hub.on('run', (account) => pushRun(services, account));
  const mismatches = await findMismatches(services);
  const otherServer = await store.listen(hub, game.version);
  await services.drafts.start();
  const app = await createApp(services, tls);
  await app.listen({ host: options.host, port: options.port, backlog: 4096 }).catch((error) => {
    throw explainListenError(error, options);
  });
  // Only now: a start that fails must not make `cardmill admin` expect content that no server has.
  await store
    .write(async (tx) => {
      await writeSetting(tx, 'content', game.version);
      await writeSetting(tx, 'secret-check', keys.check);
      await storeCatalogue(tx, game);
    })
    .catch((error) => logFault(log, error, 'start'));
  const clearDrafts = () => sweepDrafts(services).catch((error) => logFault(log, error, 'sweep'));
  await clearDrafts();
  const sweeper = setInterval(() => {
    void clearDrafts();
    for (const sweep of [sweepSessions, sweepSetupParts])
      sweep(store).catch((error) => logFault(log, error, 'sweep'));
  }, SWEEP_MS);

  const { port } = app.server.address() as AddressInfo;
  const url = `${tls ? 'https' : 'http'}://${hostInUrl(options.host)}:${port}`;
  log.info({ port, database: store.kind, content: game.version }, 'ready');
  for (const warning of game.warnings) log.warn(formatProblem(warning));
  for (const warning of [...mismatches, otherServer]) if (warning) log.warn(warning);

  return {
    url,
    operatorUrl: token && isLocalServer(options) ? `${url}/studio#token=${token}` : undefined,
    async close() {
      clearInterval(sweeper);
      const deadline = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await Promise.all([app.close(), services.webhook?.close()]);
      await services.drafts.close();
      clearTimeout(deadline);
      await store.close();
      log.info('stopped');
    },
  };
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return host.includes(':') ? `[${host}]` : host;
}

async function readTls({ tlsCert, tlsKey }: ServerOptions) {
  if (!tlsCert || !tlsKey) return null;
  const tls = {
    cert: Buffer.from(await readUserFile(tlsCert)),
    key: Buffer.from(await readUserFile(tlsKey)),
  };
  try {
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw new CardmillError({
      code: 'tls',
      file: tlsCert,
      message: `this certificate and ${tlsKey} can't be used (${(error as Error).message})`,
      cure: 'Give a PEM certificate and its own PEM key, with no passphrase',
    });
  }
}

function explainListenError(error: NodeJS.ErrnoException, { host, port }: ServerOptions): CardmillError {
  const [message, cure] =
    error.code === 'EADDRINUSE'
      ? [`port ${port} is already in use on ${host}`, 'Stop what is using it, or choose another with --port']
      : error.code === 'EACCES'
        ? [`you may not listen on port ${port}`, 'Choose one above 1023 with --port']
        : [
            `${host} can't be listened on (${error.code})`,
            'Give --host an address of this machine, or 0.0.0.0 for all',
          ];
  return new CardmillError({ code: 'listen', message, cure });
}
