/**
 * Reads monsters, fits each one's dice card to the chances of its moves with `CardBuilder`, and scales a monster
 * for the stage where it is met.
 */

import { sum } from '../../core/stats.ts';
import { CardBuilder } from '../../dice/builder.ts';
import { type BuiltCard, type CardColumn, CHANCES, chanceOf } from '../../dice/card.ts';
import type { CardContract } from '../../dice/contract.ts';
import { checkContract } from '../../dice/contract.ts';
import type { Vocabulary } from '../../dice/vocabulary.ts';
import { effectsText, triggerText } from '../card-text.ts';
import { EFFECTS, type Effect, type Op } from '../effects.ts';
import { MOVE_KINDS, type Monster, type MonsterSide, type Move, type MoveKind } from '../model.ts';
import { isHarmful, isStatus, STATUSES, type Statuses } from '../statuses.ts';
import { idFrom, type WrittenMonster } from './schema.ts';
import { type Entry, type Loader, part, readScript, type Sources } from './sources.ts';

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

function kindOf(effects: readonly Effect[]): MoveKind {
  const first = effects[0];
  if (!first) return 'idle';
  const { moveKind = 'defend' } = EFFECTS[first.op];
  if (moveKind === 'deck') return moveKind;
  if (effects.some(({ op }) => op === 'damage')) return 'attack';
  return first.reversed ? 'idle' : moveKind;
}

/** Fitting every dice card takes longer than all the rest of loading, so each waits until it is wanted. */
type LazyMonster = () => Monster;
type WrittenSide = Pick<WrittenMonster, 'contract' | 'moves'>;

export function readMonsters(loader: Loader, entries: Entry<WrittenMonster>[]): Map<string, LazyMonster> {
  const { sources, art } = loader;
  const contracts = readContracts(sources);
  return sources.byId('monsters', entries, (entry, id): LazyMonster | undefined => {
    const { value, document } = entry;
    const { name, boss, blurb, hp } = value;
    const readSide = (side: Entry<WrittenSide>, prefix: string) => {
      const contract = sources.find(
        contracts,
        'contracts',
        idFrom(side.value.contract),
        part(side.document, 'contract'),
      );
      const moves = readMoves(loader, side, prefix);
      return contract && moves && (() => fitSide(name, moves, contract));
    };
    const front = readSide(entry, 'move');
    const back =
      value.wounded && readSide({ value: value.wounded, document: part(document, 'wounded') }, 'wounded');
    const picture = art.of(entry, 'monster-grasp');
    const triggers = readScript(loader, part(document, 'traits'), 'monster', ['triggers'])?.triggers;
    const statuses = readStatuses(loader, entry);
    if (!triggers || !statuses || !front || (value.wounded && !back)) return undefined;
    const traits = triggers.map((trait) => ({ ...trait, text: '' }));
    return once(() => ({
      id,
      name,
      ...picture,
      boss,
      blurb,
      hp,
      statuses,
      traits,
      ...front(),
      ...(back && { wounded: back() }),
    }));
  });
}

function fitSide(name: string, moves: Move[], contract: MonsterContract): MonsterSide {
  const card = monsterCard(name, moves, contract);
  const fitted = moves.map((move) => ({ ...move, chances: chanceOf(card.fitted, move.id) }));
  return { moves: fitted, temper: contract.description ?? '', card };
}

function readStatuses(loader: Loader, { document }: Entry<WrittenMonster>): Statuses | undefined {
  const at = part(document, 'starts');
  const effects = readScript(loader, at, 'monster', ['effects'])?.effects;
  const isPlain = (effect: Effect) =>
    isStatus(effect.op) && !isHarmful(effect.op) && Object.keys(effect).length === 2;
  if (effects && !effects.every(isPlain)) {
    const cure = 'Put anything else in "traits", after "when battle ->"';
    return loader.sources.fault(
      at,
      'bad-effect',
      '"starts" takes only helpful statuses, like "hide 2"',
      cure,
    );
  }
  return effects && Object.fromEntries(effects.map(({ op, amount }) => [op, amount]));
}

function readMoves(
  loader: Loader,
  { value, document }: Entry<WrittenSide>,
  prefix: string,
): Move[] | undefined {
  const total = sum(value.moves.map(({ chances }) => chances));
  const kinds: MoveKind[] = [];
  const moves = value.moves.flatMap((move, index): Move[] => {
    const at = part(document, 'moves', index);
    const effects = readScript(loader, part(at, 'does'), 'monster', ['effects'])?.effects;
    if (value.moves.findIndex(({ name }) => name === move.name) < index) {
      loader.sources.fault(at, 'duplicate', `two of its moves are named "${move.name}"`, 'Rename one');
    }
    const kind = move.kind ?? kindOf(effects ?? []);
    const icons = KIND_ICONS[kind];
    const op = effects?.[0]?.op ?? '';
    const status = kind !== 'idle' && isStatus(op) ? STATUSES[op] : undefined;
    const usual = status?.icon ?? icons[kinds.filter((earlier) => earlier === kind).length % icons.length]!;
    kinds.push(kind);
    const icon = loader.art.icon(move.icon ?? usual, part(at, 'icon'));
    const chances = Math.round((move.chances * CHANCES * 1e4) / total) / 1e4;
    // Numbered, so that no move's id can be mistaken for a kind in a contract.
    return effects
      ? [{ id: `${prefix}-${index + 1}`, name: move.name, kind, icon, effects, text: '', chances }]
      : [];
  });
  return moves.length === value.moves.length ? moves : undefined;
}

/** The monster at a stage's power, with its text written from the scaled numbers. */
export function scaleMonster(monster: Monster, power: number, hp = monster.hp): Monster {
  const scale = (op: Op, amount: number) =>
    Math.max(1, Math.round((amount * (100 + (power - 100) * (EFFECTS[op].scaling ?? 0))) / 100));
  const scaled = (effects: Effect[]) =>
    effects.map((effect) => ({ ...effect, amount: scale(effect.op, effect.amount) }));
  const voice = { voice: 'monster' } as const;
  const scaledMoves = ({ moves }: MonsterSide) =>
    moves.map((move) => {
      const effects = scaled(move.effects);
      return { ...move, effects, text: effectsText(effects, voice) };
    });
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
    moves: scaledMoves(monster),
    ...(monster.wounded && { wounded: { ...monster.wounded, moves: scaledMoves(monster.wounded) } }),
  };
}

interface MonsterContract extends CardContract {
  /** Row preferences make the three columns much alike. Turning one over gives a Shift somewhere to go. */
  mirror?: number | undefined;
}

function vocabularyOf(moves: readonly Pick<Move, 'id' | 'kind' | 'name'>[]): Vocabulary {
  const outcomes = moves.map(({ id, kind, name }) => ({
    id,
    category: kind,
    text: name,
    bold: kind === 'heavy',
  }));
  return { kinds: [{ name: 'monster', outcomes }], pairs: [['heavy', 'attack']] };
}

function readContracts(sources: Sources): Map<string, MonsterContract> {
  const everyKind = vocabularyOf(MOVE_KINDS.map((kind) => ({ id: kind, kind, name: kind })));
  return sources.byId('contracts', sources.list('contracts'), ({ value: { mirror, ...value }, document }) =>
    sources.attempt(document, () => ({ ...checkContract({ ...document, value }, everyKind), mirror })),
  );
}

function monsterCard(
  name: string,
  moves: readonly Move[],
  { mirror, ...contract }: MonsterContract,
): BuiltCard {
  const plays = contract.plays.filter(({ category }) => moves.some(({ kind }) => kind === category));
  const chances = Object.fromEntries(moves.map((move) => [move.id, move.chances]));
  const card = new CardBuilder(vocabularyOf(moves)).build(
    { name, kind: 'monster', chances },
    { ...contract, plays },
  );
  return {
    ...card,
    columns: card.columns.map((column) => (column.column === mirror ? turnedOver(column) : column)),
  };
}

/** Opposite rows are equally likely, so the odds stay exactly as they were fitted. */
function turnedOver({ column, rows }: CardColumn): CardColumn {
  return { column, rows: rows.map(({ roll }, at) => ({ roll, results: rows.at(-1 - at)!.results })) };
}

/** Makes the value when it is first asked for, and keeps it. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
