import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Region } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { Portrait } from '../art/portrait.tsx';
import { narrow } from '../shell/narrow.ts';
import { href } from '../state/route.ts';
import { world } from '../state/world.ts';
import { layOut, type Place } from './layout.ts';
import { standingOf } from './progress.ts';

interface Props {
  region: Region;
  selected: string;
  next: string | undefined;
}

export function RegionMap({ region, selected, next }: Props) {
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
                <g key={from + id} class={classes(standingOf(from) === 'beaten' && 'trodden')}>
                  <path d={road(places.get(from)!, places.get(id)!)} />
                  <path d={road(places.get(from)!, places.get(id)!)} />
                </g>
              )),
          )}
        </svg>
        <ul class="stages" aria-label={`Stages of ${region.name}`}>
          {stages.map(({ id, name, monster }) => {
            const [x, y] = point(places.get(id)!);
            const standing = standingOf(id);
            return (
              <li key={id} style={{ left: `${x}%`, top: `${y}%` }}>
                <a
                  class={classes('stage', standing, monster.boss && 'boss')}
                  href={href('world', id)}
                  aria-current={id === selected || undefined}
                >
                  <Portrait art={monster} tone={region.hex} />
                  <span class="stage-name">{name}</span>
                  <span class="sr-only">
                    , {monster.boss && 'boss, '}
                    {standing}
                  </span>
                  {standing !== 'open' && (
                    <span class="stage-mark">
                      {standing === 'beaten' ? <Glyph name="check" /> : <Icon name="padlock" />}
                    </span>
                  )}
                  {standing === 'open' && <span class="stage-flag">{id === next ? 'Next' : 'Open'}</span>}
                </a>
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
