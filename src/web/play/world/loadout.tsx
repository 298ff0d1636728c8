import { useState } from 'preact/hooks';
import type { StageSummary } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { RelicMark } from '../art/relic-line.tsx';
import { RulesText, termsIn } from '../art/rules-text.tsx';
import { startBattle } from '../battle/commands.ts';
import { battle } from '../battle/director.ts';
import { DeckChoice } from '../decks/deck-choice.tsx';
import { draftOf } from '../decks/drafts.ts';
import { chosenDeck, chosenRelics, relicChoice } from '../state/loadout.ts';
import { player } from '../state/player.ts';
import { href } from '../state/route.ts';
import { relicsOf, world } from '../state/world.ts';

function RelicPicker({ onClose }: { onClose(): void }) {
  const worn = chosenRelics();
  const { relicSlots } = world().deckRules;
  // With every slot taken, a new relic replaces the one that was put on first.
  const toggle = (id: string) => {
    relicChoice.value = worn.includes(id)
      ? worn.filter((other) => other !== id)
      : [...worn, id].slice(-relicSlots);
  };
  return (
    <Dialog title="Relics" onClose={onClose}>
      <p class="muted" role="status">
        Wearing {worn.length} of {relicSlots}. Bosses guard the others.
      </p>
      {relicsOf(player().relics).map((relic) => (
        <label key={relic.id} class="relic-line">
          <input
            type="checkbox"
            checked={worn.includes(relic.id)}
            onChange={() => toggle(relic.id)}
            {...tip(...termsIn(relic.text))}
          />
          <span class="move-mark">
            <RelicMark relic={relic} />
          </span>
          <span class="small" {...tip(...termsIn(relic.text))}>
            <b>{relic.name}.</b> <RulesText text={relic.text} />
          </span>
        </label>
      ))}
      <div class="row actions">
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

/** The deck and relics to bring, and the way in. */
export function Loadout({ stage }: { stage: StageSummary }) {
  const [picking, setPicking] = useState(false);
  const { relics } = player();
  const deck = chosenDeck();
  const worn = relicsOf(chosenRelics());
  const { relicSlots } = world().deckRules;
  if (battle.value?.status === 'active') {
    return (
      <a class="button primary large" href={href('battle')}>
        Return to your battle
      </a>
    );
  }
  return (
    <>
      <div class="row">
        <DeckChoice />
        {relics.length > 0 && (
          <Button
            aria-label={`Relics: ${worn.length} of ${relicSlots} worn`}
            onClick={() => setPicking(true)}
          >
            {worn.map((relic) => (
              <RelicMark key={relic.id} relic={relic} />
            ))}
            Relics {worn.length}/{relicSlots}
          </Button>
        )}
      </div>
      {draftOf(deck.id) && (
        <p class="small bad">
          This deck has <a href={href('decks', deck.id)}>unsaved changes</a>; you would fight without them.
        </p>
      )}
      <Button kind="primary" size="large" onClick={() => startBattle(stage.id)}>
        <Icon name="crossed-swords" /> Fight
      </Button>
      {picking && <RelicPicker onClose={() => setPicking(false)} />}
    </>
  );
}
