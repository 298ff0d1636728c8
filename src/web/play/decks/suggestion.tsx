import { useState } from 'preact/hooks';
import type { CardCounts } from '../../../game/model.ts';
import { attempt } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Pip } from '../art/card.tsx';
import { colourOf, world } from '../state/world.ts';

interface Props {
  /** With a name, the cards make a new deck. */
  onTake(cards: CardCounts, newName?: string): void;
  onClose(): void;
}

/** Decks of more colours can seldom pay for their cards, so a further pick replaces the oldest. */
const MOST_COLOURS = 2;

export function Suggestion({ onTake, onClose }: Props) {
  const [colours, setColours] = useState<string[]>([]);
  const toggle = (id: string) =>
    setColours(
      colours.includes(id) ? colours.filter((other) => other !== id) : [...colours, id].slice(-MOST_COLOURS),
    );
  async function build(asNew: boolean) {
    const { cards } = await send('deck.suggest', colours.length > 0 ? { colours } : {});
    const name = colours.map((id) => colourOf(id).name).join(' and ') || 'Suggested deck';
    onTake(cards, asNew ? name : undefined);
  }
  return (
    <Dialog title="Suggest a deck" onClose={onClose}>
      <p>Pick one or two colours to build around, or none to use whichever you are strongest in.</p>
      {world().colours.map(({ id, name, blurb }) => (
        <label key={id} class="row">
          <input type="checkbox" checked={colours.includes(id)} onChange={() => toggle(id)} />
          <Pip colour={id} />
          <span class="grow small">
            <b>{name}.</b> {blurb}
          </span>
        </label>
      ))}
      <div class="row actions">
        <Button onClick={(event) => isRepeatPress('suggest', event) || attempt(() => build(false))}>
          Rebuild this deck
        </Button>
        <Button
          kind="primary"
          onClick={(event) => isRepeatPress('suggest', event) || attempt(() => build(true))}
        >
          Build a new deck
        </Button>
      </div>
    </Dialog>
  );
}
