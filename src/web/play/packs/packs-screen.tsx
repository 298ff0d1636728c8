import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../../../core/groups.ts';
import type { Failure } from '../../../protocol/answers.ts';
import { Button } from '../../ui/button.tsx';
import { Waiting } from '../shell/waiting.tsx';
import { player } from '../state/player.ts';
import { go, href, route } from '../state/route.ts';
import { stageOf } from '../state/world.ts';
import { type Haul, openPacks } from './open.ts';
import { Opening } from './opening.tsx';
import { PackTile } from './pack-tile.tsx';
import './packs.css';
import { Shop } from './shop.tsx';

function Failures({ failures }: { failures: Failure[] }) {
  return failures.map(({ message, reference }, at) => (
    <p key={at} class="notice bad" role="alert">
      {message} {reference && !message.includes(reference) && `Reference: ${reference}`}
    </p>
  ));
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
  const [haul, setHaul] = useState<Haul & { of: unknown }>();
  // A new visit to the same address tries a failed pack again.
  const visit = route.value;
  const { packs } = player();
  useEffect(() => {
    if (!detail) return;
    openPacks(detail === ALL ? batch : [detail]).then((done) => setHaul({ ...done, of: visit }));
  }, [visit]);

  if (detail && haul?.of !== visit) return <Waiting />;
  const failures = <Failures failures={(detail && haul?.failures) || []} />;
  if (detail && haul?.opened.length) {
    return (
      <div class="haul">
        {failures}
        <Opening key={detail} opened={haul.opened} />
      </div>
    );
  }
  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow">Packs</h1>
        {packs.length > 1 && (
          <Button kind="primary" onClick={openAll}>
            Open all {packs.length}
          </Button>
        )}
      </div>
      {failures}
      <Shelf />
      <Shop />
    </div>
  );
}
