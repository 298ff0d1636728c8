import { Random } from '../../../core/random.ts';
import type { Art } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Picture } from './picture.tsx';
import './portrait.css';

/** A star of `points` points, as a CSS polygon. */
function seal(points: number, inner: number): string {
  const corners = Array.from({ length: points * 2 }, (_, at) => {
    const [turn, radius] = [(at * Math.PI) / points, at % 2 ? inner : 50];
    return `${(50 + Math.sin(turn) * radius).toFixed(1)}% ${(50 - Math.cos(turn) * radius).toFixed(1)}%`;
  });
  return `polygon(${corners})`;
}

const COMMON = seal(28, 46.5);
const BOSS = seal(12, 40);

/** A figure on a printed seal, as wide as `--size`. Each strays a little from its region's hue; a boss's is gold and spiked. */
export function Portrait({ art, tone }: { art: Art & { boss?: boolean }; tone?: string | undefined }) {
  return (
    <span
      class={classes('portrait', art.boss && 'boss')}
      style={{
        '--tone': tone,
        '--turn': Random.fromSeed(art.icon).below(60) - 55,
        '--seal': art.boss ? BOSS : COMMON,
      }}
    >
      <span class="portrait-disc" />
      <Picture art={art} />
    </span>
  );
}
