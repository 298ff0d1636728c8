/** Landscapes behind the screens, drawn as layers of cut paper: SVG paths on a 1600 × 900 sheet, far to near. */
import { useId, useMemo } from 'preact/hooks';
import { Random } from '../../../core/random.ts';
import type { Region } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { iconUrl } from '../../ui/paths.ts';
import { imageUrl } from './pictures.tsx';
import './backdrop.css';

/** Landscapes as layers of cut paper: SVG paths on a 1600 × 900 sheet, far to near. */

type Draw = () => number;
/** A silhouette that stands on the line `y`. Shapes wind clockwise, so that overlaps stay filled. */
type Shape = (draw: Draw, y: number) => string;

const WIDTH = 1600;
const FOOT = 'V900H-200z';

/** Repeats a figure across the sheet, roughly every `gap`. */
function along(gap: number, figure: (x: number, y: number, size: number, draw: Draw) => string): Shape {
  return (draw, y) => {
    let path = '';
    for (let x = -draw() * gap; x < WIDTH + gap; x += gap * (0.5 + draw())) {
      path += figure(x, y, 0.55 + draw() * 0.7, draw);
    }
    return path;
  };
}

const hills =
  (rise: number, span = 420): Shape =>
  (draw, y) => {
    let path = `M-200 ${y}`;
    for (let x = -200; x < WIDTH; x += span) {
      const to = y - draw() * rise;
      path += `S${x + span / 2} ${to} ${x + span} ${to}`;
    }
    return path + FOOT;
  };

const waves =
  (span: number): Shape =>
  (draw, y) =>
    `M${-200 - draw() * span} ${y}${`q${span * 0.6} ${span * 0.3} ${span} 0`.repeat(2100 / span)}${FOOT}`;

const peaks = (height: number, width: number) =>
  along(width * 1.1, (x, y, size) => {
    const [w, h] = [width * size, height * size];
    return `M${x - w} ${y + 9}l${w * 0.5} ${-h * 0.55} ${w * 0.12} ${h * 0.06} ${w * 0.38} ${-h * 0.51} ${w * 0.35} ${h * 0.45} ${w * 0.15} ${h * 0.02} ${w * 0.5} ${h * 0.53}z`;
  });

const spikes = (height: number, width: number, gap: number) =>
  along(gap, (x, y, size, draw) => {
    return `M${x} ${y + 9}L${x + width * (draw() * 1.6 - 0.3)} ${y - height * size} ${x + width} ${y + 9}z`;
  });

const roof = (drop: number): Shape =>
  along(
    drop / 3,
    (x, _y, size) =>
      `M${x - drop / 2} 0h${drop}l${-drop * 0.38} ${drop * 0.3}L${x} ${drop * size}l${-drop * 0.1} ${drop * (0.35 - size)}z`,
  );

const pines = (height: number, gap: number) =>
  along(gap, (x, y, size) =>
    [0, 1, 2, 3]
      .map((tier) => {
        const h = height * size;
        const w = h * (0.24 - tier * 0.045);
        return `M${x - w} ${y + 5 - tier * h * 0.2}l${w} ${-h * 0.42} ${w} ${h * 0.42}z`;
      })
      .join(''),
  );

const disc = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 1 0 1z`;
const box = (x: number, y: number, w: number, h: number) => `M${x} ${y + 9}v${-h - 9}h${w}v${h + 9}z`;

const trees = (height: number, gap: number) =>
  along(gap, (x, y, size) => {
    const h = height * size;
    const crown = disc(x, y - h * 0.75, h * 0.26) + disc(x - h * 0.2, y - h * 0.55, h * 0.2);
    return box(x - h * 0.03, y, h * 0.06, h * 0.6) + crown + disc(x + h * 0.22, y - h * 0.56, h * 0.19);
  });

const reeds = (height: number, gap: number) =>
  along(gap, (x, y, size, draw) => {
    const [h, lean] = [height * size, (draw() - 0.5) * height * 0.5];
    const head = size > 0.95 ? `M${x + lean} ${y - h + 30}a7 22 0 1 1 1 0z` : '';
    return `M${x} ${y + 9}Q${x} ${y - h / 2} ${x + lean} ${y - h}Q${x + 7} ${y - h / 2} ${x + 9} ${y + 9}z${head}`;
  });

const clouds = (radius: number) =>
  along(radius * 1.1, (x, y, size) => disc(x, y + radius * 0.3, radius * size));

const towers = (height: number, gap: number) =>
  along(gap, (x, y, size, draw) => {
    const [w, h] = [height * (0.16 + draw() * 0.2), height * size * size];
    const top =
      draw() < 0.7
        ? `M${x - 7} ${y - h + 1}l${w / 2 + 7} ${-w} ${w / 2 + 7} ${w}z`
        : disc(x + w / 2, y - h, w / 2);
    return box(x, y, w, h) + top;
  });

const columns = (height: number, gap: number) =>
  along(gap, (x, y, size) => {
    const w = height * 0.13;
    if (size < 0.95)
      return `M${x} ${y + 9}v${-height * size * 0.7}l${w * 0.4} ${w * 0.5} ${w * 0.6} ${-w * 0.2}V${y + 9}z`;
    const lintel = box(x - w * 0.4, y - height, w * 5, w * 0.6);
    return box(x, y, w, height) + box(x + w * 3, y, w, height) + lintel;
  });

const volcano: Shape = (draw, y) => {
  const x = 260 + draw() * 80;
  const smoke = [0, 1, 2, 3, 4].map((puff) =>
    disc(x + puff * puff * 13, y - 385 - puff * 38, 22 + puff * 13),
  );
  return `M${x - 480} ${y}q330 -110 420 -350l40 16 35 -12 45 6q90 240 460 340z${smoke.join('')}`;
};

const windmills = along(620, (x, y, size) => {
  const h = 170 * size;
  const sails = [0.5, 2.07, 3.64, 5.21].map((turn) => {
    const tip = (by: number) =>
      `${x + Math.cos(turn + by) * h * 0.7} ${y - h + Math.sin(turn + by) * h * 0.7}`;
    return `M${x} ${y - h}L${tip(0)} ${tip(0.32)}z`;
  });
  return `M${x - h * 0.24} ${y + 9}l${h * 0.13} ${-h} ${h * 0.11} ${-h * 0.15} ${h * 0.11} ${h * 0.15} ${h * 0.13} ${h}z${sails.join('')}`;
});

const flat = hills(14);

const SCENES: Record<Region['scenery'], Shape[][]> = {
  forest: [[hills(130)], [hills(30), pines(190, 55)], [hills(30), pines(300, 170)], [flat, reeds(70, 30)]],
  fields: [
    [hills(150)],
    [hills(50), windmills, trees(80, 190)],
    [hills(50), trees(170, 420)],
    [flat, reeds(90, 16)],
  ],
  marsh: [
    [hills(60), trees(150, 110)],
    [flat, trees(260, 380)],
    [waves(150), reeds(150, 45)],
    [flat, reeds(190, 38)],
  ],
  coast: [[flat, peaks(170, 300)], [waves(70), spikes(150, 110, 480)], [waves(120)], [waves(200)]],
  desert: [
    [flat, spikes(210, 420, 620)],
    [hills(110, 520)],
    [hills(90, 600), columns(150, 800)],
    [hills(70, 700)],
  ],
  mountains: [[flat, peaks(330, 300)], [flat, peaks(230, 240)], [hills(40), pines(130, 90)], [hills(50)]],
  volcano: [
    [flat, volcano, peaks(130, 220)],
    [flat, peaks(150, 190)],
    [hills(40), spikes(130, 50, 190)],
    [flat, peaks(70, 110)],
  ],
  ice: [
    [flat, peaks(290, 210)],
    [flat, spikes(220, 80, 90)],
    [hills(40), spikes(170, 60, 220)],
    [flat, spikes(90, 36, 60)],
  ],
  caves: [
    [flat, roof(380), spikes(240, 120, 150)],
    [hills(40), roof(270), spikes(200, 90, 240)],
    [hills(40), roof(170)],
    [flat, spikes(120, 60, 130)],
  ],
  ruins: [
    [hills(110), towers(170, 330)],
    [hills(20), columns(210, 210)],
    [hills(30), columns(300, 520)],
    [flat, reeds(70, 34)],
  ],
  city: [[flat, towers(230, 70)], [flat, towers(190, 85)], [flat, towers(130, 75)], [hills(30)]],
  sky: [
    [flat, clouds(110), towers(260, 420)],
    [flat, clouds(85)],
    [flat, clouds(95)],
    [flat, clouds(70)],
  ],
};

const HORIZONS = [490, 580, 690, 820];

function terrainPaths(scenery: Region['scenery'], draw: Draw): string[] {
  return SCENES[scenery].map((shapes, depth) =>
    shapes.map((shape) => shape(draw, HORIZONS[depth]!)).join(''),
  );
}

export type Scene = Pick<Region, 'id' | 'hex' | 'scenery' | 'motifs' | 'image'>;

const HALOS = [620, 430, 270, 150];

function compose({ id, scenery, motifs }: Scene) {
  const random = Random.fromSeed(id);
  const draw = () => random.float();
  return {
    layers: terrainPaths(scenery, draw),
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
