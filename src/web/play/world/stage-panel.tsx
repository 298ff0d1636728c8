import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { StageDetail, StageSummary } from '../../../protocol/world.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { Portrait } from '../art/portrait.tsx';
import { RelicLine } from '../art/relic-line.tsx';
import { StatusBadges } from '../battle/fighter.tsx';
import { PackOddsView } from '../packs/pack-odds.tsx';
import { Waiting } from '../shell/waiting.tsx';
import { player } from '../state/player.ts';
import { useFetched } from '../state/use-loaded.ts';
import { regionOf, relicsOf } from '../state/world.ts';
import { Loadout } from './loadout.tsx';
import { lockedBy, standingOf, winsAt } from './progress.ts';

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
        {standingOf(stage.id) === 'locked' ? (
          <p class="notice">{lockedBy(stage)}</p>
        ) : (
          <Loadout stage={stage} />
        )}
      </div>
    </>
  );
}
