/**
 * The table of statuses, and the changes to a fighter's HP, Block and stacks that they hook into. A new status
 * is one entry in `STATUSES`: the script reader, the rules text, the prices, the glossary and the bots all
 * read it from there. Nothing here sets off a trigger.
 */
import { type Battle, fighterOf, finish, foeOf } from './battle/state.ts';
import type { Fighter, Harm, Side } from './view.ts';

/** What a bot expects of the rest of a battle, as it weighs one fighter's statuses. */
export interface Outlook {
  /** The rounds still to come. */
  rounds: number;
  /** The hits and the damage of a usual turn: the fighter's own, and its foe's. */
  own: { hits: number; damage: number };
  foe: { hits: number; damage: number };
}

type Hook = (battle: Battle, owner: Side, stacks: number) => void;

interface StatusRule {
  icon: string;
  /** For the glossary. */
  text: string;
  /** It lands on the foe unless an effect says otherwise; Ward stops it and a cleanse removes it. */
  harmful?: true;
  /** It would do nothing to a monster. */
  playerOnly?: true;
  /** How a battle that it ends is told, when won and when lost. `{name}` is the monster. */
  endings?: [won: string, lost: string];

  /** These four are as in the table of effects. */
  price: number;
  role: 'offence' | 'defence' | 'support';
  max?: number;
  scaling?: number;
  /** The stacks that a deck built for it reaches, which prices "per" this status. */
  typical?: number;
  /** To a bot, the HP that the stacks will add to their owner's, the damage that they will add, and other points. */
  health?: (stacks: number, outlook: Outlook) => number;
  offence?: (stacks: number, outlook: Outlook) => number;
  points?: number;
  /** For each stack, the HP that its owner needs in order to live through the start of the next round. */
  pending?: number;

  /** As a round starts. */
  upkeep?: Hook;
  /** After upkeep, its owner loses HP equal to the stacks, and then this many stacks. */
  damageOverTime?: (stacks: number) => number;
  afterDamageOverTime?: Hook;
  afterHeal?: Hook;
  afterHitTaken?: Hook;
  afterEtching?: Hook;
  /** It loses a stack after each of its owner's turns, or of its foe's. */
  fadesAfter?: 'own-turn' | 'foe-turn';
  /** A hit has the attacker's bonus added, is scaled by the attacker and by the target, and loses the target's armour. */
  hitBonus?: true;
  scalesHits?: (size: number) => number;
  scalesHitsTaken?: (size: number) => number;
  armour?: true;
  /** One stack is spent to do this. */
  spentTo?: 'stop-hit' | 'stop-status' | 'keep-block' | 'repeat-card';
  /** All its stacks are spent as the pools refill, and each takes one energy. */
  drainsEnergy?: true;
  stopsBends?: true;
}

const status = (rule: StatusRule): StatusRule => rule;

/** The total of stacks that drop by one a round. */
function fadingTotal(stacks: number, outlook: Outlook): number {
  const rounds = Math.min(stacks, outlook.rounds);
  return rounds * (stacks - (rounds - 1) / 2);
}

/** Statuses take effect in this order, so stored battles depend on it. */
export const STATUSES = {
  burn: status({
    icon: 'small-fire',
    text: 'Loses this much HP each round, past Block. Then the Burn halves.',
    harmful: true,
    endings: ['{name} fell to Burn.', 'Burn took your last HP.'],
    damageOverTime: (stacks) => Math.ceil(stacks / 2),
    price: 1.45,
    role: 'offence',
    scaling: 0.5,
    typical: 6.3,
    health: (stacks, { rounds }) => -stacks * Math.min(1.7, rounds),
    pending: 1,
  }),
  poison: status({
    icon: 'poison-bottle',
    text: 'Loses this much HP each round, past Block. Then the Poison drops by 1.',
    harmful: true,
    endings: ['{name} fell to Poison.', 'Poison took your last HP.'],
    damageOverTime: () => 1,
    price: 2.9,
    role: 'offence',
    scaling: 0.5,
    typical: 7.5,
    health: (stacks, outlook) => -fadingTotal(stacks, outlook),
    pending: 1,
  }),
  bleed: status({
    icon: 'bleeding-wound',
    text: 'Loses this much HP each round, past Block. It never fades, but each healing closes 1.',
    harmful: true,
    endings: ['{name} fell to Bleed.', 'Bleed took your last HP.'],
    damageOverTime: () => 0,
    afterHeal: (battle, owner) => changeStatus(battle, owner, 'bleed', -1),
    price: 3.5,
    role: 'offence',
    scaling: 0.5,
    typical: 3.8,
    health: (stacks, { rounds }) => -stacks * rounds,
    pending: 1,
  }),
  doom: status({
    icon: 'death-skull',
    text: 'Falls at the start of a round if its HP is no more than its Doom. Doom never fades.',
    harmful: true,
    endings: ['{name} met its Doom.', 'Your HP was no more than your Doom when the round began.'],
    afterDamageOverTime(battle, owner, stacks) {
      const { hp } = fighterOf(battle.state, owner);
      if (hp <= stacks) harm(battle, owner, hp, 'doom');
    },
    price: 0.8,
    role: 'offence',
    scaling: 0.5,
    typical: 26,
    health: (stacks) => -0.95 * stacks,
    pending: 1,
  }),
  chill: status({
    icon: 'snowflake-1',
    text: 'Its hits deal a third less, for this many of its turns.',
    harmful: true,
    scalesHits: (size) => Math.ceil((size * 2) / 3),
    fadesAfter: 'own-turn',
    price: 3.6,
    role: 'defence',
    max: 3,
    offence: (stacks, { rounds, own }) => -(own.damage / 3) * Math.min(stacks, rounds),
  }),
  exposed: status({
    icon: 'cracked-shield',
    text: 'Hits against it deal half as much again, for this many of its foe’s turns.',
    harmful: true,
    scalesHitsTaken: (size) => Math.floor((size * 3) / 2),
    fadesAfter: 'foe-turn',
    price: 4.8,
    role: 'offence',
    max: 2,
    health: (stacks, { rounds, foe }) => -0.45 * foe.damage * Math.min(stacks, rounds),
  }),
  sap: status({
    icon: 'battery-minus',
    text: 'You lose this much energy at the start of the next round.',
    harmful: true,
    playerOnly: true,
    drainsEnergy: true,
    price: 3.8,
    role: 'support',
    points: -2.5,
  }),
  jinx: status({
    icon: 'padlock',
    text: 'You can’t Bend the roll, for this many turns.',
    harmful: true,
    playerOnly: true,
    stopsBends: true,
    fadesAfter: 'own-turn',
    price: 2,
    role: 'support',
    points: -3,
  }),
  snare: status({
    icon: 'wolf-trap',
    text: 'The next Etching that plays costs you this much HP, past Block.',
    harmful: true,
    playerOnly: true,
    endings: ['', 'A Snare on your column took your last HP.'],
    afterEtching(battle, owner, stacks) {
      harm(battle, owner, stacks, 'snare');
      changeStatus(battle, owner, 'snare', -stacks);
    },
    price: 1,
    role: 'support',
    scaling: 1,
    health: (stacks, { rounds }) => -stacks * Math.min(0.7, 0.25 * rounds),
  }),
  might: status({
    icon: 'biceps',
    text: 'Each of its hits deals this much more. Damage from relics, rites and traits is not a hit.',
    hitBonus: true,
    price: 7,
    role: 'offence',
    scaling: 0.5,
    offence: (stacks, { rounds, own }) => rounds * stacks * own.hits,
  }),
  fury: status({
    icon: 'enrage',
    text: 'Gains this much Might each round.',
    upkeep: (battle, owner, stacks) => changeStatus(battle, owner, 'might', stacks),
    price: 16,
    role: 'offence',
    max: 1,
    offence: (stacks, { rounds, own }) => rounds * ((stacks * (rounds + 1)) / 2) * own.hits,
  }),
  thorns: status({
    icon: 'thorny-vine',
    text: 'Deals this much damage back for each hit against it, blocked or not.',
    endings: ['{name} fell on your Thorns.', 'You fell on the Thorns of {name}.'],
    afterHitTaken: (battle, owner, stacks) => void harm(battle, foeOf(owner), stacks, 'thorns', true),
    price: 2.9,
    role: 'defence',
    scaling: 0.5,
    typical: 4,
    offence: (stacks, { rounds, foe }) => rounds * stacks * foe.hits,
  }),
  plating: status({
    icon: 'metal-scales',
    text: 'Gains this much Block each round.',
    upkeep: (battle, owner, stacks) => changeBlock(battle, owner, stacks),
    price: 3.8,
    role: 'defence',
    scaling: 0.5,
    typical: 3,
    health: (stacks, { rounds }) => rounds * 0.7 * stacks,
  }),
  regrowth: status({
    icon: 'sprout',
    text: 'Heals this much each round. Then the Regrowth drops by 1.',
    upkeep(battle, owner, stacks) {
      heal(battle, owner, stacks);
      changeStatus(battle, owner, 'regrowth', -1);
    },
    price: 3.4,
    role: 'defence',
    scaling: 0.5,
    health: (stacks, outlook) => 0.8 * fadingTotal(stacks, outlook),
    pending: -1,
  }),
  hide: status({
    icon: 'animal-hide',
    text: 'Each hit against it deals this much less, but at least 1.',
    armour: true,
    price: 6.5,
    role: 'defence',
    max: 3,
    health: (stacks, { rounds, foe }) => rounds * stacks * foe.hits,
  }),
  veil: status({
    icon: 'cloak',
    text: 'The next hit against it misses, and uses up 1 Veil.',
    spentTo: 'stop-hit',
    price: 9,
    role: 'defence',
    max: 2,
    health: (stacks, { foe }) => (stacks * foe.damage) / Math.max(1, foe.hits),
  }),
  ward: status({
    icon: 'magic-shield',
    text: 'The next harmful status from its foe fails, and uses up 1 Ward.',
    spentTo: 'stop-status',
    price: 3,
    role: 'defence',
    max: 2,
    health: (stacks) => 2 * stacks,
  }),
  bastion: status({
    icon: 'stone-tower',
    text: 'When its Block would expire, it keeps the Block and uses up 1 Bastion.',
    spentTo: 'keep-block',
    price: 3,
    role: 'defence',
    max: 3,
    health: (stacks, { rounds }) => 2 * Math.min(stacks, rounds),
  }),
  echo: status({
    icon: 'echo-ripples',
    text: 'The next card that you play from your hand takes effect twice, and uses up 1 Echo.',
    playerOnly: true,
    spentTo: 'repeat-card',
    price: 12,
    role: 'support',
    max: 2,
    points: 10,
  }),
};

export type StatusId = keyof typeof STATUSES;
/** Stacks by status; absent and 0 mean the same. */
export type Statuses = Partial<Record<StatusId, number>>;

export const STATUS_IDS = Object.keys(STATUSES) as StatusId[];

export function isStatus(word: string): word is StatusId {
  return Object.hasOwn(STATUSES, word);
}

export function isHarmful(word: string): boolean {
  return isStatus(word) && STATUSES[word].harmful === true;
}

const where = (test: (rule: StatusRule) => unknown) => STATUS_IDS.filter((id) => test(STATUSES[id]));

/** The statuses that have each hook, so that a rule looks at no others. */
export const HAVING = {
  harmful: where((rule) => rule.harmful),
  pending: where((rule) => rule.pending),
  upkeep: where((rule) => rule.upkeep),
  damageOverTime: where((rule) => rule.damageOverTime),
  afterDamageOverTime: where((rule) => rule.afterDamageOverTime),
  afterHeal: where((rule) => rule.afterHeal),
  afterHitTaken: where((rule) => rule.afterHitTaken),
  afterEtching: where((rule) => rule.afterEtching),
  hitBonus: where((rule) => rule.hitBonus),
  scalesHits: where((rule) => rule.scalesHits),
  scalesHitsTaken: where((rule) => rule.scalesHitsTaken),
  armour: where((rule) => rule.armour),
  drainsEnergy: where((rule) => rule.drainsEnergy),
  stopsBends: where((rule) => rule.stopsBends),
  spentTo: where((rule) => rule.spentTo),
  ownTurnFade: where((rule) => rule.fadesAfter === 'own-turn'),
  foeTurnFade: where((rule) => rule.fadesAfter === 'foe-turn'),
};

/** No Block or status passes this, so a doubling combo stays within safe numbers. */
const MAX_STACKS = 999;

export function totalStacks({ statuses }: Fighter, ids: readonly StatusId[]): number {
  let total = 0;
  for (const id of ids) total += statuses[id] ?? 0;
  return total;
}

export function runHooks(
  battle: Battle,
  owner: Side,
  hook: 'upkeep' | 'afterDamageOverTime' | 'afterHeal' | 'afterHitTaken' | 'afterEtching',
): void {
  const { statuses } = fighterOf(battle.state, owner);
  for (const id of HAVING[hook]) {
    const stacks = statuses[id];
    if (stacks) STATUSES[id][hook]!(battle, owner, stacks);
  }
}

export function changeStatus({ state, events }: Battle, target: Side, status: StatusId, by: number): void {
  const { statuses } = fighterOf(state, target);
  const before = statuses[status] ?? 0;
  const total = Math.max(0, Math.min(MAX_STACKS, before + by));
  if (total === before) return;
  statuses[status] = total;
  events?.push({ type: 'status', target, status, amount: total - before, total });
}

/** Spends a stack of a status that serves this purpose, and says whether there was one. */
export function spendStack(battle: Battle, owner: Side, purpose: StatusRule['spentTo']): boolean {
  const { statuses } = fighterOf(battle.state, owner);
  for (const id of HAVING.spentTo) {
    if (!statuses[id] || STATUSES[id].spentTo !== purpose) continue;
    if (purpose === 'stop-hit' || purpose === 'stop-status')
      battle.events?.push({ type: 'negated', target: owner, by: id });
    changeStatus(battle, owner, id, -1);
    return true;
  }
  return false;
}

export function cleanse(battle: Battle, target: Side): void {
  for (const status of HAVING.harmful) changeStatus(battle, target, status, -MAX_STACKS);
}

export function changeBlock({ state, events }: Battle, target: Side, by: number): void {
  const fighter = fighterOf(state, target);
  const total = Math.min(MAX_STACKS, fighter.block + by);
  if (total === fighter.block) return;
  events?.push({ type: 'block', target, amount: total - fighter.block, total });
  fighter.block = total;
}

export function expireBlock(battle: Battle, owner: Side): void {
  const { block } = fighterOf(battle.state, owner);
  if (block > 0 && !spendStack(battle, owner, 'keep-block')) changeBlock(battle, owner, -block);
}

export function heal(battle: Battle, target: Side, amount: number): void {
  const fighter = fighterOf(battle.state, target);
  const gained = Math.min(amount, fighter.maxHp - fighter.hp);
  if (gained <= 0) return;
  fighter.hp += gained;
  battle.events?.push({ type: 'heal', target, amount: gained, hp: fighter.hp });
  runHooks(battle, target, 'afterHeal');
}

/** Takes HP, after Block where that counts, and ends the battle at 0. Returns the damage that got through. */
export function harm(battle: Battle, target: Side, amount: number, cause: Harm, blockable = false): number {
  if (battle.state.outcome) return 0;
  const fighter = fighterOf(battle.state, target);
  const blocked = blockable ? Math.min(fighter.block, amount) : 0;
  const through = amount - blocked;
  fighter.block -= blocked;
  fighter.hp = Math.max(0, fighter.hp - through);
  battle.events?.push({ type: 'damage', target, amount: through, blocked, hp: fighter.hp, cause });
  if (fighter.hp === 0) finish(battle, foeOf(target), cause);
  return through;
}

export function takeDamageOverTime(battle: Battle, owner: Side): void {
  const { statuses } = fighterOf(battle.state, owner);
  for (const id of HAVING.damageOverTime) if (statuses[id]) harm(battle, owner, statuses[id], id);
}

/** What one hit comes to before Block. */
export function hitSize({ state }: Battle, side: Side, base: number, pierces: boolean): number {
  const attacker = fighterOf(state, side);
  const target = fighterOf(state, foeOf(side));
  let size = base + totalStacks(attacker, HAVING.hitBonus);
  for (const id of HAVING.scalesHits) if (attacker.statuses[id]) size = STATUSES[id].scalesHits!(size);
  for (const id of HAVING.scalesHitsTaken)
    if (target.statuses[id]) size = STATUSES[id].scalesHitsTaken!(size);
  return pierces ? size : Math.max(1, size - totalStacks(target, HAVING.armour));
}
