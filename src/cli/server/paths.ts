/** Where `serve` and `admin` find their data. It is apart from `options.ts`, which every command loads. */
import type { Command } from 'commander';
import type { DataPaths } from '../../server/base/options.ts';
import { isPostgres } from '../../server/database/open.ts';

const MIN_SECRET_LENGTH = 16;

/** Secrets come from the environment only: anyone on the machine can read a command line. */
export function pathsOf(command: Command): DataPaths {
  const { data, database, game } = command.opts<DataPaths>();
  const secret = process.env.CARDMILL_SECRET?.trim();
  // The URL is not repeated, since it may hold a password.
  if (database && !isPostgres(database))
    command.error('error: --database takes a URL that starts with postgres://.');
  if (secret !== undefined && secret.length < MIN_SECRET_LENGTH) {
    command.error(
      `error: CARDMILL_SECRET needs ${MIN_SECRET_LENGTH} characters or more. Make one with: openssl rand -hex 32`,
    );
  }
  return { data, database, game, secret, operatorToken: process.env.CARDMILL_OPERATOR_TOKEN?.trim() };
}
