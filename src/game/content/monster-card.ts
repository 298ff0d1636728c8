/** A monster's dice card, which `CardBuilder` fits to the chances of its moves. */
import { CardBuilder } from '../../dice/builder.ts';
import type { BuiltCard, CardColumn } from '../../dice/card.ts';
import type { CardContract } from '../../dice/contract.ts';
import { checkContract } from '../../dice/contract-file.ts';
import type { Vocabulary } from '../../dice/vocabulary.ts';
import { MOVE_KINDS, type Move } from '../model.ts';
import type { Sources } from './sources.ts';

export interface MonsterContract extends CardContract {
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

export function readContracts(sources: Sources): Map<string, MonsterContract> {
  const everyKind = vocabularyOf(MOVE_KINDS.map((kind) => ({ id: kind, kind, name: kind })));
  return sources.byId('contracts', sources.list('contracts'), ({ value: { mirror, ...value }, document }) =>
    sources.attempt(document, () => ({ ...checkContract({ ...document, value }, everyKind), mirror })),
  );
}

export function monsterCard(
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
