// The floor: the least that a durable action can cost. A socket, one row, and a group commit; no rules or checks.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { WebSocketServer } from 'ws';

const db = new Database(join(process.argv[2], 'floor.sqlite'));
db.pragma('journal_mode = wal');
db.pragma('synchronous = full');
db.pragma('fullfsync = on');
db.exec('create table players (id integer primary key, step integer, action text)');
const save = db.prepare('update players set step = ?, action = ? where id = ?');
const saveAll = db.transaction((group) => {
  for (const { player, message } of group) save.run(message.step + 1, JSON.stringify(message.action), player);
});

let waiting = [];
function commit() {
  const group = waiting;
  waiting = [];
  saveAll(group);
  for (const { socket, message } of group)
    socket.send(JSON.stringify({ id: message.id, ok: true, step: message.step + 1 }));
}

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
server.on('connection', (socket) => {
  const player = db.prepare('insert into players (step) values (0)').run().lastInsertRowid;
  socket.on('error', () => {});
  socket.on('message', (data) => {
    if (waiting.push({ socket, player, message: JSON.parse(data) }) === 1) setImmediate(commit);
  });
});
