import { counted } from '../../../core/words.ts';
import type { CardNumber } from '../../../game/model.ts';
import type { CardFace, PackOdds, StageSummary } from '../../../protocol/world.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { oddsPath } from '../../ui/paths.ts';
import { Card } from '../art/card.tsx';
import { termsIn } from '../art/rules-text.tsx';
import { player } from '../state/player.ts';
import { href } from '../state/route.ts';
import { useFetched } from '../state/use-loaded.ts';
import { regionOf, world } from '../state/world.ts';
import { standingOf } from '../world/progress.ts';

/** The stage whose pack starts nearest to a card; of two alike, the easier. */
export function nearestStage(card: CardNumber): StageSummary | undefined {
  const distance = ({ pack }: StageSummary) => Math.abs(pack.near! - Number(card));
  return world()
    .stages.filter(({ pack }) => pack.near)
    .reduce<StageSummary | undefined>(
      (best, stage) => (best && distance(best) <= distance(stage) ? best : stage),
      undefined,
    );
}

function Source({ card, stage }: { card: CardFace; stage: StageSummary }) {
  const odds = useFetched<PackOdds>(oddsPath(stage.pack)).value?.cards.find(
    ({ number }) => number === card.number,
  );
  return (
    <p>
      Look for it at <a href={href('world', stage.id)}>{stage.name}</a>, in {regionOf(stage.id).name}
      {standingOf(stage.id) === 'locked' && ' (not open yet)'}.
      {odds &&
        ` On average it takes ${counted(Math.max(1, Math.round(1 / odds.perPack)), 'pack')} to find a copy.`}
    </p>
  );
}

export function CardDetail({ card, onClose }: { card: CardFace; onClose(): void }) {
  const stage = nearestStage(card.number);
  return (
    <Dialog title={card.name} onClose={onClose}>
      <div class="card-slot large">
        <Card card={card} />
      </div>
      {card.flavour && <p class="flavour muted">{card.flavour}</p>}
      <p>
        <b>You own {counted(player().collection[card.number] ?? 0, 'copy', 'copies')}.</b>
      </p>
      {card.available ? (
        stage && <Source card={card} stage={stage} />
      ) : (
        <p>No pack holds this card at present.</p>
      )}
      {termsIn(card.text).map(({ name, text }) => (
        <p key={name} class="small">
          <b class="keyword">{name}.</b> {text}
        </p>
      ))}
    </Dialog>
  );
}
