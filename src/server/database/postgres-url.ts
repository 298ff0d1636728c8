/** Reads a `postgres://` URL as psql does, where the pg driver by itself would differ, and explains its failures. */
import { type ConnectionOptions, parse, toClientConfig } from 'pg-connection-string';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'no-verify', 'verify-ca', 'verify-full'];

const ESCAPES = 'In a password, write / as %2F, ? as %3F and % as %25';

const badUrl = (message: string, cure: string) =>
  new CardmillError({ code: 'database', message: `the database URL ${message}`, cure });

/** The driver's settings. No error repeats the URL, since it may hold a password. */
export function parsePostgresUrl(url: string, env = process.env): ReturnType<typeof toClientConfig> {
  // psql knows no fragments, so a # is part of the password.
  const [address = '', query] = url.replaceAll('#', '%23').split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const hosts = parameters.get('host') ?? /^[^/]*\/\/(?:[^/]*@)?([^/]*)/.exec(address)![1]!;
  if (hosts.includes(',')) {
    const cure = 'Name one: the primary, or a proxy or DNS name that follows it';
    throw badUrl('names several hosts, and cardmill connects to one', cure);
  }
  translateSsl(parameters, env);
  let options: ConnectionOptions;
  try {
    options = parse(`${address}?${parameters}`);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    if (path) throw explainFileError(error, path);
    throw badUrl("can't be read", `Write it as postgres://user:password@host:5432/database. ${ESCAPES}`);
  }
  return toClientConfig(options);
}

/** Rewrites the TLS parameters so that the driver gives them psql's meaning. */
function translateSsl(parameters: URLSearchParams, env: NodeJS.ProcessEnv): void {
  const root = parameters.get('sslrootcert') ?? env.PGSSLROOTCERT;
  const given = parameters.get('sslmode') ?? (parameters.has('ssl') ? undefined : env.PGSSLMODE);
  if (given && !SSL_MODES.includes(given)) {
    throw badUrl(`has an unknown sslmode, "${given}"`, 'Use disable, require, verify-ca or verify-full');
  }
  const isSystem = root === 'system';
  if (isSystem) parameters.delete('sslrootcert');
  else if (root) parameters.set('sslrootcert', root);
  // A public authority signs for anyone, so trusting one is worth nothing unless the name is checked too.
  const mustCheckName = (isSystem && given !== 'disable') || (given === 'verify-ca' && !root);
  const mode = mustCheckName ? 'verify-full' : given === 'no-verify' || given === 'allow' ? 'prefer' : given;
  if (mode) parameters.set('sslmode', mode);
  parameters.set('uselibpqcompat', 'true');
}

const TRUST_CURE =
  "Add sslrootcert=FILE to the URL, with the certificate of the database's authority; sslmode=require encrypts without checking";

/** By SQLSTATE or by Node's code: the server's own words may be in any language. */
const CURES: [code: RegExp, cure: string][] = [
  [
    /^(?:28P01|28000)$/,
    `Check the user and password, and that pg_hba.conf admits them; it may ask for sslmode=require. ${ESCAPES}`,
  ],
  [/^3D000$/, 'Make the database first: create database cardmill owner USER'],
  [
    /^(?:42501|3F000)$/,
    'The user must be able to make tables, which from PostgreSQL 15 only an owner can. As an administrator, run: alter database DATABASE owner to USER (or, in that database: grant create on schema public to USER)',
  ],
  [/^25006$/, 'This is a standby, or is set read-only. Connect to the primary'],
  [/^53300$/, 'Raise max_connections: each cardmill process holds up to 11'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'Use the host name that its certificate has, or sslmode=verify-ca'],
  [/CERT|SIGNATURE/, TRUST_CURE],
];

export function postgresCure({ code, message }: { code: string; message: string }): string {
  // The driver gives this one no code.
  if (message.includes('does not support SSL')) return 'Switch TLS on in PostgreSQL, or give sslmode=disable';
  return (
    CURES.find(([pattern]) => pattern.test(code))?.[1] ??
    'Check the URL, that PostgreSQL is running, and that the database exists'
  );
}
