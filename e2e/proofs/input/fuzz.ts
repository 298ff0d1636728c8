import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { batter } from '../../../src/render/testing/cards.ts';
import { atTable, cubeText, finish } from '../../draft/support.ts';
import { newPlayer, startFirstBattle } from '../../support/player.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { Fuzzer } from './fuzzer.ts';
import { validRequests } from './messages.ts';
import { NAMES } from './mutate.ts';

const SECRET_NAME = 'Known to its owner alone';
const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=256' };

async function playerWithThings(server, pack: string) {
  const player = await newPlayer(server.url);
  const gift = { account: player.id, pack, count: 50, currency: 5000, cards: 'all' };
  await server.operator('POST', '/api/operator/grants', gift);
  await startFirstBattle(player.tab);
  await player.tab.must('run.start', { stake: 0 });
  return { ...player, state: await player.tab.state() };
}

/** Drafts of the player's and a guest's: one in its lobby, one being picked, and one whose picking is over. */
async function hostDrafts(server, player) {
  const people = [player, await newPlayer(server.url)];
  const drafts = [];
  for (const stage of ['lobby', 'picking', 'building']) {
    const settings = { list: cubeText(60), fileName: 'cube.txt', seats: 2, packs: 1 };
    const { draft } = (await player.browser.request('POST', '/api/drafts', settings)).body;
    for (const [at, person] of people.entries())
      await atTable(person, draft.id).must('join', { name: `Seat ${at}` });
    if (stage !== 'lobby') await player.must('start');
    if (stage === 'building') await finish(people);
    drafts.push(draft);
  }
  return drafts;
}

async function causeIncident(server, { tab, state }): Promise<string> {
  const changes = [{ from: 1, to: 99_999, available: false }];
  await server.operator('POST', '/api/operator/availability', { changes });
  const { error } = await tab.send('pack.open', { pack: state.packs[0].id });
  await server.operator('DELETE', '/api/operator/availability');
  return error.reference;
}

/** Each name goes into every table that keeps people's text, and must come out the same. */
async function namesThatChange(site: Site, { tab, state }): Promise<string[]> {
  const [{ operator }] = site.servers;
  const failures = [];
  for (const name of NAMES) {
    const [deck, set] = [randomUUID(), `/api/dice/cardsets/${encodeURIComponent(name)}/cards`];
    await tab.must('deck.copy', { deck: state.decks[0].id, to: deck, name });
    await operator('PUT', '/api/operator/packs/named', { name, near: 1 });
    await operator('POST', set, batter({ name }));
    const [{ packs }, { cards }, { cardsets }] = await Promise.all(
      ['/api/operator/packs', set, '/api/dice/cardsets'].map(
        async (path) => (await operator('GET', path)).body,
      ),
    );
    const found = {
      deck: (await tab.state()).decks.find(({ id }) => id === deck)?.name,
      'pack type': packs.find(({ type }) => type === 'named')?.name,
      'dice card': cards?.map((card) => card.name).join('|'),
      'card set': cardsets.find((each) => each.name === name)?.name,
    };
    for (const [where, stored] of Object.entries(found)) {
      if (stored !== name) failures.push(`The ${where} ${name} came back as ${stored}.`);
    }
  }
  return failures;
}

/** One account sends spoilt commands and requests, some with another's ids, to a server under a memory cap. */
export function proveFuzz(setting: Setting, { commands, requests }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const server = await site.serve({ env: MEMORY_CAP });
    const pack = site.shop.offers[0].pack.type;
    const [player, other] = [await playerWithThings(server, pack), await playerWithThings(server, pack)];
    const { decks, packs, battle, run } = other.state;
    await other.tab.must('deck.rename', { deck: decks[0].id, name: SECRET_NAME });
    const everythingOfOther = async () => ({
      ...(await other.browser.request('GET', '/api/account/export')).body,
      exportedAt: 0,
    });
    const before = await everythingOfOther();

    const failures = await namesThatChange(site, player);
    const incident = await causeIncident(server, player);
    const card = (await server.operator('POST', '/api/dice/cardsets/fuzzed/cards', batter())).body.id;
    const drafts = await hostDrafts(server, player);
    const fuzzer = new Fuzzer(
      site,
      player,
      [other.id, decks[0].id, packs[0].id, battle.id, run.id],
      SECRET_NAME,
    );
    // A tab of its own, where no push from the steps above can be taken for an answer.
    player.tab.close();
    player.tab = await player.browser.connect();
    await fuzzer.commands(commands, drafts);
    const ids = {
      account: player.id,
      stage: battle.stage,
      pack,
      incident,
      card,
      draft: drafts.at(-1).id,
      runSet: run.set,
    };
    await fuzzer.requests(validRequests(ids), requests);

    if (!isDeepStrictEqual(await everythingOfOther(), before)) failures.push('Another account was changed.');
    const logged = server.log.split('\n').filter((line) => line.includes('"msg":"fault"'));
    return {
      figures: { commands, requests, outcomes: fuzzer.outcomes },
      failures: [...failures, ...fuzzer.failures, ...logged.map((line) => line.slice(0, 600))],
    };
  });
}
