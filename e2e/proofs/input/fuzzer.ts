import { on } from 'node:events';
import { Random } from '../../../src/core/random.ts';
import { OPERATOR_TOKEN } from '../../support/server.ts';
import type { Site } from '../support/site.ts';
import { type Request, validCommands } from './messages.ts';
import { asText, garble, mutate } from './mutate.ts';

const SERVERS_OWN_FAULTS = ['internal', 'unavailable', 'pack-failed'];

const inUrl = (value: unknown) =>
  encodeURIComponent((typeof value === 'string' ? value : asText(value).slice(0, 300)).toWellFormed());

/** Pushes are passed over. */
async function nextAnswer(socket): Promise<string> {
  for await (const [data] of on(socket, 'message')) if ('id' in JSON.parse(data)) return String(data);
}

/** Sends spoilt messages as one player, and judges each answer. */
export class Fuzzer {
  readonly failures: string[] = [];
  /** How often each code was answered, `ok` among them. */
  readonly outcomes: Record<string, number> = {};
  private readonly site: Site;
  private readonly random: Random;
  private readonly player;
  private readonly known: string[];
  /** Text of another account's, which no answer may hold. */
  private readonly secret: string;

  constructor(site: Site, player, known: string[], secret: string) {
    this.site = site;
    this.random = Random.fromSeed(site.seed, 'fuzz');
    this.player = player;
    this.known = known;
    this.secret = secret;
  }

  /** `drafts` are views of drafts that the player hosts. */
  async commands(count: number, drafts: { id: string }[]): Promise<void> {
    const { random, player } = this;
    const { socket } = player.tab;
    const closed = player.tab.closed.then((code) => new Error(`The socket was closed with ${code}.`));
    let commands: [string, object][];
    for (let sent = 0; sent < count; sent++) {
      if (sent % 10 === 0) {
        const state = await player.tab.state();
        const table = random.pick(drafts);
        const { draft = table } = await player.tab.send('draft.sync', { draft: table.id });
        commands = Object.entries(validCommands(state, this.site.shop.offers[0].pack.type, draft));
      }
      const [type, fields] = random.pick(commands);
      const message = random.chance(0.2)
        ? this.spoil({ id: 'x', type, ...fields }, 0.5)
        : { id: 'x', type, ...(this.spoil(fields, 0.9) as object) };
      const text = this.write(message);
      socket.send(text);
      const answer = await Promise.race([nextAnswer(socket), closed]);
      if (answer instanceof Error) throw new Error(`${answer.message} ${text.slice(0, 300)}`);
      this.judge(text, answer, JSON.parse(answer).ok);
      player.tab.pushes.length = 0;
    }
  }

  /** Only the operator's and the card store's routes are given the token. */
  async requests(valid: Request[], count: number): Promise<void> {
    const { random, player } = this;
    for (let sent = 0; sent < count; sent++) {
      const request = { ...valid[sent % valid.length] };
      const parts = (['path', 'query', 'body'] as const).filter((part) => request[part]);
      const part = random.pick(parts.length > 0 ? parts : (['query'] as const));
      const isOperators = /operator|dice/.test(request.route);
      // The operator may change any account, so is not told of the other one.
      request[part] = this.spoil(request[part], 0.9, isOperators ? [player.id] : this.known) as object;

      const [method, route] = request.route.split(' ');
      const path = route.replace(/:(\w+)/g, (_, name) => inUrl(request.path?.[name]));
      const query = Object.entries(Object(request.query ?? {})).slice(0, 10);
      const spelt = random.chance(0.03)
        ? path + random.pick(['%', '%E0%A4', '%00', '/', '.'.repeat(2000)])
        : path;
      const url = `${spelt}?${query.map(([key, value]) => `${inUrl(key)}=${inUrl(value)}`).join('&')}`;
      const body = request.body === undefined ? undefined : this.write(request.body);
      const headers = {
        cookie: player.browser.cookie,
        'content-type': 'application/json',
        ...(isOperators && { authorization: `Bearer ${OPERATOR_TOKEN}` }),
      };
      if (random.chance(0.1)) {
        const header = random.pick([
          ...Object.keys(headers),
          'x-forwarded-for',
          'x-forwarded-host',
          'origin',
        ]);
        headers[header] = inUrl(this.spoil('', 1));
      }
      const response = await fetch(this.site.servers[0].url + url, { method, headers, body });
      this.judge(`${method} ${url.slice(0, 150)} ${body ?? ''}`, await response.text(), response.ok);
    }
  }

  private spoil(value: unknown, chance: number, known = this.known): unknown {
    return this.random.chance(chance) ? mutate(this.random, value, known) : value;
  }

  private write(value: unknown): string {
    return this.random.chance(0.05) ? garble(this.random, asText(value)) : asText(value);
  }

  private judge(sent: string, reply: string, ok: boolean): void {
    const error = ok ? undefined : reply.startsWith('{') && JSON.parse(reply).error;
    const code = ok ? 'ok' : error?.code;
    this.outcomes[code] = (this.outcomes[code] ?? 0) + 1;
    const fault =
      (reply.includes(this.secret) && "another account's text") ||
      (!ok && !(error?.code && error.message) && 'no code and message') ||
      (SERVERS_OWN_FAULTS.includes(code) && "a fault of the server's own");
    if (fault) this.failures.push(`${fault}: ${sent.slice(0, 300)} got ${reply.slice(0, 200)}`);
  }
}
