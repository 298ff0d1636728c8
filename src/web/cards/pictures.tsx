/**
 * The pictures that a list gives addresses for. They are on other sites, so none is fetched until the viewer turns
 * them on. Only https addresses are used, no referrer is sent, and the server never fetches one.
 *
 *     <PicturesSwitch cards={cards} /> // every CardTile and LargeCard follows it
 */
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../core/words.ts';
import { type Card, type Pictures, type Printing, picturesOf } from '../../packs/card.ts';
import { persisted } from '../client/storage.ts';
import { classes } from '../ui/classes.ts';
import { CheckField } from '../ui/fields.tsx';

const MAX_SITES_NAMED = 3;

export const picturesOn = persisted('cards.pictures', false);

/** The site of an https address that holds no password. */
function siteOf(address: string | undefined): string | undefined {
  if (!address || !URL.canParse(address)) return undefined;
  const { protocol, username, password, host } = new URL(address);
  return protocol === 'https:' && !username && !password ? host : undefined;
}

/** The addresses that may be fetched now. */
export function picturesToShow(card: Card, printing?: Printing): Pictures {
  if (!picturesOn.value) return {};
  const { front, back } = picturesOf(card, printing ?? card.printings[0]);
  return { ...(siteOf(front) && { front }), ...(siteOf(back) && { back }) };
}

/** The sites that these cards' pictures are on, and how many cards have a picture that is never fetched. */
export function usePictureSites(cards: readonly Card[]): { sites: string[]; unusable: number } {
  return useMemo(() => {
    const sites = new Set<string>();
    let unusable = 0;
    for (const card of cards) {
      const addresses = [undefined, ...card.printings].flatMap((each) =>
        Object.values(picturesOf(card, each)),
      );
      const found = addresses.flatMap((address) => siteOf(address) ?? []);
      for (const site of found) sites.add(site);
      if (addresses.length > 0 && found.length === 0) unusable++;
    }
    return { sites: [...sites], unusable };
  }, [cards]);
}

/** It shows only where the cards have pictures. The choice holds for every list in this browser. */
export function PicturesSwitch({ cards }: { cards: readonly Card[] }) {
  const { sites, unusable } = usePictureSites(cards);
  if (sites.length === 0 && unusable === 0) return null;
  const others = sites.length - MAX_SITES_NAMED;
  const named = sites.slice(0, MAX_SITES_NAMED).join(', ') + (others > 0 ? ` and ${others} more` : '');
  return (
    <div class="row small pictures-switch">
      {sites.length > 0 && (
        <CheckField
          label="Show the cards' pictures"
          checked={picturesOn.value}
          onChange={(isOn) => {
            picturesOn.value = isOn;
          }}
        />
      )}
      <span class="muted">
        {sites.length > 0 && `Your browser fetches them from ${named}, which will see your IP address. `}
        {unusable > 0 && `No picture is shown for ${counted(unusable, 'card')} without an https address.`}
      </span>
    </div>
  );
}

/** It covers the drawn card once it has loaded. If it fails, the drawn card stays. Key it by its address. */
export function Picture({ address, alt = '' }: { address: string; alt?: string }) {
  const [state, setState] = useState<'loading' | 'loaded' | 'failed'>('loading');
  if (state === 'failed') return null;
  return (
    <img
      class={classes('tile-picture', state)}
      referrerpolicy="no-referrer"
      loading="lazy"
      decoding="async"
      draggable={false}
      src={address}
      alt={alt}
      onLoad={() => setState('loaded')}
      onError={() => setState('failed')}
    />
  );
}
