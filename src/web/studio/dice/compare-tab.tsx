import { sum } from '../../../core/stats.ts';
import { ON_BASE_CATEGORIES } from '../../../dice/baseball/vocabulary.ts';
import { type BuiltCard, chanceOf, countChances } from '../../../dice/card.ts';
import { Button } from '../../ui/button.tsx';
import { Status, Verdict } from '../common/status.tsx';
import { useJob } from '../work/use-task.ts';
import { outcomesOf, previewOf } from './balance.ts';
import { CardFace } from './card-face.tsx';
import type { DiceWork } from './lab.ts';
import { overrideContract } from './state.ts';

/** `On base: 80% in rows 6–8, 12% in 2–4 and 10–12`. */
export function describePlacing(card: BuiltCard): string {
  const onBase = outcomesOf(card.kind).filter(({ category }) => ON_BASE_CATEGORIES.includes(category));
  const within = (fits: (fromSeven: number) => boolean) => {
    const counts = countChances(
      card.columns.map(({ column, rows }) => ({
        column,
        rows: rows.filter(({ roll }) => fits(Math.abs(roll - 7))),
      })),
    );
    return sum(onBase.map(({ id }) => counts.get(id) ?? 0));
  };
  const share = (chances: number) => `${Math.round((100 * chances) / (within(() => true) || 1))}%`;
  return `On base: ${share(within((away) => away <= 1))} in rows 6–8, ${share(within((away) => away >= 3))} in 2–4 and 10–12`;
}

/** The most that any outcome's fitted chances differ between these cards. */
export function widestGap(cards: readonly BuiltCard[]): number {
  const gaps = cards
    .flatMap(({ fitted }) => Object.keys(fitted))
    .map((id) => {
      const chances = cards.map(({ fitted }) => chanceOf(fitted, id));
      return Math.max(...chances) - Math.min(...chances);
    });
  return Math.max(0, ...gaps);
}

export function CompareTab({ batch, player: { record }, builtIn }: DiceWork) {
  const task = useJob('dice.compare', { record: previewOf(record), contracts: builtIn });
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
          const isUsed = card.contract === (record.contract ?? batch.contract);
          const heading = (
            <>
              <div class="row">
                <h3 class="grow">{card.contract}</h3>
                <Button
                  size="compact"
                  aria-pressed={isUsed}
                  aria-label={`Use ${card.contract} for this player`}
                  onClick={() =>
                    overrideContract(record, card.contract === batch.contract ? '' : card.contract)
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
