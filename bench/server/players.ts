/** A player for each kind of server, all on the same bare socket, so that no client library is measured. */
import { once } from 'node:events';
import WebSocket from 'ws';
import { SetupParts } from '../../src/protocol/setup-parts.ts';
import type { Answer, CommandType, Fields } from '../../src/protocol/socket.ts';
import type { Battle } from '../../src/protocol/state.ts';

export interface Player {
  /** Sends one action and waits for its answer. */
  act(): Promise<void>;
  close(): void;
}

/** `ask` resolves to the next message that `accepts` takes. */
async function connect(url: string, headers = {}, accepts = (_text: string, _socket: WebSocket) => true) {
  const socket = new WebSocket(url.replace('http', 'ws'), { headers });
  let waiting: { resolve(text: string): void; reject(error: Error): void } | undefined;
  socket.on('message', (data) => {
    const text = String(data);
    if (accepts(text, socket)) waiting?.resolve(text);
  });
  socket.on('close', () => waiting?.reject(new Error('The server closed a socket.')));
  await once(socket, 'open');
  return {
    ask: (text: string) =>
      new Promise<string>((resolve, reject) => {
        waiting = { resolve, reject };
        socket.send(text);
      }),
    close: () => socket.terminate(),
  };
}

/** Starts the first stage, takes the first legal action until it ends, opens the pack if it wins, and so on. */
export async function cardmillPlayer(
  url: string,
  prepare?: (account: string) => Promise<unknown>,
): Promise<Player> {
  const response = await fetch(`${url}/api/session`, { method: 'POST' });
  const { account } = await response.json();
  await prepare?.(account.id);
  const socket = await connect(`${url}/ws`, { cookie: response.headers.get('set-cookie')!.split(';')[0] });
  let id = 0;
  async function send<Type extends CommandType>(type: Type, fields: Fields<Type>) {
    const answer: Answer<Type> = JSON.parse(await socket.ask(JSON.stringify({ id: ++id, type, ...fields })));
    if (!answer.ok) throw new Error(answer.error.message);
    return answer;
  }

  const { stages, decks } = (await send('sync', {})).state;
  const fight = { stage: stages[0]!.id, deck: decks[0]!.id };
  const parts = new SetupParts();
  let battle: Battle | undefined;
  async function act() {
    if (battle?.status === 'active') {
      ({ battle } = await send('battle.act', {
        battle: battle.id,
        step: battle.step,
        action: battle.legal[0]!,
      }));
    } else if (battle?.reward) {
      await send('pack.open', { pack: battle.reward.pack.id });
      battle = undefined;
    } else {
      // As the browser does. The first release ignores `have`, and sends the whole setup.
      battle = parts.complete((await send('battle.start', { ...fight, have: parts.hashes() })).battle);
    }
  }
  return { act, close: socket.close };
}

export async function floorPlayer(url: string): Promise<Player> {
  const socket = await connect(url);
  let step = 0;
  async function act() {
    const command = { id: step, type: 'battle.act', step, action: { type: 'play', card: '00001' } };
    ({ step } = JSON.parse(await socket.ask(JSON.stringify(command))));
  }
  return { act, close: socket.close };
}

/** Socket.IO's frames: 40 joins a namespace, 42 is an event, and the ping 2 wants a 3. */
export async function boardgamePlayer(url: string): Promise<Player> {
  const socket = await connect(`${url}/socket.io/?EIO=4&transport=websocket`, {}, (text, socket) => {
    if (text === '2') socket.send('3');
    return /^40|^42\/count,\["(?:sync|update)"/.test(text);
  });
  const emit = async (...event: unknown[]) =>
    JSON.parse((await socket.ask(`42/count,${JSON.stringify(event)}`)).slice('42/count,'.length));
  const match = crypto.randomUUID();
  await socket.ask('40/count,');
  let step = (await emit('sync', match, '0', null, 1))[2].state._stateID;
  async function act() {
    const move = { type: 'MAKE_MOVE', payload: { type: 'add', args: [], playerID: '0' } };
    step = (await emit('update', move, step, match, '0'))[2]._stateID;
  }
  return { act, close: socket.close };
}
