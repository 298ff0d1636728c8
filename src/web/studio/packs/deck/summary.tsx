import type { ComponentChildren } from 'preact';
import { counted } from '../../../../core/words.ts';
import {
  checkDeck,
  costOf,
  isLed,
  LONGEST_NAME,
  type Pool,
  partsOf,
  type SealedDeck,
} from '../../../../packs/sealed/deck.ts';
import { makeDeckCsv, makeDeckText, makeSwudbDeck, suitsSwudb } from '../../../../packs/sealed/formats.ts';
import { Button } from '../../../ui/button.tsx';
import { copyText, download } from '../../../ui/download.ts';
import { NumberField, TextField } from '../../common/fields.tsx';
import { DownloadButton, Panel } from '../../common/pieces.tsx';
import { Verdict } from '../../common/status.tsx';
import { safeName, sentence } from '../../common/words.ts';
import { PrintButton } from '../../print/button.tsx';
import type { ListSource } from '../setup.ts';
import { changeWork } from '../state.ts';

interface Props {
  deck: SealedDeck;
  pool: Pool;
  fewest: number;
  source: ListSource;
  onChange(changes: Partial<SealedDeck>): void;
  /** The deck's cards. */
  children: ComponentChildren;
}

const DEAREST = 7;

export function DeckSummary({ deck, pool, fewest, source, onChange, children }: Props) {
  const problems = checkDeck(deck, pool, fewest);
  const { leader, base, main } = partsOf(deck, pool);
  const printed = [leader?.id ?? [], base?.id ?? [], deck.cards].flat();
  const stem = safeName(deck.name || 'sealed-deck');
  const curve = Array.from({ length: DEAREST + 1 }, (_, cost) =>
    main.reduce(
      (total, { card, count }) =>
        total + (Math.min(DEAREST, Math.round(costOf(card) ?? -1)) === cost ? count : 0),
      0,
    ),
  );
  return (
    <Panel title="Deck" aside={<b class="deck-count">{`${deck.cards.length} / ${fewest}`}</b>}>
      <p role="status" class="small">
        {printed.length === 0 ? (
          'Nothing is chosen yet.'
        ) : (
          <Verdict good={problems.length === 0}>
            {problems.map(({ message }) => sentence(message)).join(' ') || 'The deck is legal.'}
          </Verdict>
        )}
      </p>
      {pool.some((card) => costOf(card) !== undefined) && (
        <div
          class="cost-curve"
          role="img"
          aria-label={curve.map((count, cost) => `${counted(count, 'card')} at cost ${cost}`).join(', ')}
        >
          {curve.map((count, cost) => (
            <div key={cost}>
              {count || ''}
              <i style={{ height: `${(36 * count) / Math.max(6, ...curve)}px` }} />
              <span class="muted">{cost === DEAREST ? `${cost}+` : cost}</span>
            </div>
          ))}
        </div>
      )}
      {children}
      <div class="row fields">
        <TextField
          label="Deck name"
          class="grow"
          value={deck.name}
          maxLength={LONGEST_NAME}
          placeholder="Sealed deck"
          onInput={(name) => onChange({ name })}
        />
        <TextField
          label="Author"
          class="grow"
          value={deck.author}
          maxLength={LONGEST_NAME}
          onInput={(author) => onChange({ author })}
        />
        {!isLed(pool) && (
          <NumberField
            label="Fewest cards"
            value={fewest}
            min={1}
            max={500}
            onInput={(fewest) => changeWork(source, { fewest })}
          />
        )}
      </div>
      <div class="row">
        <DownloadButton onClick={() => download(`${stem}.txt`, makeDeckText(deck, pool))}>
          Text
        </DownloadButton>
        <DownloadButton onClick={() => download(`${stem}.csv`, makeDeckCsv(deck, pool))}>CSV</DownloadButton>
        {suitsSwudb(pool) && (
          <>
            <DownloadButton
              disabled={problems.length > 0}
              onClick={() => download(`${stem}.json`, makeSwudbDeck(deck, pool))}
            >
              SWUDB JSON
            </DownloadButton>
            <Button
              size="compact"
              disabled={problems.length > 0}
              onClick={() => copyText(makeSwudbDeck(deck, pool))}
            >
              Copy for SWUDB
            </Button>
          </>
        )}
        <PrintButton
          name={stem}
          cards={printed.length}
          source={{ kind: 'list', list: source, ids: printed }}
        />
      </div>
    </Panel>
  );
}
