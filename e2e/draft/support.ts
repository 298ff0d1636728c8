/** Drafts over the real protocol, with a made-up cube whose card names are easy to find in any frame. */
import { SMALL_GAME } from '../server/support.ts';
import { newPlayer } from '../support/player.ts';

/** Drafts don't use the game, and a server starts sooner with the small one. */
export const QUICK_START = ['--game', SMALL_GAME];

export const cubeText = (size) =>
  Array.from({ length: size }, (_, at) => `Newt ${String(at).padStart(4, '0')}`).join('\n');

export const keysOf = (cards) => cards.map(({ key }) => key);

/** Adds `ask` and `must`, which send a command about one draft. */
export function atTable(player, draft) {
  return Object.assign(player, {
    ask: (type, fields = {}) => player.tab.send(`draft.${type}`, { draft, ...fields }),
    must: async (type, fields = {}) => (await player.tab.must(`draft.${type}`, { draft, ...fields })).draft,
  });
}

/** A lobby with these people seated, the host first. Each joins through the next of `urls`. */
export async function openTable(urls, people, settings = {}) {
  const players = [];
  for (let at = 0; at < people; at++)
    players.push(await newPlayer([urls].flat().at(at % [urls].flat().length)));
  const body = { list: cubeText(400), fileName: 'newts.txt', seats: people, packs: 1, ...settings };
  const made = await players[0].browser.request('POST', '/api/drafts', body);
  if (made.status !== 201) throw new Error(JSON.stringify(made.body));
  const { id } = made.body.draft;
  for (const [at, player] of players.entries()) {
    await atTable(player, id).must('join', { name: `Player ${at + 1}`, entropy: `dice ${at + 1}` });
  }
  return { id, players, host: players[0], lobby: made.body.draft };
}

export function firstPick({ step, pack, take, burn, choices }) {
  const keys = keysOf(pack);
  return { step, cards: choices?.[0] ?? keys.slice(0, take), burn: keys.slice(take, take + burn) };
}

export const pickFirst = async (player) => player.must('pick', firstPick(await player.must('sync')));

/** Everyone picks at once until the picking is over. It gives their last views. */
export async function finish(players) {
  for (;;) {
    const views = await Promise.all(players.map((player) => player.must('sync')));
    if (views.every(({ status }) => status === 'building')) return views;
    await Promise.all(views.map((view, at) => view.pack && players[at].must('pick', firstPick(view))));
  }
}

/** What a client knows that only ever listens: its last answer, with each push since laid over it. */
export function heardBy({ tab }, view) {
  let known = view;
  for (const push of tab.pushes) {
    const next = push.type === 'draft' ? push.draft : { ...known, ...push.changes };
    if (next.version > known.version) known = next;
  }
  return known;
}
