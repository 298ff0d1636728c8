import type { Command } from 'commander';
import { CardmillError } from '../../core/errors.ts';
import { type LimitSettings, parseLimits } from '../../server/base/limits.ts';
import type { ServerOptions } from '../../server/base/options.ts';
import { startServer } from '../../server/server.ts';
import { parseRange } from '../../server/sessions/address.ts';
import { pathsOf } from './paths.ts';

const USUAL_MAX_DRAFTS = 20;

function optionsOf(command: Command): ServerOptions {
  const given = command.opts<
    Omit<ServerOptions, 'trustProxy' | 'limits'> & { trustProxy?: string; limits?: string }
  >();
  if (!given.tlsCert !== !given.tlsKey) command.error('error: --tls-cert and --tls-key go together.');
  if (given.publicUrl && given.publicUrl.pathname !== '/') {
    command.error('error: --public-url takes no path. Give the game a host name or a port of its own.');
  }
  const trustProxy = given.trustProxy
    ?.split(',')
    .map(
      (text) =>
        parseRange(text) ??
        command.error(`error: --trust-proxy takes addresses or ranges such as 10.0.0.0/8, not "${text}".`),
    );
  const maxDrafts = given.maxDrafts ?? (given.rateLimit ? USUAL_MAX_DRAFTS : Infinity);
  return { ...given, ...pathsOf(command), trustProxy, limits: limitsOf(command, given.limits), maxDrafts };
}

function limitsOf(command: Command, text = ''): LimitSettings {
  try {
    return parseLimits(text);
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    command.error(`error: --limits: ${error.message}`);
  }
}

export async function serve(command: Command): Promise<void> {
  // Unlike other commands, a server has not finished when the reader of its output has.
  process.stdout.removeAllListeners('error').on('error', () => {});
  const server = await startServer(optionsOf(command));
  // npm passes on the Ctrl-C that the terminal has already sent, so a second signal must not cut the first short.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  console.log(server.url);
  // The token is for a person at this machine, not for whatever collects a service's output.
  if (server.operatorUrl && (process.stdout.isTTY || process.env.npm_lifecycle_event === 'start')) {
    console.log(`The studio, as its operator (keep this link to yourself): ${server.operatorUrl}`);
  }
  await stopped;
  await server.close();
}
