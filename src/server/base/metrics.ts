import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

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
