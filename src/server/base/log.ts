import { type Logger, pino } from 'pino';
import { CardmillError } from '../../core/errors.ts';

export type Log = Logger;

/** JSON lines on standard error. Requests are not logged, and no line is given an address, a cookie or a key. */
export function createLog(level: string): Log {
  // A full disk or a closed pipe under the log must not stop the game.
  process.stderr.on('error', () => {});
  const formatters = { level: (name: string) => ({ level: name }) };
  return pino(
    { level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime, formatters },
    process.stderr,
  );
}

/** Only these fields: a driver's error also carries the statement's values and the connection's details. */
export function errorDetails(error: unknown): { code: string; message: string; stack?: string } {
  const { code, name, message, stack } = (
    error instanceof Error ? error : new Error(String(error))
  ) as NodeJS.ErrnoException;
  return { code: code || name, message, ...(stack && { stack }) };
}

const QUIET_MS = 1000;
const lastLogged = new Map<string, number>();

/** Logs an error unless it is the client's own. One that keeps coming, as in an outage, gets a line a second. */
export function logFault(log: Log, error: unknown, during: string): void {
  if (error instanceof CardmillError) return;
  const details = errorDetails(error);
  if (Date.now() - (lastLogged.get(details.code) ?? 0) < QUIET_MS) return;
  lastLogged.set(details.code, Date.now());
  log.error({ during, error: details }, 'fault');
}
