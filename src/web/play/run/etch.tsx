/** After a win: the sealed pack, turning its cards over with the rare last, and etching one of them on a row. */
import { useEffect, useState } from 'preact/hooks';
import type { CardNumber } from '../../../game/model.ts';
import { persisted } from '../../client/storage.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { CardBack } from '../art/card.tsx';
import { rowChance } from '../art/monster-card.tsx';
import { RelicLine } from '../art/pictures.tsx';
import { playSound } from '../shell/sound.ts';
import { prefersNoMotion, quickPlay } from '../state/preferences.ts';
import { acting, Column, type PhaseProps, PickableCard, packOf, RunPackArt, Step } from './parts.tsx';
import { act } from './state.ts';

const TEAR_MS = 700;
const FLIP_MS = 380;

export function Spoils({ run, guide }: PhaseProps) {
  const { healed, ...spoils } = run.spoils!;
  const pack = packOf(spoils.pack, guide)!;
  const relic = guide.relics.find(({ id }) => id === spoils.relic);
  const [tearing, setTearing] = useState(false);

  async function open(event: MouseEvent) {
    if (tearing || isRepeatPress('run', event)) return;
    setTearing(true);
    playSound('card');
    if (!prefersNoMotion()) await new Promise((resolve) => setTimeout(resolve, TEAR_MS));
    if (!(await act(run, { type: 'open-pack' }))) setTearing(false);
  }
  return (
    <Step
      title="Victory"
      text={`You beat ${run.story.at(-1)!.monster.name}${healed > 0 ? ` and healed ${healed} HP` : ''}. It leaves you ${pack.name}.`}
      footer={
        <Button kind="primary" size="large" busy={tearing} onClick={open}>
          Open the pack
        </Button>
      }
    >
      <button
        type="button"
        class={classes('won-pack', tearing && 'tearing-open')}
        aria-label={pack.name}
        tabIndex={-1}
        onClick={open}
      >
        <RunPackArt pack={pack} guide={guide} />
        <RunPackArt pack={pack} guide={guide} />
      </button>
      {relic && (
        <div class="panel won-relic">
          <RelicLine relic={relic} note="New relic" />
        </div>
      )}
    </Step>
  );
}

/** The opening whose cards have all been seen, so that a reload doesn't turn them face down again. */
const lastRevealed = persisted('play.revealed', '');

/** How many cards are face up. The first `automatic` turn over by themselves; the rares wait for a press. */
function useReveal(opening: string, total: number, automatic: number) {
  const [turned, setTurned] = useState(lastRevealed.value === opening ? total : 0);
  useEffect(() => {
    if (turned >= total) lastRevealed.value = opening;
    if (turned >= automatic) return;
    // A run's first packs hold too many cards to turn one by one.
    if (prefersNoMotion() || automatic > 8) return setTurned(automatic);
    const flip = () => {
      playSound('card');
      setTurned(turned + 1);
    };
    const timer = setTimeout(flip, FLIP_MS * (quickPlay.value ? 0.4 : 1));
    return () => clearTimeout(timer);
  }, [turned]);
  return [turned, setTurned] as const;
}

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
  const [revealed, setTurned] = useReveal(opening, cards.length, commons.length);
  const turned = wereDrafted ? cards.length : revealed;
  const [choice, setChoice] = useState<{ card?: CardNumber; row?: number | undefined }>({});

  const rowsFor = (number: CardNumber | undefined) =>
    etchable.find(({ card }) => card === number)?.rows ?? [];
  const weightOf = (row: number) => column.find((each) => each.row === row)?.weight ?? 0;
  function turnOver(upTo: number) {
    playSound(upTo > commons.length ? 'rare' : 'card');
    setTurned(upTo);
  }

  const isRevealing = showsAll || turned < cards.length;
  const isMany = cards.length > 8;
  const list = (
    <ul class={classes('run-cards', isMany && 'many')} aria-label="Cards in the pack">
      {cards.map((card, at) => {
        const isBarred = !isRevealing && rowsFor(card.number).length === 0;
        const count = copies.get(card.number)!;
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
                tag={[count > 1 && `×${count}`, isBarred && 'Can’t be etched'].filter(Boolean).join(' · ')}
                onPick={() =>
                  setChoice({
                    card: card.number,
                    row: rowsFor(card.number).find((row) => row === choice.row),
                  })
                }
              />
            ) : (
              <button
                type="button"
                class="card-slot"
                aria-label={`Turn card ${at + 1}`}
                onClick={() => turnOver(at + 1)}
              >
                <CardBack />
              </button>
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
            {suggestion && <Button onClick={() => setChoice(suggestion)}>Suggest</Button>}
            <Button
              kind="primary"
              disabled={!card || !row}
              onClick={card && row ? acting(run, { type: 'etch', card, row }) : undefined}
            >
              {row ? `Etch on ${row}` : 'Etch'}
            </Button>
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
            onPick={(row) => setChoice({ ...choice, row })}
          />
        )}
      </div>
    </Step>
  );
}
