/** A monster’s dice card, and the list of its moves. */
import { sum } from '../../../core/stats.ts';
import { CHANCES } from '../../../dice/card.ts';
import type { GameCard, Monster, Move, MoveKind } from '../../../game/model.ts';
import { allMoves, type BattleView, type Intent } from '../../../game/view.ts';
import { classes } from '../../ui/classes.ts';
import { DiceGrid, type GridCell } from '../../ui/dice.tsx';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { cardTones } from './card.tsx';
import './monster-card.css';
import { explainCard, RulesText, termOf } from './rules-text.tsx';

const MOVE_TONES: Record<MoveKind, string> = {
  heavy: '#ee8571',
  attack: '#f5c39c',
  defend: '#b4d2ec',
  buff: '#f3dc83',
  debuff: '#d3b9e6',
  deck: '#a9dcd0',
  idle: '#ddd6c6',
};
const HEAL_TONE = '#a5dc9a';

const mainEffect = ({ effects }: Move) => effects.find(({ op }) => op === 'damage') ?? effects[0];
const heals = (move: Move) => mainEffect(move)?.op === 'heal';

/** Healing and Block are moves of one kind, but a small cell has only its colour and icon to tell them apart. */
export const moveTone = (move: Move) => (heals(move) ? HEAL_TONE : MOVE_TONES[move.kind]);
export const moveIcon = (move: Move) => (heals(move) ? 'hearts' : move.icon);

/** An intent's damage as a cell shows it: “12×3” or “7”. */
export const damageText = ({ damage, hits }: Intent) =>
  hits > 1 && damage % hits === 0 ? `${damage / hits}×${hits}` : `${damage}`;

export const moveOf = (monster: Monster, id: string): Move =>
  allMoves(monster).find((move) => move.id === id)!;

/** Whether a forecast is of a move on the side of a boss's card that is still face down. */
export const turnsCard = ({ wounded }: Monster, { board }: BattleView, { move }: Intent) =>
  !board?.turned && !!wounded?.moves.some(({ id }) => id === move);

/** A move's chief effect in two words: “10 dmg”, “4 Block”. `harm` is its damage as it stands in a battle. */
export function MoveSummary({ move, harm }: { move: Move; harm?: string | undefined }) {
  const effect = mainEffect(move);
  const varies = effect?.per || effect?.if;
  const amount =
    effect && `${heals(move) ? '+' : ''}${effect.amount}${(effect.times ?? 1) > 1 ? `×${effect.times}` : ''}`;
  const figure = harm ?? (varies ? '?' : effect?.op !== 'cleanse' && amount);
  return (
    <>
      <Icon name={moveIcon(move)} />
      <span class="sr-only">{move.name}:</span>
      <b>{figure}</b>
      <span class="move-summary">
        {effect ? (termOf(effect.op)?.name ?? effect.op.replace('damage', 'dmg')) : 'nothing'}
        {move.effects.length > 1 && '+'}
      </span>
    </>
  );
}

/** A row of the dice card in a run, where the player has a column too. */
export interface RunRow {
  row: number;
  /** Its chance in 36. */
  weight: number;
  card: GameCard | undefined;
  spent?: boolean;
  struck?: boolean;
  spread?: boolean;
  smudged?: boolean;
  /** For each of the monster's columns: the cell's Scorch, and the row where it was printed. */
  scorch?: number[];
  printed?: number[];
}

export const rowChance = (weight: number) => `${((weight / 36) * 100).toFixed(1)}%`;

function EtchedCell({ row, marked, showsChance }: { row: RunRow; marked: boolean; showsChance?: boolean }) {
  const { weight, card, spent, struck, spread, smudged } = row;
  const notes = [
    spread && 'It has Spread here, for this battle.',
    spent && (smudged ? 'It was Smudged, and is spent.' : 'It is spent for this battle.'),
    struck
      ? `Row ${row.row} is struck out.`
      : `The next roll lands on ${row.row} with a chance of ${rowChance(weight)}.`,
  ].filter((note) => typeof note === 'string');
  return (
    <span
      class={classes(
        'etched explained',
        card && 'filled',
        spent && 'spent',
        spread && 'spread',
        marked && 'marked',
      )}
      style={card && cardTones(card)}
      data-at={`etching-${row.row}`}
      {...tip(...(card ? explainCard(card) : []), ...notes)}
    >
      {card && <Icon name={smudged ? 'splash' : card.icon} />}
      {card && <span class="etched-name">{card.name}</span>}
      {spent && <span class="sr-only">({smudged ? 'smudged' : 'spent'})</span>}
      {showsChance && <span class="etched-chance">{rowChance(weight)}</span>}
    </span>
  );
}

interface Props {
  monster: Monster;
  lit?: GridCell;
  marked?: GridCell[];
  /** What the monster would do now on some rolls. Cells of those moves show these figures, not the printed ones. */
  intents?: Intent[];
  /** On a phone, icons and figures only. */
  terse?: boolean | undefined;
  rows?: RunRow[] | undefined;
  /** Whether the player's column gives each row's chance. */
  showsChances?: boolean;
}

export function MonsterCard({ monster, lit, marked = [], intents = [], terse, rows, showsChances }: Props) {
  const rowOf = (roll: number) => rows?.find(({ row }) => row === roll);
  function changesTo({ column, roll }: GridCell) {
    const printed = rowOf(roll)?.printed?.[column - 1] ?? roll;
    return { scorch: rowOf(roll)?.scorch?.[column - 1] ?? 0, swappedFrom: printed !== roll && printed };
  }
  const renderEtching = (roll: number) => (
    <EtchedCell
      row={rowOf(roll)!}
      marked={roll !== lit?.roll && marked.some((cell) => cell.roll === roll)}
      showsChance={showsChances}
    />
  );
  return (
    <DiceGrid
      class={classes('monster-card', terse && 'terse', showsChances && 'with-chances')}
      label={`Dice card of ${monster.name}`}
      columns={monster.card.columns}
      lit={lit}
      marked={marked}
      tone={(id) => moveTone(moveOf(monster, id))}
      rowClass={(roll) => (rowOf(roll)?.struck ? 'struck' : undefined)}
      extraColumn={rows && { heading: 'You', render: renderEtching }}
      renderMark={(cell) => {
        const { scorch, swappedFrom } = changesTo(cell);
        return (
          <>
            {swappedFrom && (
              <span class="swapped">
                <span class="sr-only">Swapped from row {swappedFrom}</span>
              </span>
            )}
            {scorch > 0 && (
              <span class="scorch">
                <b>
                  <span class="sr-only">Scorch </span>
                  {scorch}
                </b>
              </span>
            )}
          </>
        );
      }}
      renderResult={({ outcome, from, to }, split, cell) => {
        const move = moveOf(monster, outcome);
        const isFixed = move.effects.every((effect) => !effect.per && !effect.if);
        const ofMove = intents.filter((intent) => intent.move === outcome);
        // An etching plays first and may change the move, so its figures hold for its own cell alone.
        const live =
          ofMove.find(({ column, dice }) => column === cell.column && dice[0] + dice[1] === cell.roll) ??
          ofMove.find(({ etching }) => isFixed && !etching);
        const { name } = move;
        const text = live?.text || move.text;
        const range = from === to ? from : `${from}–${to}`;
        const { scorch, swappedFrom } = changesTo(cell);
        const notes = [
          ...(scorch ? [`Scorched: it loses ${scorch} HP before it moves from here.`] : []),
          ...(swappedFrom ? [`Swapped here from row ${swappedFrom}.`] : []),
        ];
        return (
          <span
            class="explained"
            {...tip({ name: split ? `${name} (d20: ${range})` : name, text }, ...notes)}
          >
            <MoveSummary
              move={move}
              harm={live?.text && mainEffect(move)?.op === 'damage' ? damageText(live) : undefined}
            />
            {split && <small>{range}</small>}
          </span>
        );
      }}
    />
  );
}

/** The key to a monster's card: each move with its true chance, then its traits. */
export function MoveList({
  monster,
  rows,
}: {
  monster: Monster;
  rows?: Pick<RunRow, 'weight'>[] | undefined;
}) {
  // Struck rows, locked dice and swapped cells change the printed chances.
  const chancesOf = (move: Move) =>
    rows
      ? sum(
          monster.card.columns.flatMap((column) =>
            column.rows.flatMap(({ results }, at) =>
              results.map(({ outcome, from, to }) =>
                outcome === move.id ? (rows[at]!.weight * (to - from + 1)) / 20 : 0,
              ),
            ),
          ),
        )
      : move.chances;
  return (
    <ul class="moves">
      {monster.moves.map((move) => (
        <li key={move.id}>
          <span class="move-mark" style={{ '--tone': moveTone(move) }}>
            <Icon name={moveIcon(move)} />
          </span>
          <p class="grow">
            <b>{move.name}.</b> <RulesText text={move.text} explain />
          </p>
          <b>{((chancesOf(move) / CHANCES) * 100).toFixed(1)}%</b>
        </li>
      ))}
      {monster.traits.map(({ text }, at) => (
        <li key={at}>
          <span class="move-mark">
            <Icon name="round-star" />
          </span>
          <p class="grow">
            <b>Trait.</b> <RulesText text={text} explain />
          </p>
        </li>
      ))}
    </ul>
  );
}
