import { counted } from '../../../core/words.ts';
import { cardNumber } from '../../../game/cards.ts';
import type { PackTerms } from '../../../protocol/state.ts';
import type { PackOdds } from '../../../protocol/world.ts';
import { percent, whole } from '../../ui/numbers.ts';
import { oddsPath } from '../../ui/paths.ts';
import { PackArt } from '../art/pack-art.tsx';
import { useFetched, Waiting } from '../state/loading.tsx';
import { player } from '../state/player.ts';
import { OddsTable } from './odds-table.tsx';
import './pack-odds.css';

function Curve({ cards }: Pick<PackOdds, 'cards'>) {
  const { collection } = player();
  const numbers = cards.map(({ number }) => Number(number));
  const [from, to] = [Math.min(...numbers), Math.max(...numbers)];
  const top = Math.max(...cards.map(({ perPack }) => perPack));
  const bars = (owned: boolean) =>
    cards
      .filter(({ number }) => number in collection === owned)
      .map(({ number, perPack }) => `M${Number(number)} 100h1v${(-100 * perPack) / top}h-1z`)
      .join('');
  return (
    <figure class="odds-curve">
      <svg
        viewBox={`${from} 0 ${to - from + 1} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The odds by card number"
      >
        <path d={bars(false)} />
        <path class="owned" d={bars(true)} />
      </svg>
      <figcaption class="muted small">
        <span>{cardNumber(from)}</span>
        <span>Dark bars are cards that you own</span>
        <span>{cardNumber(to)}</span>
      </figcaption>
    </figure>
  );
}

/** A pack's true odds, as the server deals it now. */
export function PackOddsView({ pack }: { pack: PackTerms }) {
  const { value: odds, error } = useFetched<PackOdds>(oddsPath(pack));
  if (!odds) return <Waiting error={error} />;
  const { size, possible, distance, problem, cards } = odds;
  return (
    <>
      <div class="odds-head">
        <PackArt pack={pack} />
        <p class="small">
          <b>{pack.name}.</b>{' '}
          {distance && pack.near
            ? `${counted(size, 'card')} from around No. ${cardNumber(pack.near)}. Half of all pulls lie within ${whole(distance.median)} of it, and ${percent(distance.farPack)} of packs hold a far-flung card, more than ${distance.radius} away.`
            : `${counted(size, 'card')} from among ${whole(possible)}.`}
        </p>
      </div>
      {problem && <p class="notice bad">{problem}</p>}
      {distance && cards.length > 0 && <Curve cards={cards} />}
      {cards.length > 0 && (
        <OddsTable
          key={pack.type}
          cards={cards.toSorted((a, b) => b.perPack - a.perPack)}
          firstListed={8}
          detail={{ heading: 'Owned', of: (number) => player().collection[number] ?? 0 }}
        />
      )}
    </>
  );
}
