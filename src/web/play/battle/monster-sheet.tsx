import type { BattleView } from '../../../game/view.ts';
import type { WholeBattle } from '../../../protocol/state.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { relicsOf } from '../state/world.ts';
import { cellOf } from './plan.tsx';

interface Props {
  battle: WholeBattle;
  view: BattleView;
  onClose(): void;
}

export function MonsterSheet({ battle: { setup, prize }, view, onClose }: Props) {
  const { monster } = setup;
  const spoils = [prize.pack, ...relicsOf(prize.relics)].map(({ name }) => name);
  return (
    <Dialog wide title={monster.name} onClose={onClose}>
      <div class="monster-sheet">
        <MonsterCard monster={monster} lit={cellOf(view.intent)} />
        <div class="stack">
          <p>{monster.blurb}</p>
          <MoveList monster={monster} />
          <p class="muted small">
            {monster.temper} Where a cell is split, the d20 picks the move; the small figures are its faces.
          </p>
          <p>
            A win pays <b>{spoils.join(' and ')}</b>.
          </p>
        </div>
      </div>
    </Dialog>
  );
}
