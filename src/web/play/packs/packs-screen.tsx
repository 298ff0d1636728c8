/** The packs screen: unopened packs and the shop. */
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../../../core/groups.ts';
import { counted } from '../../../core/words.ts';
import type { Failure } from '../../../protocol/socket.ts';
import type { PackTerms } from '../../../protocol/state.ts';
import { attempt } from '../../client/errors.ts';
import { send, uuid } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { PackArt } from '../art/pack-art.tsx';
import { Waiting } from '../state/loading.tsx';
import { addPack, player, updatePlayer } from '../state/player.ts';
import { go, href, route } from '../state/route.ts';
import { stageOf, world } from '../state/world.ts';
import { type OpenedPacks, Opening, openPacks } from './opening.tsx';
import { PackOddsView } from './pack-odds.tsx';
import { Salvage } from './salvage.tsx';
import './packs.css';

interface Props {
  pack: PackTerms;
  copies?: number;
  note?: string | undefined;
  children: ComponentChildren;
}

function PackTile({ pack, copies = 1, note, children }: Props) {
  const [reading, setReading] = useState(false);
  return (
    <li class="pack-tile panel">
      <PackArt pack={pack} />
      <div class="stack">
        <h3>
          {pack.name} {copies > 1 && `×${copies}`}
        </h3>
        {note && <p class="muted small">{note}</p>}
        <div class="row">
          {children}
          <Button
            kind="quiet"
            size="compact"
            aria-label={`Odds of ${pack.name}`}
            onClick={() => setReading(true)}
          >
            Odds
          </Button>
        </div>
      </div>
      {reading && (
        <Dialog title="True odds" onClose={() => setReading(false)}>
          <PackOddsView pack={pack} />
        </Dialog>
      )}
    </li>
  );
}

async function buy({ type }: PackTerms, price: number) {
  const { pack, currency } = await send('shop.buy', { request: uuid(), pack: type, price });
  updatePlayer({ currency });
  addPack(pack);
  toast(`Bought ${pack.name}.`, 'good');
}

function Shop() {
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

const MAX_FAILURES_SHOWN = 3;

function Failures({ failures }: { failures: Failure[] }) {
  const more = failures.length - MAX_FAILURES_SHOWN;
  return (
    <>
      {failures.slice(0, MAX_FAILURES_SHOWN).map(({ message, reference }, at) => (
        <p key={at} class="notice bad" role="alert">
          {message} {reference && !message.includes(reference) && `Reference: ${reference}`}
        </p>
      ))}
      {more > 0 && <p class="notice bad">{counted(more, 'more pack')} stayed unopened too. None is lost.</p>}
    </>
  );
}

/** Packs that failed to open, and that the host has opened since. */
function Retried() {
  const { retried } = player();
  if (retried.length === 0) return null;
  return (
    <ul class="shelf" aria-label="Packs that the host opened">
      {retried.map(({ pack, reference }) => (
        <PackTile
          key={pack.id}
          pack={pack}
          note={`It failed to open (${reference}), and the host has opened it for you.`}
        >
          <Button kind="primary" onClick={() => go(href('packs', pack.id))}>
            See what it held
          </Button>
        </PackTile>
      ))}
    </ul>
  );
}

function Shelf() {
  const { packs } = player();
  const stacks = groupBy(packs, ({ type, near }) => `${type} ${near}`);
  if (packs.length === 0) {
    return (
      <p class="panel muted">
        No unopened packs. Every win pays one: <a href={href('world')}>pick a fight</a>.
      </p>
    );
  }
  return (
    <ul class="shelf" aria-label="Unopened packs">
      {[...stacks].map(([kind, stack]) => {
        const pack = stack[0]!;
        const wonAt = stageOf(pack.stage)?.name;
        return (
          <PackTile key={kind} pack={pack} copies={stack.length} note={wonAt && `Won at ${wonAt}`}>
            <Button kind="primary" onClick={() => go(href('packs', pack.id))}>
              Open
            </Button>
          </PackTile>
        );
      })}
    </ul>
  );
}

const ALL = 'all';
/** What “Open all” last meant: going back to it must not open packs that have been won since. */
let batch: string[] = [];

function openAll() {
  batch = player().packs.map(({ id }) => id);
  go(href('packs', ALL));
}

/** The address names the pack being opened. Opening one twice shows the same cards, so a reload loses nothing. */
export function PacksScreen({ detail }: { detail: string | undefined }) {
  const [result, setResult] = useState<OpenedPacks & { of: unknown }>();
  const [done, setDone] = useState(0);
  // A new visit to the same address tries a failed pack again.
  const visit = route.value;
  const { packs, retried } = player();
  useEffect(() => {
    if (!detail) return;
    let wanted = true;
    setDone(0);
    openPacks(detail === ALL ? batch : [detail], (count) => wanted && setDone(count)).then(
      (packs) => wanted && setResult({ ...packs, of: visit }),
    );
    return () => {
      wanted = false;
    };
  }, [visit]);

  if (detail === ALL && result?.of !== visit) {
    return (
      <div class="waiting stack">
        <p role="status">
          Opened {whole(done)} of {counted(batch.length, 'pack')}…
        </p>
        <progress aria-label="Packs opened" value={done} max={batch.length} />
      </div>
    );
  }
  if (detail && result?.of !== visit) return <Waiting />;
  // A failure is no longer news once the host has opened its pack.
  const failed = ((detail && result?.failures) || []).filter(
    ({ reference }) => !retried.some((pack) => pack.reference === reference),
  );
  const failures = <Failures failures={failed} />;
  if (detail && result?.opened.length) {
    return (
      <div class="haul">
        {failures}
        <Opening key={detail} opened={result.opened} />
      </div>
    );
  }
  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow">Packs</h1>
        {packs.length > 1 && (
          <Button kind="primary" onClick={openAll}>
            Open all {whole(packs.length)}
          </Button>
        )}
      </div>
      {failures}
      <Retried />
      <Shelf />
      <Shop />
    </div>
  );
}
