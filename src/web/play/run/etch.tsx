/** Turning a pack's cards over with the rare last, and etching one of them on a row. */
import { useEffect, useState } from 'preact/hooks';
import type { CardNumber } from '../../../game/model.ts';
import { persisted } from '../../client/storage.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { rowChance } from '../art/monster-card.tsx';
import { inHundred } from '../packs/odds-table.tsx';
import { FaceDown, useReveal } from '../packs/reveal.tsx';
import { playSound } from '../shell/sound.ts';
import { narrow, prefersNoMotion } from '../state/preferences.ts';
import { Column } from './column.tsx';
import './etch.css';
import { packOf } from './pack.tsx';
import { acting, type PhaseProps, PickableCard, Step } from './parts.tsx';

/** The opening whose cards have all been seen, so that a reload doesn't turn them face down again. */
const lastRevealed = persisted('play.revealed', '');

/** More cards than this are shown smaller, and not turned one by one. */
const MANY = 6;

export function Etch({ run, guide }: PhaseProps) {
  const { opened = [], column } = run;
  const { cards: etchable, suggestion } = run.etch!;
  const opening = `${run.id}/${run.step}`;
  const wereDrafted = packOf(opened[0]?.pack, guide)?.use === 'draft';
  // A run's sealed packs are opened together, but only a card of the last one may be etched.
  const [showsAll, setShowsAll] = useState(
    opened.length > 1 && !wereDrafted && lastRevealed.value !== opening,
  );
  const copies = new Map<CardNumber, number>();
  for (const pull of (showsAll ? opened : opened.slice(-1)).flatMap(({ cards }) => cards))
    copies.set(pull.card, (copies.get(pull.card) ?? 0) + pull.copies);
  const pulled = [...copies.keys()].map((number) => guide.cards[number]!);
  const commons = pulled.filter(({ rarity }) => rarity !== 'rare');
  const cards = [...commons, ...pulled.filter(({ rarity }) => rarity === 'rare')];
  const isMany = cards.length > MANY;
  const wereSeen = wereDrafted || lastRevealed.value === opening;
  // The commons turn over by themselves, and the rares wait for a press.
  const [turned, setTurned] = useReveal(
    wereSeen ? cards.length : isMany || prefersNoMotion() ? commons.length : 0,
    commons.length,
  );
  useEffect(() => {
    if (turned >= cards.length) lastRevealed.value = opening;
  }, [turned]);
  const [choice, setChoice] = useState<{
    card?: CardNumber;
    row?: number | undefined;
    isRowPicked?: boolean;
  }>({});

  const rowsFor = (number: CardNumber | undefined) =>
    etchable.find(({ card }) => card === number)?.rows ?? [];
  const weightOf = (row: number) => column.find((each) => each.row === row)?.weight ?? 0;
  /** A card goes to the row that is already chosen if it can, or else to the likeliest empty row that takes it. */
  function choose(card: CardNumber) {
    const rows = rowsFor(card);
    const empty = rows.filter((row) => !column.find((each) => each.row === row)!.card);
    const likeliest = empty.toSorted((a, b) => weightOf(b) - weightOf(a))[0];
    setChoice(
      choice.isRowPicked && rows.includes(choice.row!) ? { ...choice, card } : { card, row: likeliest },
    );
  }
  function turnOver(upTo: number) {
    playSound(upTo > commons.length ? 'rare' : 'card');
    setTurned(upTo);
  }

  const isRevealing = showsAll || turned < cards.length;
  const wonPack = opened.length === 1 ? packOf(opened[0]!.pack, guide) : undefined;
  const list = (
    <ul class={classes('run-cards dealt', isMany && 'many')} aria-label="Cards in the pack">
      {cards.map((card, at) => {
        const isBarred = !isRevealing && rowsFor(card.number).length === 0;
        const count = copies.get(card.number)!;
        const odds =
          card.rarity === 'rare' &&
          wonPack &&
          `${inHundred(wonPack.odds[card.number]!)} in 100${narrow.value ? '' : ' packs'}`;
        return (
          <li
            key={card.number}
            class={classes(at >= commons.length && 'rare-slot', at < turned && 'turned')}
            style={{ '--at': Math.min(at, 6) }}
          >
            {at < turned ? (
              <PickableCard
                card={card}
                chosen={!isRevealing && choice.card === card.number}
                barred={isBarred}
                tag={[count > 1 && `×${count}`, isBarred ? 'Can’t be etched' : odds]
                  .filter(Boolean)
                  .join(' · ')}
                onPick={() => choose(card.number)}
              />
            ) : (
              <FaceDown at={at} onTurn={turnOver} />
            )}
          </li>
        );
      })}
    </ul>
  );

  const { card, row } = choice;
  const replaced = guide.cards[column.find((each) => each.row === row)?.card ?? ''];
  const raresLeft = cards.length - Math.max(turned, commons.length);
  let prompt = card
    ? 'Now choose a row. Likelier rows take cheaper cards.'
    : 'Choose a card, then a row for it.';
  if (card && row) {
    const near = weightOf(row - 1) + weightOf(row) + weightOf(row + 1);
    prompt = `Row ${row}: ${rowChance(weightOf(row))} of rolls, or ${rowChance(near)} with one Nudge.${replaced ? ` This replaces ${replaced.name}.` : ''}`;
  }
  return (
    <Step
      title={
        isRevealing
          ? opened.length > 1
            ? `${opened.length} sealed packs`
            : (packOf(opened[0]?.pack, guide)?.name ?? 'Your pack')
          : 'Etch a card'
      }
      text={
        isRevealing
          ? 'Every card is yours to keep.'
          : (run.tip ??
            `${opened.length > 1 ? 'Choose from the last pack. ' : ''}End a turn on its row and it plays free, once a battle. You keep the card too.`)
      }
      footer={
        isRevealing ? (
          <Button
            key="turn"
            kind="primary"
            size="large"
            onClick={(event) =>
              isRepeatPress('run', event) ||
              (turned < cards.length ? turnOver(cards.length) : setShowsAll(false))
            }
          >
            {raresLeft > 1
              ? 'Turn the rares'
              : raresLeft
                ? 'Turn the rare'
                : turned < cards.length
                  ? 'Turn them over'
                  : 'Continue'}
          </Button>
        ) : (
          <>
            <p class="grow small" role="status">
              {prompt}
            </p>
            <Button kind="quiet" onClick={acting(run, { type: 'skip' })}>
              Etch nothing
            </Button>
            {suggestion && (
              <Button
                kind={card ? undefined : 'primary'}
                onClick={(event) => isRepeatPress('run', event) || setChoice(suggestion)}
              >
                Suggest
              </Button>
            )}
            {card && (
              <Button
                kind="primary"
                disabled={!row}
                onClick={row ? acting(run, { type: 'etch', card, row }) : undefined}
              >
                {row ? `Etch on ${row}` : 'Etch'}
              </Button>
            )}
          </>
        )
      }
    >
      <div class={classes('etching', isRevealing && 'revealing')}>
        {list}
        {!isRevealing && (
          <Column
            run={run}
            guide={guide}
            open={rowsFor(card)}
            chosen={[row]}
            preview={card && row ? { [row]: card } : {}}
            onPick={(row) => setChoice({ card, row, isRowPicked: true })}
          />
        )}
      </div>
    </Step>
  );
}
