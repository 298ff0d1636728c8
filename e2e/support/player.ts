/** A program that plays over the real protocol. */
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import WebSocket from 'ws';

/** A cookie jar, with headers that go on every request. Unlike `fetch`, it may set Host and Origin. */
export function visitor(url, headers = {}, tls = {}) {
  const self = {
    url,
    headers,
    cookie: '',
    /** `{ status, headers, body }`. */
    async request(method, path, body = undefined) {
      const send = self.url.startsWith('https') ? httpsRequest : httpRequest;
      const json = body !== undefined && { 'content-type': 'application/json' };
      const payload = body === undefined ? '' : JSON.stringify(body);
      const all = { ...allHeaders(), ...json, 'content-length': Buffer.byteLength(payload) };
      const [response] = await once(
        send(self.url + path, { method, headers: all, agent: false, ...tls }).end(payload),
        'response',
      );
      self.cookie = response.headers['set-cookie']?.[0].split(';')[0] ?? self.cookie;
      const content = await text(response);
      const isJson = response.headers['content-type']?.includes('json');
      return {
        status: response.statusCode,
        headers: response.headers,
        body: isJson ? JSON.parse(content) : content,
      };
    },
    signIn: async (body = {}) => (await self.request('POST', '/api/session', body)).body,
    /** Opens a socket, to this server or to another process of it. */
    connect: (to = self.url) => openTab(to, { headers: allHeaders(), ...tls }),
  };
  const allHeaders = () => ({ ...self.headers, ...(self.cookie && { cookie: self.cookie }) });
  return self;
}

async function openTab(url, options) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, options);
  const waiting = new Map();
  let lastId = 0;
  const tab = {
    socket,
    pushes: [],
    /** Resolves to the close code. */
    closed: new Promise((resolve) => socket.once('close', resolve)),
    /** The answer, whether or not it is `ok`. Rejects if the socket closes first. */
    send(type, fields = {}) {
      const id = ++lastId;
      return new Promise<Record<string, never>>((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        socket.send(JSON.stringify({ id, type, ...fields }), (error) => error && reject(error));
      });
    },
    /** The answer, which must be `ok`. */
    async must(type, fields = {}) {
      const answer = await tab.send(type, fields);
      if (!answer.ok) throw new Error(`${type} failed: ${JSON.stringify(answer.error)}`);
      return answer;
    },
    state: async () => (await tab.must('sync')).state,
    close: () => socket.terminate(),
  };
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (!waiting.has(message.id)) return tab.pushes.push(message);
    waiting.get(message.id).resolve(message);
    waiting.delete(message.id);
  });
  socket.on('close', () => {
    for (const { reject } of waiting.values()) reject(new Error('The socket closed.'));
  });
  await once(socket, 'open');
  socket.on('error', () => {});
  return tab;
}

/** A new account with one tab open. */
export async function newPlayer(url, headers = {}) {
  const browser = visitor(url, headers);
  const { account, privkey } = await browser.signIn({ fresh: true });
  return { browser, id: account.id, privkey, tab: await browser.connect() };
}

/** The fields of `battle.act` for the first legal action, which nearly always wins the first stage. */
export const firstMove = ({ id, step, legal }) => ({ battle: id, step, action: legal[0] });

export async function startFirstBattle(tab) {
  const { stages, decks } = await tab.state();
  return (await tab.must('battle.start', { stage: stages[0].id, deck: decks[0].id })).battle;
}

/** Fights the first stage until it is won. `act` sends one move and gives the battle after it. */
export async function winBattle(tab, act = async (move) => (await tab.must('battle.act', move)).battle) {
  for (;;) {
    let battle = await startFirstBattle(tab);
    while (battle.status === 'active') battle = await act(firstMove(battle));
    if (battle.status === 'won') return battle;
  }
}
