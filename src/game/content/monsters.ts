import { sum } from '../../core/stats.ts';
import { CHANCES, chanceOf } from '../../dice/card.ts';
import { effectsText, triggerText } from '../card-text.ts';
import { type Effect, HARMFUL, isStatus, type Op, type Statuses } from '../effects.ts';
import { GLOSSARY } from '../glossary.ts';
import type { Monster, Move, MoveKind } from '../model.ts';
import { idFrom } from './id.ts';
import { type MonsterContract, monsterCard, readContracts } from './monster-card.ts';
import { once } from './once.ts';
import { type Reading, readScript } from './reading.ts';
import type { Written } from './schema.ts';
import { type Entry, part } from './sources.ts';

/** A monster's moves of one kind take these in turn. */
const KIND_ICONS: Record<MoveKind, string[]> = {
  heavy: ['spiky-explosion', 'hammer-drop'],
  attack: ['claw-slashes', 'fangs', 'punch'],
  defend: ['shield', 'heart-plus'],
  buff: ['muscle-up', 'aura'],
  debuff: ['poison-cloud', 'cursed-star'],
  deck: ['card-burn', 'card-discard'],
  idle: ['night-sleep', 'thought-bubble'],
};

/**
 * How much of a stage's change in power each effect takes on. Statuses that add up round after round take
 * half, and those that count turns or charges none.
 */
// biome-ignore format: a table
const SCALING: Partial<Record<Op, number>> = {
  damage: 1, block: 1, heal: 1,
  burn: 0.5, poison: 0.5, bleed: 0.5, doom: 0.5, might: 0.5, thorns: 0.5, regrowth: 0.5, plating: 0.5,
};

function kindOf(effects: readonly Effect[]): MoveKind {
  const first = effects[0];
  if (!first) return 'idle';
  if (first.op === 'mill' || first.op === 'discard') return 'deck';
  if (effects.some(({ op }) => op === 'damage')) return 'attack';
  if (first.op === 'lose' || first.reversed) return 'idle';
  if (!isStatus(first.op)) return first.op === 'shatter' ? 'debuff' : 'defend';
  return HARMFUL.includes(first.op) ? 'debuff' : 'buff';
}

/** Fitting every dice card takes longer than all the rest of loading, so each waits until it is wanted. */
type Pending = () => Monster;

export function readMonsters(reading: Reading): Map<string, Pending> {
  const { sources } = reading;
  const contracts = readContracts(sources);
  return sources.byId('monsters', sources.list('monsters'), (entry, id) => {
    const contract = sources.find(
      contracts,
      'contracts',
      idFrom(entry.value.contract),
      part(entry.document, 'contract'),
    );
    return readMonster(reading, entry, id, contract);
  });
}

function readMonster(
  reading: Reading,
  entry: Entry<Written<'monsters'>>,
  id: string,
  contract: MonsterContract | undefined,
): Pending | undefined {
  const { art } = reading;
  const { value, document } = entry;
  const picture = art.of(entry, 'monster-grasp');
  const traits = readScript(reading, part(document, 'traits'), 'monster', ['triggers'])?.triggers;
  const statuses = readStatuses(reading, entry);
  const moves = readMoves(reading, entry);
  if (!traits || !statuses || !moves || !contract) return undefined;

  return once(() => {
    const card = monsterCard(value.name, moves, contract);
    const { name, boss, blurb, hp } = value;
    const fitted = moves.map((move) => ({ ...move, chances: chanceOf(card.fitted, move.id) }));
    const worded = traits.map((trait) => ({ ...trait, text: '' }));
    const temper = contract.description ?? '';
    return { id, name, ...picture, boss, blurb, hp, statuses, traits: worded, moves: fitted, temper, card };
  });
}

function readStatuses(reading: Reading, { document }: Entry<Written<'monsters'>>): Statuses | undefined {
  const at = part(document, 'starts');
  const effects = readScript(reading, at, 'monster', ['effects'])?.effects;
  const isPlain = (effect: Effect) =>
    isStatus(effect.op) && !HARMFUL.includes(effect.op) && Object.keys(effect).length === 2;
  if (effects && !effects.every(isPlain)) {
    const cure = 'Put anything else in "traits", after "when battle ->"';
    return reading.sources.fault(
      at,
      'bad-effect',
      '"starts" takes only helpful statuses, like "hide 2"',
      cure,
    );
  }
  return effects && Object.fromEntries(effects.map(({ op, amount }) => [op, amount]));
}

function readMoves(reading: Reading, { value, document }: Entry<Written<'monsters'>>): Move[] | undefined {
  const total = sum(value.moves.map(({ chances }) => chances));
  const kinds: MoveKind[] = [];
  const moves = value.moves.flatMap((move, index): Move[] => {
    const at = part(document, 'moves', index);
    const effects = readScript(reading, part(at, 'does'), 'monster', ['effects'])?.effects;
    if (value.moves.findIndex(({ name }) => name === move.name) < index) {
      reading.sources.fault(at, 'duplicate', `two of its moves are named "${move.name}"`, 'Rename one');
    }
    const kind = move.kind ?? kindOf(effects ?? []);
    const icons = KIND_ICONS[kind];
    const status =
      kind === 'idle' ? undefined : GLOSSARY.find(({ id }) => isStatus(id) && id === effects?.[0]?.op);
    const usual = status?.icon ?? icons[kinds.filter((earlier) => earlier === kind).length % icons.length]!;
    kinds.push(kind);
    const icon = reading.art.icon(move.icon ?? usual, part(at, 'icon'));
    const chances = Math.round((move.chances * CHANCES * 1e4) / total) / 1e4;
    // Numbered, so that no move's id can be mistaken for a kind in a contract.
    return effects
      ? [{ id: `move-${index + 1}`, name: move.name, kind, icon, effects, text: '', chances }]
      : [];
  });
  return moves.length === value.moves.length ? moves : undefined;
}

/** The monster as a stage fields it, with its text written from the scaled numbers. */
export function fielded(monster: Monster, power: number, hp = monster.hp): Monster {
  const scale = (op: Op, amount: number) =>
    Math.max(1, Math.round((amount * (100 + (power - 100) * (SCALING[op] ?? 0))) / 100));
  const scaled = (effects: Effect[]) =>
    effects.map((effect) => ({ ...effect, amount: scale(effect.op, effect.amount) }));
  const voice = { voice: 'monster' } as const;
  return {
    ...monster,
    hp,
    statuses: Object.fromEntries(
      Object.entries(monster.statuses).map(([status, stacks]) => [status, scale(status as Op, stacks)]),
    ),
    traits: monster.traits.map(({ when, effects }) => {
      const trigger = { when, effects: scaled(effects) };
      return { ...trigger, text: triggerText(trigger, voice) };
    }),
    moves: monster.moves.map((move) => {
      const effects = scaled(move.effects);
      return { ...move, effects, text: effectsText(effects, voice) };
    }),
  };
}
