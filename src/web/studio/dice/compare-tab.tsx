import { Button } from '../../ui/button.tsx';
import { Verdict } from '../../ui/layout.tsx';
import { Status } from '../common/status.tsx';
import { useJob } from '../work/use-task.ts';
import { CardFace } from './card-view.tsx';
import { describePlacing, previewOf, widestGap } from './chances.ts';
import type { DiceWork } from './player.ts';
import { overrideContract } from './working-copy.ts';

export function CompareTab({ batch, player, asRead, builtIn }: DiceWork) {
  const { record } = player;
  // The card itself says which contract it has: it may have come built, or be under `auto`.
  const actual = useJob('dice.build', { ...batch, players: [{ ...player, record: previewOf(record) }] });
  const inUse = actual.value?.cards[0]?.contract;
  const unchanged = asRead?.built?.contract ?? asRead?.record.contract ?? batch.contract;
  const task = useJob('dice.compare', {
    record: { ...previewOf(record), contract: undefined },
    contracts: builtIn,
  });
  const cards = task.value ?? [];
  const gap = widestGap(cards);
  return (
    <>
      <Status task={task} doing="Fitting six cards" />
      {cards.length > 0 && (
        <div class="row">
          <h3>{cards[0]!.name}</h3>
          <Verdict good={gap === 0}>
            {gap === 0
              ? 'All six roll exactly the same totals; only the places differ.'
              : `The totals differ by ${gap.toFixed(2)} chances at most.`}
          </Verdict>
        </div>
      )}
      <div class="six-cards">
        {cards.map((card, at) => {
          const isUsed = card.contract === inUse;
          const heading = (
            <>
              <div class="row">
                <h3 class="grow">{card.contract}</h3>
                <Button
                  size="compact"
                  aria-pressed={isUsed}
                  aria-label={`Use ${card.contract} for this player`}
                  onClick={() =>
                    overrideContract(record, card.contract === unchanged ? undefined : card.contract)
                  }
                >
                  {isUsed ? 'In use' : 'Use'}
                </Button>
              </div>
              <p class="muted small">{builtIn[at]!.description}</p>
            </>
          );
          return (
            <CardFace key={card.contract} card={card} heading={heading}>
              <p class="redirects">{describePlacing(card)}</p>
            </CardFace>
          );
        })}
      </div>
    </>
  );
}
