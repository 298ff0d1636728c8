/** What a host can watch: the JSON log, and the metrics for Prometheus. */

import { type Logger, pino } from 'pino';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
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

export type Metrics = ReturnType<typeof createMetrics>;

export function createMetrics(openSockets: () => number) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  new Gauge({
    name: 'cardmill_sockets',
    help: 'Open sockets.',
    registers,
    collect() {
      this.set(openSockets());
    },
  });
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]) =>
    new Counter({ name: `cardmill_${name}_total`, help, labelNames, registers });
  return {
    registry,
    commandSeconds: new Histogram({
      name: 'cardmill_command_seconds',
      help: 'From taking up a command to answering it, the commit included.',
      labelNames: ['type'],
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
      registers,
    }),
    failures: counter('command_failures', 'Commands answered with an error.', 'code'),
    requests: counter('http_requests', 'HTTP requests answered.', 'route', 'status'),
    signIns: counter('sign_ins', 'Sessions begun.', 'via'),
    battles: counter('battles', 'Battles ended.', 'result'),
    packs: counter('packs_opened', 'Packs opened by players.'),
    incidents: counter('incidents', 'Failed openings.'),
    limited: counter('rate_limited', 'Requests and commands refused by a rate limit.', 'limit'),
    dropped: counter('sockets_dropped', 'Sockets closed for passing a limit.', 'reason'),
  };
}
