import { useState } from 'preact/hooks';
import type { PackTerms } from '../../../protocol/state.ts';
import { attempt } from '../../client/errors.ts';
import { send, uuid } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { addPack, player, updatePlayer } from '../state/player.ts';
import { world } from '../state/world.ts';
import { PackTile } from './pack-tile.tsx';
import { Salvage } from './salvage.tsx';

async function buy({ type }: PackTerms, price: number) {
  const { pack, currency } = await send('shop.buy', { request: uuid(), pack: type, price });
  updatePlayer({ currency });
  addPack(pack);
  toast(`Bought ${pack.name}.`, 'good');
}

export function Shop() {
  const [salvaging, setSalvaging] = useState(false);
  const { currency: unit, salvage, offers } = world().shop;
  const { currency, account } = player();
  return (
    <>
      <h2>Shop</h2>
      <ul class="shelf" aria-label="Shop">
        {offers.map(({ pack, price, description }) => {
          const short = price - currency;
          return (
            <PackTile
              key={pack.type}
              pack={pack}
              note={[description, short > 0 && `You need ${whole(short)} more ${unit}.`]
                .filter(Boolean)
                .join(' ')}
            >
              <Button
                aria-disabled={short > 0}
                onClick={(event) =>
                  short > 0 || isRepeatPress('buy', event) || attempt(() => buy(pack, price))
                }
              >
                Buy for {whole(price)} {unit}
              </Button>
            </PackTile>
          );
        })}
        <li class="pack-tile panel">
          <Icon name="anvil" class="anvil" />
          <div class="stack">
            <h3>Salvage</h3>
            <p class="muted small">
              {account.may.discard
                ? `Each spare card is worth ${salvage} ${unit}. Cards that your decks need are safe.`
                : 'Sign in with your recovery key to salvage cards: this session came by address alone.'}
            </p>
            <div>
              <Button disabled={!account.may.discard} onClick={() => setSalvaging(true)}>
                Choose cards
              </Button>
            </div>
          </div>
        </li>
      </ul>
      {salvaging && <Salvage onClose={() => setSalvaging(false)} />}
    </>
  );
}
