import type { Command } from 'commander';
import type { Places } from '../../server/options.ts';
import { isPostgres } from '../../server/store/open.ts';

const SHORTEST_SECRET = 16;

/** Secrets come from the environment only: anyone on the machine can read a command line. */
export function placesOf(command: Command): Places {
  const { data, database, game } = command.opts<Places>();
  const secret = process.env.CARDMILL_SECRET?.trim();
  // The URL is not repeated, since it may hold a password.
  if (database && !isPostgres(database))
    command.error('error: --database takes a URL that starts with postgres://.');
  if (secret !== undefined && secret.length < SHORTEST_SECRET) {
    command.error(
      `error: CARDMILL_SECRET needs ${SHORTEST_SECRET} characters or more. Make one with: openssl rand -hex 32`,
    );
  }
  return { data, database, game, secret, operatorToken: process.env.CARDMILL_OPERATOR_TOKEN?.trim() };
}
