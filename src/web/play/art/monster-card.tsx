/** A monster’s dice card, and the list of its moves. */
import { CHANCES } from '../../../dice/card.ts';
import type { Monster, Move, MoveKind } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { DiceGrid, type GridCell } from '../../ui/dice.tsx';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import './monster-card.css';
import { RulesText, termOf } from './rules-text.tsx';

export const MOVE_TONES: Record<MoveKind, string> = {
  heavy: '#ee8571',
  attack: '#f5c39c',
  defend: '#b4d2ec',
  buff: '#f3dc83',
  debuff: '#d3b9e6',
  deck: '#a9dcd0',
  idle: '#d3e3b2',
};

export const moveOf = (monster: Monster, id: string): Move => monster.moves.find((move) => move.id === id)!;

/** A move's chief effect in two words: “10 dmg”, “4 Block”. `harm` is its damage as it stands in a battle. */
export function MoveSummary({ move, harm }: { move: Move; harm?: string | undefined }) {
  const effect = move.effects.find(({ op }) => op === 'damage') ?? move.effects[0];
  const varies = effect?.per || effect?.if;
  const amount = effect && `${effect.amount}${(effect.times ?? 1) > 1 ? `×${effect.times}` : ''}`;
  const figure = harm ?? (varies ? '?' : effect?.op !== 'cleanse' && amount);
  return (
    <>
      <Icon name={move.icon} />
      <span class="sr-only">{move.name}:</span>
      <b>{figure}</b>
      <span class="move-summary">
        {effect ? (termOf(effect.op)?.name ?? effect.op.replace('damage', 'dmg')) : 'nothing'}
        {move.effects.length > 1 && '+'}
      </span>
    </>
  );
}

interface Props {
  monster: Monster;
  lit?: GridCell;
  marked?: GridCell[];
  /** On a phone, icons and figures only. */
  terse?: boolean;
}

export function MonsterCard({ monster, lit, marked = [], terse }: Props) {
  return (
    <DiceGrid
      class={classes('monster-card', terse && 'terse')}
      label={`Dice card of ${monster.name}`}
      columns={monster.card.columns}
      lit={lit}
      marked={marked}
      tone={(id) => MOVE_TONES[moveOf(monster, id).kind]}
      renderResult={({ outcome, from, to }, split) => {
        const move = moveOf(monster, outcome);
        const { name, text } = move;
        const range = from === to ? from : `${from}–${to}`;
        return (
          <span class="explained" {...tip({ name: split ? `${name} (d20: ${range})` : name, text })}>
            <MoveSummary move={move} />
            {split && <small>{range}</small>}
          </span>
        );
      }}
    />
  );
}

/** The key to a monster's card: each move with its true chance, then its traits. */
export function MoveList({ monster }: { monster: Monster }) {
  return (
    <ul class="moves">
      {monster.moves.map(({ id, name, kind, icon, text, chances }) => (
        <li key={id}>
          <span class="move-mark" style={{ '--tone': MOVE_TONES[kind] }}>
            <Icon name={icon} />
          </span>
          <p class="grow">
            <b>{name}.</b> <RulesText text={text} explain />
          </p>
          <b>{((chances / CHANCES) * 100).toFixed(1)}%</b>
        </li>
      ))}
      {monster.traits.map(({ text }) => (
        <li key={text}>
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
