import { useState } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { Glyph } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { NumberField, Segments, TextField } from '../common/fields.tsx';
import { CommandLine, DownloadButton } from '../common/pieces.tsx';
import { go } from '../common/route.tsx';
import { Problems, Status } from '../common/status.tsx';
import { fileStem } from '../common/words.ts';
import { PrintButton } from '../print/button.tsx';
import { run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import { replacePool, SEALED_PACKS } from './deck/pool.ts';
import { type Lab, planArguments } from './lab.ts';
import { AllTogether, Haul, OnePack, PackByPack } from './opened.tsx';
import { type Opening, lab as settings } from './state.ts';

const PACKS_A_DRAFTER = 3;
const OPENINGS: [Opening, string][] = [
  ['pack', 'Pack'],
  ['sealed', 'Sealed pool'],
  ['draft', 'Draft pod'],
  ['box', 'Box'],
];

export function OpenTab(lab: Lab) {
  const { setup, prepared, list } = lab;
  const { seed, opening, skip, players } = settings.value;
  const [together, setTogether] = useState(false);
  const count = {
    pack: 1,
    sealed: SEALED_PACKS,
    draft: players * PACKS_A_DRAFTER,
    box: prepared.outline!.box,
  }[opening];
  const deal = { setup, seed, skip, count };
  const task = useJob('packs.open', deal);
  const saving = useTask<void>();
  const { packs = [], ranOut } = task.value ?? {};
  const pulls = packs.flatMap((pack) => pack.pulls);
  const stem = `${fileStem(setup.list.file.name)}-packs`;
  const noun = OPENINGS.find(([id]) => id === opening)![1]
    .toLowerCase()
    .replace(/^\w+ /, '');
  const save = (format: 'csv' | 'jsonl') => () =>
    saving.start(async (control) =>
      download(`${stem}.${format}`, await run('packs.packsFile', { deal, format }, control)),
    );
  const buildDeck = async () => (await replacePool(setup.list, packs)) && go('packs/deck');

  return (
    <>
      <div class="toolbar">
        <div class="row">
          <Segments
            label="What to open"
            value={opening}
            options={OPENINGS}
            onChange={(opening) => settings.update({ opening, skip: 0 })}
          />
          {opening === 'draft' && (
            <NumberField
              label="Players"
              class="inline"
              value={players}
              min={2}
              max={16}
              onInput={(players) => settings.update({ players, skip: 0 })}
            />
          )}
        </div>
        <div class="row">
          <TextField
            label="Seed"
            class="inline seed"
            value={seed}
            maxLength={200}
            onInput={(seed) => settings.update({ seed, skip: 0 })}
          />
          <Button size="compact" onClick={() => settings.update({ seed: freshSeed(), skip: 0 })}>
            New seed
          </Button>
        </div>
        <div class="row">
          <Button
            aria-label={`Previous ${noun}`}
            aria-disabled={skip === 0}
            onClick={() => settings.update({ skip: Math.max(0, skip - count) })}
          >
            <Glyph name="left" />
          </Button>
          <Button
            kind="primary"
            aria-disabled={!!ranOut}
            onClick={() => ranOut || settings.update({ skip: skip + count })}
          >
            Open the next {noun}
          </Button>
        </div>
      </div>
      <Status task={task} doing="Opening packs" />
      <Problems problems={ranOut} />
      {packs.length > 0 && (
        <>
          <div class="toolbar">
            <div class="row haul">
              <h3 aria-live="polite">
                {packs.length === 1
                  ? `Pack ${whole(packs[0]!.number)}`
                  : `Packs ${whole(packs[0]!.number)} to ${whole(packs.at(-1)!.number)}`}
              </h3>
              <Haul pulls={pulls} list={list} />
            </div>
            {packs.length > 1 && (
              <div class="row">
                <Segments
                  label="View"
                  value={together ? 'together' : 'packs'}
                  options={[
                    ['packs', 'By pack'],
                    ['together', 'All together'],
                  ]}
                  onChange={(view) => setTogether(view === 'together')}
                />
                {opening === 'sealed' && (
                  <Button size="compact" onClick={buildDeck}>
                    Build a deck from it
                  </Button>
                )}
              </div>
            )}
          </div>
          {packs.length === 1 && <OnePack key={packs[0]!.number} pack={packs[0]!} list={list} />}
          {packs.length > 1 && together && <AllTogether pulls={pulls} list={list} />}
          {packs.length > 1 && !together && (
            <PackByPack packs={packs} list={list} players={opening === 'draft' ? players : undefined} />
          )}
          <div class="toolbar">
            <div class="row">
              <PrintButton name={stem} cards={pulls.length} source={{ kind: 'packs', deal }} />
              <DownloadButton onClick={save('csv')}>CSV</DownloadButton>
              <DownloadButton onClick={save('jsonl')}>JSON Lines</DownloadButton>
            </div>
            <CommandLine
              label={skip > 0 ? 'This run from its start:' : 'The same from a terminal:'}
              words={[
                'packs',
                'open',
                ...planArguments(lab),
                '--seed',
                seed,
                '--count',
                String(packs.at(-1)!.number),
              ]}
            />
          </div>
          <Status task={saving} doing="Writing the file" />
        </>
      )}
    </>
  );
}
