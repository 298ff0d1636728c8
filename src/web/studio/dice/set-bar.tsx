/** The top of the dice lab: which files are open, how they are read, and what can be done with all their cards. */

import { useRef, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { fieldsAreValid, NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { FileDrop } from '../../ui/file-drop.tsx';
import { DownloadButton, useOutdated } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import { fileStem } from '../../ui/words.ts';
import { addSeason, newSeason } from '../ballpark/state.ts';
import { go, href } from '../common/route.tsx';
import { ReadingStatus, Status } from '../common/status.tsx';
import { PrintButton } from '../print/button.tsx';
import { SaveDialog } from '../store/save.tsx';
import { copyOf, type SourceFile, sourceOf } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { useTask } from '../work/use-task.ts';
import { editContract } from './contracts.ts';
import { describeWork, OtherWork, titleOf } from './copy-list.tsx';
import type { Batch } from './player.ts';
import { teamsOf } from './roster.tsx';
import {
  currentCopy,
  EXAMPLE,
  EXAMPLE_COPY,
  hasWork,
  openCopy,
  openFiles,
  updateCopy,
  WHOLE_SEASON,
} from './working-copy.ts';

/** Files that can't be read change nothing. A contract opens in the form. */
async function takeIn(files: readonly File[], control: JobControl, sheet?: string): Promise<void> {
  const tables: SourceFile[] = [];
  for (const file of files) {
    const contract = await run('dice.contractIn', file, control);
    if (!contract) tables.push(await copyOf(file));
    else if (await editContract(contract)) {
      toast(`The contract “${contract.name}” is in the form. Save it to use it.`, 'good');
      go(href('dice', 'contract'));
    }
  }
  if (tables.length === 0) return;
  await run('dice.read', { files: tables, sheet, ...WHOLE_SEASON }, control);
  await openFiles(tables, sheet);
}

interface Props {
  files: readonly SourceFile[];
  batch: Batch;
  contractNames: readonly string[];
}

/** The files that are being worked on, and how they are read. */
export function SetBar({ files, batch, contractNames }: Props) {
  const loading = useTask<void>();
  const [isOpen, setOpen] = useState(false);
  const lastGiven = useRef<File[]>([]);
  const take = (files: File[], sheet?: string) => {
    lastGiven.current = files;
    loading.start((control) => takeIn(files, control, sheet));
  };
  const copy = currentCopy();
  const { minPa, year, league } = copy;
  const teams = teamsOf(batch.players.map(({ record }) => record)).length;
  const facts = [
    counted(batch.players.length, 'card'),
    teams > 1 && counted(teams, 'team'),
    copy.origin &&
      (hasWork(copy)
        ? `from the card store, with changes that are not saved: ${describeWork(copy)}`
        : 'as in the card store when it was opened'),
    files === EXAMPLE && 'drop your own season anywhere, or type chances',
  ];
  const names = files.map(({ file }) => file.name);
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>{titleOf(copy)}</h2>
          <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <SelectField
          label="Default contract"
          class="title-bar-choice"
          value={batch.contract}
          options={contractNames}
          onChange={(contract) => updateCopy({ contract })}
        />
        <FileDrop
          label="Choose files"
          invitation="Drop a season's tables, chances, built cards or a contract"
          onFiles={take}
        />
        <Button onClick={() => setOpen(true)}>Season…</Button>
      </div>
      <ReadingStatus task={loading} onSheet={(sheet) => take(lastGiven.current, sheet)} />
      {isOpen && (
        <Dialog title="Season" onClose={() => setOpen(false)}>
          <p>
            Drop a season's tables together: Lahman (batting, pitching and people), Baseball-Reference,
            FanGraphs or plain counts. Files of chances and of built cards work too. They are read in this
            browser, and never sent to the server.
          </p>
          <p class="prose muted small">Now: {names.join(', ')}</p>
          <div class="row fields">
            <NumberField
              label="Fewest plate appearances"
              class="grow"
              value={minPa}
              min={0}
              max={10_000}
              onInput={(minPa) => updateCopy({ minPa })}
              onClear={() => updateCopy({ minPa: 0 })}
            />
            <NumberField
              label="Year"
              value={year || undefined}
              placeholder="All"
              min={1000}
              max={9999}
              onInput={(year) => updateCopy({ year })}
              onClear={() => updateCopy({ year: 0 })}
            />
          </div>
          <TextField
            label="The league, as a slash line, where the files hold only part of it"
            value={league}
            placeholder=".252/.323/.435, or self"
            onInput={(league) => updateCopy({ league })}
          />
          <OtherWork />
          <div class="row actions">
            {files !== EXAMPLE && <Button onClick={() => openCopy(EXAMPLE_COPY)}>Back to the example</Button>}
            <Button kind="primary" onClick={() => setOpen(!fieldsAreValid())}>
              Done
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** What can be done with all the lab's cards at once. */
export function SetActions({ files, batch, contractNames }: Props) {
  const task = useTask<void>();
  const isOutdated = useOutdated();
  const [isSaving, setSaving] = useState(false);
  const records = batch.players.map(({ record }) => record);
  const played = records.filter(({ stats }) => stats);
  const stem = files.length > 1 ? `season-${played[0]?.year ?? 'cards'}` : fileStem(files[0]!.file.name);
  const cardList = async (control: JobControl) =>
    new File([await run('dice.cardList', played, control)], `${stem}-list.csv`);
  const play = async (control: JobControl) => {
    const cards = new File([await run('dice.cardsFile', batch, control)], `${stem}-built.jsonl`);
    await addSeason(newSeason([cards]));
    go(href('ballpark'));
  };
  const openPacks = async (control: JobControl) => {
    const { openList } = await import('../packs/load.ts');
    await openList(sourceOf(await cardList(control)), control);
    go(href('packs', 'open'));
  };
  return (
    <>
      <div class="row set-actions">
        <span class="muted small">All the cards:</span>
        <Button size="compact" busy={isOutdated} onClick={() => setSaving(fieldsAreValid())}>
          Save to the store…
        </Button>
        <PrintButton name={stem} teams={teamsOf(records)} source={{ kind: 'players', batch }} />
        <DownloadButton
          onClick={() =>
            task.start(async (control) =>
              download(`${stem}-built.jsonl`, await run('dice.cardsFile', batch, control)),
            )
          }
        >
          Built cards
        </DownloadButton>
        {teamsOf(records).length > 1 && (
          <Button size="compact" busy={isOutdated} onClick={() => task.start(play)}>
            Play with them
          </Button>
        )}
        {played.length > 0 && (
          <>
            <DownloadButton
              onClick={() =>
                task.start(async (control) => download(`${stem}-list.csv`, await cardList(control)))
              }
            >
              Card list
            </DownloadButton>
            <Button size="compact" busy={isOutdated} onClick={() => task.start(openPacks)}>
              Open packs of them
            </Button>
          </>
        )}
      </div>
      <Status task={task} doing="Building the cards" />
      {isSaving && (
        <SaveDialog
          batch={batch}
          contractNames={contractNames}
          suggested={stem}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}
