/** A run's packs: the wrapper, the odds, and the screen where a won pack waits to be opened. */
import { useState } from 'preact/hooks';
import type { RunGuide } from '../../../game/run/model.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { sortedBy } from '../../ui/sort.ts';
import { Wrapper } from '../art/pack-art.tsx';
import { RelicLine } from '../art/pictures.tsx';
import { OddsTable } from '../packs/odds-table.tsx';
import { TEAR_MS, Tearing } from '../packs/reveal.tsx';
import { playSound } from '../shell/sound.ts';
import { prefersNoMotion } from '../state/preferences.ts';
import { colourOf } from '../state/world.ts';
import './pack.css';
import { inDeckOrder, type PhaseProps, Step } from './parts.tsx';
import { act } from './state.ts';

interface PackProps {
  pack: RunGuide['packs'][number];
  guide: RunGuide;
}

export const packOf = (id: string | null | undefined, { packs }: RunGuide) =>
  packs.find((pack) => pack.id === id);

export const archetypeOf = ({ pack, guide }: PackProps) =>
  guide.archetypes.find(({ id }) => id === pack.archetype);

export function RunPackArt({ pack, guide }: PackProps) {
  const archetype = archetypeOf({ pack, guide });
  const colour = pack.colour ?? archetype?.colour;
  return (
    <Wrapper
      id={pack.id}
      colours={colour ? [colour] : undefined}
      icons={archetype && [archetype.icon]}
      label={colour ? colourOf(colour).name : 'Run pack'}
    />
  );
}

function PackOdds({ pack, guide }: PackProps) {
  const cards = sortedBy(
    inDeckOrder(Object.keys(pack.odds), guide),
    ({ number, rarity }) => (rarity === 'rare' ? 0 : 100) - pack.odds[number]!,
  );
  return (
    <>
      <p>
        {archetypeOf({ pack, guide })?.blurb} {pack.description}
      </p>
      <OddsTable
        cards={cards.map(({ number }) => ({ number, perPack: pack.odds[number]! }))}
        firstListed={14}
        faces={guide.cards}
        detail={{ heading: 'Rarity', of: (number) => guide.cards[number]!.rarity }}
      />
    </>
  );
}

export function OddsButton({ pack, guide, size }: PackProps & { size?: 'compact' }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size={size} aria-label={`Odds of ${pack.name}`} onClick={() => setOpen(true)}>
        Odds
      </Button>
      {isOpen && (
        <Dialog title={pack.name} onClose={() => setOpen(false)}>
          <PackOdds pack={pack} guide={guide} />
        </Dialog>
      )}
    </>
  );
}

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
      text={`You beat ${run.story.at(-1)!.monster.name}${healed > 0 ? ` and healed ${healed} HP` : ''}. Your prize: ${pack.name}.`}
      footer={
        <>
          <OddsButton pack={pack} guide={guide} />
          <Button kind="primary" size="large" busy={tearing} onClick={open}>
            Open the pack
          </Button>
        </>
      }
    >
      <button type="button" class="won-pack" aria-label={pack.name} tabIndex={-1} onClick={open}>
        <Tearing torn={tearing}>
          <RunPackArt pack={pack} guide={guide} />
        </Tearing>
      </button>
      {relic && (
        <div class="panel won-relic">
          <RelicLine relic={relic} note="New relic" />
        </div>
      )}
    </Step>
  );
}
