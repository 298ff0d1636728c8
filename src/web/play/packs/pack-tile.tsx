import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { PackTerms } from '../../../protocol/state.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { PackArt } from '../art/pack-art.tsx';
import { PackOddsView } from './pack-odds.tsx';

interface Props {
  pack: PackTerms;
  copies?: number;
  note?: string | undefined;
  children: ComponentChildren;
}

export function PackTile({ pack, copies = 1, note, children }: Props) {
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
