// One ill-mannered client of the proof's own server, in a process of its own so that it doesn't slow the bots'
// clocks. It comes back whenever it is thrown out, until it is killed or its parent goes.
import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { connect } from 'node:net';
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const { url, headers, kind } = JSON.parse(process.argv[2]);
const command = (type, fields) => JSON.stringify({ id: 1, type, ...fields });
const nested = command('ping', { junk: 0 }).replace('0', '['.repeat(120_000) + ']'.repeat(120_000));

const wide = command('ping', { junk: { ...Array(20_000).fill([]) } });

const SENDS = {
  'quick commands': (socket) => socket.send(command('ping')),
  'long answers': (socket) => socket.send(command('sync')),
  'costly commands': (socket) => socket.send(command('deck.suggest')),
  'nested messages': (socket) => socket.send(nested),
  'huge messages': (socket) => socket.send(wide),
  pings: (socket) => socket.ping(),
  'endless messages': (socket) => socket.send('', { fin: false }),
};

async function open() {
  for (;;) {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, { headers }).on('error', () => {});
    try {
      await once(socket, 'open');
      return socket;
    } catch {
      // Refused, so straight back.
    }
  }
}

async function flood() {
  const socket = await open();
  while (socket.readyState === WebSocket.OPEN) {
    for (let sent = 0; sent < 100 && socket.bufferedAmount < 2 ** 20; sent++) SENDS[kind](socket);
    await (socket.bufferedAmount < 2 ** 20 ? breathe() : sleep(1));
  }
}

async function neverRead() {
  const socket = await open();
  socket.pause();
  while (socket.readyState === WebSocket.OPEN) {
    socket.send(command('sync'));
    await sleep(20);
  }
}

const agent = new Agent({ keepAlive: true });
const PATHS = ['/api/account/export', '/api/collection/cards', '/api/cards?from=1&to=500', '/healthz'];
async function request() {
  for (const path of PATHS) {
    const [response] = await once(get(url + path, { headers, agent }), 'response');
    await once(response.resume(), 'end');
  }
}

/** Asks for long answers, many at once, on each of a bounded number of connections, and reads none. */
let hoards = 0;
async function hoard() {
  await sleep(500);
  if (++hoards > 40) return;
  const { host, hostname, port } = new URL(url);
  const lines = Object.entries({ host, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  const [path, count] = hoards % 2 ? ['/api/cards?from=1&to=500', 100] : ['/api/collection/cards', 3];
  const text = `GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`;
  connect(port, hostname)
    .on('error', () => {})
    .pause()
    .write(text.repeat(count));
}

async function repeat(misbehave) {
  for (;;) await misbehave();
}

process.on('disconnect', () => process.exit());
const misbehave = { 'never reading': neverRead, 'unread requests': hoard, requests: request }[kind] ?? flood;
for (let connection = 0; connection < 4; connection++) void repeat(misbehave);
process.send('begun');
