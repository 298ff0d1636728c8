/** One stage: its monster, its pack, and the way into its battle. */
import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { StageDetail, StageSummary } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { Portrait, RelicLine, RelicMark } from '../art/pictures.tsx';
import { RulesText, termsIn } from '../art/rules-text.tsx';
import { battle, startBattle } from '../battle/campaign.ts';
import { StatusBadges } from '../battle/fighter.tsx';
import { unsavedDeck } from '../decks/deck-edits.ts';
import { DeckChoice } from '../decks/deck-list.tsx';
import { PackOddsView } from '../packs/pack-odds.tsx';
import { useFetched, Waiting } from '../state/loading.tsx';
import { chosenDeck, chosenRelics, player, relicChoice } from '../state/player.ts';
import { href } from '../state/route.ts';
import { regionOf, relicsOf, world } from '../state/world.ts';
import { lockedBy, stageStatus, winsAt } from './progress.ts';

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
function Loadout({ stage }: { stage: StageSummary }) {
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
      {unsavedDeck(deck.id) && (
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

const TABS = [
  { id: 'moves', label: 'Moves' },
  { id: 'card', label: 'Dice card' },
  { id: 'pack', label: 'Pack odds' },
];

export function StagePanel({ stage }: { stage: StageSummary }) {
  const [tab, setTab] = useState('moves');
  const { value, error } = useFetched<StageDetail>(`/api/stages/${encodeURIComponent(stage.id)}`);
  const { name, blurb, hp, boss } = stage.monster;
  const monster = value?.monster;
  const wins = winsAt(stage.id);
  return (
    <>
      <div class="stage-facts stack">
        <div class="stage-foe">
          <Portrait art={stage.monster} tone={regionOf(stage.id).hex} />
          <div class="stack">
            <h3>{name}</h3>
            <div class="badges">
              <span class="chip">{hp} HP</span>
              {boss && <span class="chip">Boss</span>}
              {wins > 0 && <span class="chip good">{counted(wins, 'win')}</span>}
              {monster && <StatusBadges statuses={monster.statuses} />}
            </div>
            <p class="muted small">{blurb}</p>
          </div>
        </div>
        {relicsOf(stage.relics).map((relic) => (
          <RelicLine
            key={relic.id}
            relic={relic}
            note={player().relics.includes(relic.id) ? 'Won' : 'Guards a relic'}
          />
        ))}
        <Tabs label="About this stage" tabs={TABS} selected={tab} onSelect={setTab}>
          {tab === 'pack' ? (
            <PackOddsView pack={stage.pack} />
          ) : !monster ? (
            <Waiting error={error} />
          ) : (
            <>
              {tab === 'moves' ? <MoveList monster={monster} /> : <MonsterCard monster={monster} />}
              <p class="muted small">{monster.temper}</p>
            </>
          )}
        </Tabs>
      </div>
      <div class="stage-go stack">
        {stageStatus(stage.id) === 'locked' ? (
          <p class="notice">{lockedBy(stage)}</p>
        ) : (
          <Loadout stage={stage} />
        )}
      </div>
    </>
  );
}
