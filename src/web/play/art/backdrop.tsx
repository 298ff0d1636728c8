import { useId, useMemo } from 'preact/hooks';
import { Random } from '../../../core/random.ts';
import type { Region } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { iconUrl } from '../../ui/paths.ts';
import './backdrop.css';
import { imageUrl } from './picture.tsx';
import { cutLayers, HORIZONS } from './terrain.ts';

export type Scene = Pick<Region, 'id' | 'hex' | 'scenery' | 'motifs' | 'image'>;

const HALOS = [620, 430, 270, 150];

function compose({ id, scenery, motifs }: Scene) {
  const random = Random.fromSeed(id);
  const draw = () => random.float();
  return {
    layers: cutLayers(scenery, draw),
    sun: draw() < 0.5 ? 960 : 1060,
    stars: Array.from({ length: 60 }, () => `M${draw() * 1600} ${draw() * draw() * 420}h.1`).join(''),
    props: [...motifs, ...motifs].slice(0, 6).map((icon, at) => ({
      icon,
      x: [70, 1430, 420, 1090, 230, 1270][at]! + draw() * 60,
      size: 60 + draw() * 50,
    })),
  };
}

/** A region's landscape, filling the nearest positioned ancestor. */
export function Backdrop({ scene, dim }: { scene: Scene; dim?: boolean }) {
  const mask = useId();
  return useMemo(() => {
    if (scene.image)
      return <img class={classes('backdrop', dim && 'dim')} src={imageUrl(scene.image)} alt="" />;
    const { layers, sun, stars, props } = compose(scene);
    return (
      <div class={classes('backdrop', dim && 'dim')} style={{ '--tone': scene.hex }} aria-hidden="true">
        <svg viewBox="0 0 1600 900" preserveAspectRatio="xMidYMid slice" role="presentation">
          <path class="stars" d={stars} />
          {HALOS.map((radius) => (
            <circle key={radius} class="halo" cx={sun} cy="165" r={radius} />
          ))}
          <circle class="sun" cx={sun} cy="165" r="68" />
          <mask id={mask} style={{ maskType: 'alpha' }}>
            {props.map(({ icon, x, size }) => (
              <image
                key={x}
                href={iconUrl(icon)}
                x={x}
                y={HORIZONS[2]! - size - 6}
                width={size}
                height={size}
              />
            ))}
          </mask>
          {layers.map((path, depth) => (
            <g key={depth} class="layer" style={{ '--depth': depth }}>
              {depth === 2 && <rect y="500" width="1600" height="200" mask={`url(#${mask})`} />}
              <path class="rim" d={path} />
              <path d={path} />
            </g>
          ))}
        </svg>
      </div>
    );
  }, [scene, dim, mask]);
}
