/** How a run's first cards are got: sealed packs in two colours, or a short draft. */
import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { CardName, cardTones, Pip } from '../art/card.tsx';
import { colourOf } from '../state/world.ts';
import { acting, inDeckOrder, type PhaseProps, PickableCard, Step } from './parts.tsx';
import './start.css';
import { act } from './state.ts';

export function Start({ run, guide }: PhaseProps) {
  const [chosen, setChosen] = useState<string[]>([]);
  const toggle = (id: string) =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id].slice(-2));
  const sealed = run.legal.find(
    (action) => action.type === 'sealed' && action.colours.every((colour) => chosen.includes(colour)),
  );
  const draft = run.legal.find(({ type }) => type === 'draft');
  return (
    <Step
      title="Choose two colours"
      text={`You begin with the starter deck and ${guide.rules.sealedPacks} sealed packs in those colours. Or draft your first cards against bots.`}
      footer={
        <>
          {draft && <Button onClick={acting(run, draft)}>Draft instead</Button>}
          <Button kind="primary" disabled={!sealed} onClick={sealed && acting(run, sealed)}>
            {sealed
              ? `Open ${chosen.map((id) => colourOf(id).name).join(' and ')}`
              : `Pick ${chosen.length ? 'one more' : 'two'}`}
          </Button>
        </>
      }
    >
      <ul class="colour-choices">
        {guide.colours.map(({ id, name, icon, blurb }) => (
          <li key={id}>
            <button
              type="button"
              style={cardTones({ colours: [id] })}
              aria-pressed={chosen.includes(id)}
              onClick={() => toggle(id)}
            >
              <span class="colour-emblem">
                <Icon name={icon} />
              </span>
              <b class="colour-name">{name}</b>
              <span class="colour-blurb">{blurb}</span>
              <span class="colour-styles">
                {guide.archetypes
                  .filter(({ colour }) => colour === id)
                  .map((archetype) => (
                    <span key={archetype.id}>
                      <b>
                        <Icon name={archetype.icon} /> {archetype.name}
                      </b>{' '}
                      <span class="style-blurb">{archetype.blurb}</span>
                    </span>
                  ))}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Step>
  );
}

export function Draft({ run, guide }: PhaseProps) {
  const { pack, picked, picks } = run.draft!;
  const [key, setKey] = useState<number>();
  const chosen = pack.find((card) => card.key === key);
  const taken = inDeckOrder(picked, guide);
  const pick = (key: number) => acting(run, { type: 'pick', key });
  return (
    <Step
      title={`Pick ${picked.length + 1} of ${picks}`}
      text="Take one card and pass the rest to the bots. A deck of two colours can pay for the most."
      footer={
        <>
          <span class="row grow">
            {guide.colours.map(({ id }) => {
              const count = taken.filter(({ colours }) => colours.includes(id)).length;
              return (
                count > 0 && (
                  <span
                    key={id}
                    role="img"
                    aria-label={`${counted(count, `${colourOf(id).name} card`)} picked`}
                  >
                    <Pip colour={id} /> {count}
                  </span>
                )
              );
            })}
          </span>
          <Button kind="primary" disabled={!chosen} onClick={chosen && pick(chosen.key)}>
            {chosen ? `Take ${guide.cards[chosen.card]!.name}` : 'Choose a card'}
          </Button>
        </>
      }
    >
      <ul class="run-cards" aria-label="The pack">
        {pack.map((offer) => (
          <li key={offer.key}>
            <PickableCard
              card={guide.cards[offer.card]!}
              chosen={offer === chosen}
              tag={offer === chosen && 'Press again to take'}
              onPick={
                offer === chosen ? () => act(run, { type: 'pick', key: offer.key }) : () => setKey(offer.key)
              }
            />
          </li>
        ))}
      </ul>
      <ul class="row centred" aria-label="Your picks">
        {taken.map((card, at) => (
          <li key={at}>
            <CardName card={card} />
          </li>
        ))}
      </ul>
    </Step>
  );
}
