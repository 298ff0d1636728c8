import { useState } from 'preact/hooks';
import type { Region } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { narrow } from '../shell/narrow.ts';
import { lastFought } from '../state/loadout.ts';
import { go, href } from '../state/route.ts';
import { regionOf, stageOf, world } from '../state/world.ts';
import { nextStage, standingOf } from './progress.ts';
import { RegionMap } from './region-map.tsx';
import { StagePanel } from './stage-panel.tsx';
import './world.css';

const stagesIn = (region: string) => world().stages.filter((stage) => stage.region === region);

function RegionTab({ region, current, onPick }: { region: Region; current: boolean; onPick(): void }) {
  const stages = stagesIn(region.id);
  const standings = stages.map(({ id }) => standingOf(id));
  const beaten = standings.filter((standing) => standing === 'beaten').length;
  const locked = standings.every((standing) => standing === 'locked');
  const progress = locked ? 'locked' : `${beaten} of ${stages.length} beaten`;
  return (
    <button
      type="button"
      class={classes('region-tab', locked && 'locked')}
      style={{ '--tone': region.hex, '--share': `${(beaten / stages.length) * 100}%` }}
      aria-pressed={current}
      aria-label={`${region.name}, ${progress}`}
      onClick={onPick}
      {...tip({ name: region.name, text: `${region.blurb} (${progress})` })}
    >
      {beaten === stages.length ? (
        <Glyph name="check" />
      ) : (
        <Icon name={locked ? 'padlock' : stages.at(-1)!.monster.icon} />
      )}
      <span class="region-name">{region.name}</span>
      <span class="progress" />
    </button>
  );
}

export function WorldScreen({ detail }: { detail: string | undefined }) {
  const { regions, stages } = world();
  const [browsed, browse] = useState<string>();
  const asked = stageOf(detail);
  const home = browsed ?? stageOf(lastFought.value ?? undefined)?.region;
  const next = nextStage(home);
  const fallback = browsed && next?.region !== browsed ? stagesIn(browsed)[0] : next;
  const stage = asked ?? fallback ?? stages.at(-1)!;
  const region = regionOf(stage.id);
  const showRegion = (id: string) => {
    browse(id);
    go(href('world'), { replace: true });
  };

  return (
    <div class="world">
      <Backdrop scene={region} />
      <nav class="atlas" aria-label="Regions">
        {regions
          .filter(({ id }) => stagesIn(id).length > 0)
          .map((each) => (
            <RegionTab
              key={each.id}
              region={each}
              current={each === region}
              onPick={() => showRegion(each.id)}
            />
          ))}
      </nav>
      <header class="region-title">
        <h1>{region.name}</h1>
        <p>
          {next ? region.blurb : 'Every monster has fallen. The cards that you lack are still out there.'}
        </p>
      </header>
      <RegionMap region={region} selected={stage.id} next={next?.id} />
      {!narrow.value && (
        <aside class="stage-side paper" aria-label="The chosen stage">
          <h2>{stage.name}</h2>
          <StagePanel stage={stage} />
        </aside>
      )}
      {narrow.value && asked && (
        <Dialog title={stage.name} onClose={() => showRegion(region.id)}>
          <StagePanel stage={stage} />
        </Dialog>
      )}
    </div>
  );
}
