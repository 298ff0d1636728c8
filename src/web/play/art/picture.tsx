import type { Art } from '../../../game/model.ts';
import { Icon } from '../../ui/icon.tsx';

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
