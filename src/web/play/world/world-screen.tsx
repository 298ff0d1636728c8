/** The campaign’s map, a region at a time. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Region } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { Portrait } from '../art/pictures.tsx';
import { lastFought } from '../state/player.ts';
import { narrow } from '../state/preferences.ts';
import { go, href } from '../state/route.ts';
import { regionOf, stageOf, world } from '../state/world.ts';
import { layOut, type Place } from './layout.ts';
import { nextStage, stageStatus } from './progress.ts';
import { StagePanel } from './stage-panel.tsx';
import './world.css';

interface Props {
  region: Region;
  selected: string;
  next: string | undefined;
}

function RegionMap({ region, selected, next }: Props) {
  const map = useRef<HTMLDivElement>(null);
  const stages = world().stages.filter((stage) => stage.region === region.id);
  const { places, steps } = layOut(stages);
  const point = ({ along, across }: Place) => (narrow.value ? [across, along] : [along, across]);
  const road = (from: Place, to: Place) => {
    const along = (from.along + to.along) / 2;
    return `M${point(from)}C${point({ ...from, along })} ${point({ ...to, along })} ${point(to)}`;
  };
  useLayoutEffect(() => {
    map.current!.querySelector('[aria-current]')?.scrollIntoView({ block: 'center', inline: 'center' });
  }, [region.id]);

  return (
    <div class="map-window">
      <div ref={map} class="map" style={{ '--steps': steps }}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {stages.flatMap(({ id, requires }) =>
            requires
              .filter((from) => places.has(from))
              .map((from) => (
                <g key={from + id} class={classes(stageStatus(from) === 'beaten' && 'trodden')}>
                  <path d={road(places.get(from)!, places.get(id)!)} />
                  <path d={road(places.get(from)!, places.get(id)!)} />
                </g>
              )),
          )}
        </svg>
        <ul class="stages" aria-label={`Stages of ${region.name}`}>
          {stages.map(({ id, name, monster }) => {
            const [x, y] = point(places.get(id)!);
            const status = stageStatus(id);
            return (
              <li key={id} style={{ left: `${x}%`, top: `${y}%` }}>
                <a
                  class={classes('stage', status, monster.boss && 'boss')}
                  href={href('world', id)}
                  aria-current={id === selected || undefined}
                >
                  <Portrait art={monster} tone={region.hex} />
                  <span class="stage-name">{name}</span>
                  <span class="sr-only">
                    , {monster.boss && 'boss, '}
                    {status}
                  </span>
                  {status !== 'open' && (
                    <span class="stage-mark">
                      {status === 'beaten' ? <Glyph name="check" /> : <Icon name="padlock" />}
                    </span>
                  )}
                  {status === 'open' && <span class="stage-flag">{id === next ? 'Next' : 'Open'}</span>}
                </a>
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}

const stagesIn = (region: string) => world().stages.filter((stage) => stage.region === region);

function RegionTab({ region, current, onPick }: { region: Region; current: boolean; onPick(): void }) {
  const stages = stagesIn(region.id);
  const statuses = stages.map(({ id }) => stageStatus(id));
  const beaten = statuses.filter((status) => status === 'beaten').length;
  const locked = statuses.every((status) => status === 'locked');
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
