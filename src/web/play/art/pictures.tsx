/** Pictures of monsters, cards and relics: the host’s own image, or else an icon. */
import { Random } from '../../../core/random.ts';
import type { Art, Relic } from '../../../game/model.ts';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { RulesText } from './rules-text.tsx';
import './pictures.css';

export const imageUrl = (path: string) => `/api/images/${path.split('/').map(encodeURIComponent).join('/')}`;

/** The host's own image, or else the icon printed twice, slightly out of register. */
export function Picture({ art }: { art: Art }) {
  if (art.image) return <img class="picture" src={imageUrl(art.image)} alt="" draggable={false} />;
  return (
    <span class="picture print">
      <Icon name={art.icon} />
      <Icon name={art.icon} />
    </span>
  );
}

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

type Shown = Omit<Relic, 'triggers'>;

export function RelicMark({ relic }: { relic: Shown }) {
  return relic.image ? (
    <img class="relic-image" src={imageUrl(relic.image)} alt="" />
  ) : (
    <Icon name={relic.icon} />
  );
}

export function RelicLine({ relic, note }: { relic: Shown; note: string }) {
  return (
    <div class="relic-line">
      <span class="move-mark">
        <RelicMark relic={relic} />
      </span>
      <p class="small">
        <b>
          {note}: {relic.name}.
        </b>{' '}
        <RulesText text={relic.text} explain />
      </p>
    </div>
  );
}
