import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Random } from '../../../src/core/random.ts';
import type { World } from '../../../src/protocol/world.ts';
import type { RetryingClient } from './client.ts';
import { applyFact, type ExpectedAccount, type Fact, type Holdings, initialHoldings } from './expected.ts';

function insist(what: string, got: unknown, wanted: unknown): void {
  if (isDeepStrictEqual(got, wanted)) return;
  throw new Error(`${what}: earlier answers make it ${JSON.stringify(wanted)}, not ${JSON.stringify(got)}`);
}

/** Fights, opens packs, buys, salvages and is given gifts. It throws at an answer that belies an earlier one. */
export class Bot {
  expected: ExpectedAccount;
  readonly client: RetryingClient;
  private readonly random: Random;
  private readonly shop: World['shop'];
  /** The chance, at each command, of moving to another process, and of sending it twice. */
  private readonly hangUpChance: number;
  private readonly sealed: string[] = [];
  private held: Holdings;
  private fight: { stage: string; deck: string };
  private battle;
  private run;
  /** The share of its commands that go to a run. */
  runShare = 0;
  /** The share that goes to the shop and to its decks. */
  errandShare = 0.1;

  constructor(client: RetryingClient, random: Random, shop: World['shop'], hangUpChance: number) {
    this.client = client;
    this.random = random;
    this.shop = shop;
    this.hangUpChance = hangUpChance;
  }

  /** Takes up an account that has never played. */
  async join(): Promise<void> {
    const session = await this.client.signIn();
    insist('signing in', session.error, undefined);
    const { collection, decks, stages } = (await this.must('sync', {})).state;
    const starter = { collection, deckNames: decks.map(({ name }) => name) };
    this.expected = { account: session.account.id, starter, facts: [] };
    this.held = initialHoldings(starter);
    this.fight = { stage: stages[0].id, deck: decks[0].id };
  }

  /** One durable command. */
  async act(): Promise<void> {
    if (this.random.chance(this.hangUpChance)) this.client.hangUp();
    const fact = await this.choose();
    this.expected.facts.push(fact);
    applyFact(this.held, fact);
  }

  private choose(): Promise<Fact> {
    if (this.sealed.length > 0) return this.open(this.sealed.pop());
    if (this.random.chance(this.errandShare))
      return this.random.pick([this.buy, this.salvage, this.rename]).call(this);
    if (this.runShare > 0 && this.random.chance(this.runShare))
      return this.run?.status === 'active' ? this.moveInRun() : this.startRun();
    return this.battle?.status === 'active' ? this.move() : this.start();
  }

  private twice(): boolean {
    return this.random.chance(this.hangUpChance);
  }

  private async must(type: string, fields: object, twice = false) {
    const answer = await this.client.send(type, fields, twice);
    insist(`the error of ${type}`, answer.error, undefined);
    return answer;
  }

  private async start(): Promise<Fact> {
    const { battle } = await this.must('battle.start', this.fight);
    insist('the step of a new battle', battle.step, 0);
    this.battle = battle;
    return { kind: 'start', battle: battle.id };
  }

  private async move(): Promise<Fact> {
    const { id, step, legal } = this.battle;
    const answer = await this.client.send('battle.act', { battle: id, step, action: legal[0] }, this.twice());
    const madeAlready = !this.client.firstTry && ['stale-step', 'battle-over'].includes(answer.error?.code);
    insist(`the step of battle ${id}`, answer.battle?.step ?? answer.error, step + 1);
    if (!madeAlready) insist('the error of battle.act', answer.error, undefined);
    this.battle = answer.battle;
    const prize = this.battle.reward?.pack.id;
    if (prize) this.sealed.push(prize);
    return { kind: 'move', battle: id, action: legal[0], status: this.battle.status, prize };
  }

  private async startRun(): Promise<Fact> {
    const { run } = await this.must('run.start', { stake: 0 }, this.twice());
    insist('the step of a new run', run.step, 0);
    this.run = run;
    return { kind: 'run-start', run: run.id };
  }

  /** Some runs are given up, so that endings come often enough to be hit by a fault. */
  private async moveInRun(): Promise<Fact> {
    const { id, step, legal } = this.run;
    const action = this.random.chance(0.01) ? { type: 'abandon' } : legal[0];
    const answer =
      action.type === 'abandon'
        ? await this.client.send('run.abandon', { run: id }, this.twice())
        : await this.client.send('run.act', { run: id, step, action }, this.twice());
    const madeAlready = !this.client.firstTry && answer.error?.code === 'stale-step';
    insist(`the step of run ${id}`, answer.run?.step ?? answer.error, step + 1);
    if (!madeAlready) insist('the error of a run’s move', answer.error, undefined);
    this.run = answer.run;
    const packs = this.run.reward?.map((pack) => pack.id) ?? [];
    this.sealed.push(...packs);
    return { kind: 'run-move', run: id, action, status: this.run.status, packs };
  }

  private async open(pack: string): Promise<Fact> {
    const { cards, owned } = await this.must('pack.open', { pack }, this.twice());
    for (const card of cards) {
      const copies = (this.held.collection[card] ?? 0) + cards.filter((other) => other === card).length;
      insist(`the copies of ${card}`, owned[card], copies);
    }
    return { kind: 'opening', pack, cards };
  }

  private async buy(): Promise<Fact> {
    const [{ pack: terms, price }] = this.shop.offers;
    if (this.held.currency < price) return this.beGiven(terms.type, 2 * price);
    const request = randomUUID();
    const { pack, currency } = await this.must('shop.buy', { request, pack: terms.type }, this.twice());
    insist('the balance after a purchase', currency, this.held.currency - price);
    this.sealed.push(pack.id);
    return { kind: 'purchase', request, pack: pack.id, price };
  }

  private async beGiven(type: string, currency: number): Promise<Fact> {
    const request = randomUUID();
    const gift = { account: this.expected.account, request, pack: type, currency };
    const { packs, error } = await this.client.grant(gift);
    insist('the packs of a grant', packs?.length ?? error, 1);
    this.sealed.push(packs[0].id);
    return { kind: 'grant', request, pack: packs[0].id, currency };
  }

  private async salvage(): Promise<Fact> {
    const { collection } = this.held;
    const needed = this.expected.starter.collection;
    const spare = Object.keys(collection).filter((card) => collection[card] > (needed[card] ?? 0));
    if (spare.length === 0) return this.buy();
    const fields = { request: randomUUID(), cards: { [this.random.pick(spare)]: 1 } };
    const { currency } = await this.must('cards.salvage', fields, this.twice());
    insist('the balance after a salvage', currency, this.held.currency + this.shop.salvage);
    return { kind: 'salvage', ...fields, gained: this.shop.salvage };
  }

  private async rename(): Promise<Fact> {
    const name = `Deck ${this.expected.facts.length}`;
    await this.must('deck.rename', { deck: this.fight.deck, name });
    return { kind: 'rename', name };
  }
}
