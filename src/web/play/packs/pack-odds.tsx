import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { cardNumber } from '../../../game/cards.ts';
import type { PackTerms } from '../../../protocol/state.ts';
import type { PackOdds } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { percent, whole } from '../../ui/numbers.ts';
import { oddsPath } from '../../ui/paths.ts';
import { tip } from '../../ui/tooltip.tsx';
import { CostPips } from '../art/card.tsx';
import { PackArt } from '../art/pack-art.tsx';
import { explainCard } from '../art/rules-text.tsx';
import { useFaces } from '../state/faces.ts';
import { useFetched, Waiting } from '../state/loading.tsx';
import { player } from '../state/player.ts';
import './pack-odds.css';

const FIRST_LISTED = 8;
const MORE_LISTED = 50;

/** Expected copies a pack, as a figure that people can feel. */
const inHundred = (perPack: number) => (perPack * 100).toLocaleString('en', { maximumSignificantDigits: 3 });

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

function Likeliest({ cards }: Pick<PackOdds, 'cards'>) {
  const [shown, setShown] = useState(FIRST_LISTED);
  const listed = cards.toSorted((a, b) => b.perPack - a.perPack).slice(0, shown);
  const faces = useFaces(listed.map(({ number }) => number)).value;
  return (
    <>
      <table class="table small">
        <thead>
          <tr>
            <th scope="col">Likeliest cards</th>
            <th scope="col" class="number">
              Owned
            </th>
            <th scope="col" class="number">
              In 100 packs
            </th>
          </tr>
        </thead>
        <tbody>
          {listed.map(({ number, perPack }) => {
            const face = faces?.find((each) => each.number === number);
            return (
              <tr key={number}>
                <td>
                  {face ? (
                    <button type="button" class="explained" {...tip(...explainCard(face))}>
                      {face.name} <CostPips cost={face.cost} />
                    </button>
                  ) : (
                    number
                  )}
                </td>
                <td class="number">{player().collection[number] ?? 0}</td>
                <td class="number">{inHundred(perPack)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {shown < cards.length && (
        <Button size="compact" onClick={() => setShown(shown + MORE_LISTED)}>
          Show more of the {whole(cards.length)}
        </Button>
      )}
    </>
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
      {cards.length > 0 && <Likeliest key={pack.type} cards={cards} />}
    </>
  );
}
