import { useState } from 'preact/hooks';
import type { CardCounts } from '../../../game/model.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Pip } from '../art/card.tsx';
import { isEcho } from '../shell/echo.ts';
import { send } from '../state/connection.ts';
import { attempt } from '../state/failure.ts';
import { colourOf, world } from '../state/world.ts';

interface Props {
  onTake(name: string, cards: CardCounts): void;
  onClose(): void;
}

export function Suggestion({ onTake, onClose }: Props) {
  const [colours, setColours] = useState<string[]>([]);
  const toggle = (id: string) =>
    setColours(colours.includes(id) ? colours.filter((other) => other !== id) : [...colours, id]);
  async function build() {
    const { cards } = await send('deck.suggest', colours.length > 0 ? { colours } : {});
    onTake(colours.map((id) => colourOf(id).name).join(' and ') || 'Suggested deck', cards);
  }
  return (
    <Dialog title="Suggest a deck" onClose={onClose}>
      <p>Pick one or two colours to build around, or none to use whichever you are strongest in.</p>
      {world().colours.map(({ id, name, blurb }) => (
        <label key={id} class="relic-line">
          <input type="checkbox" checked={colours.includes(id)} onChange={() => toggle(id)} />
          <Pip colour={id} />
          <span class="small">
            <b>{name}.</b> {blurb}
          </span>
        </label>
      ))}
      <div class="row actions">
        <Button kind="primary" onClick={(event) => isEcho('suggest', event) || attempt(build)}>
          Build it
        </Button>
      </div>
    </Dialog>
  );
}
