import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { NumberField, SelectField, TextField } from '../common/fields.tsx';
import { FileDrop } from '../common/file-drop.tsx';
import { go } from '../common/route.tsx';
import { ReadingStatus } from '../common/status.tsx';
import { type Control, run } from '../work/run.ts';
import { copyOf, type SourceFile } from '../work/source-file.ts';
import { useTask } from '../work/use-task.ts';
import type { Batch } from './player.ts';
import { teamsOf } from './roster.tsx';
import { contracts, EXAMPLE, lab, switchRoster, WHOLE_SEASON } from './state.ts';

/** Files that can't be read change nothing. A contract opens in the form. */
async function takeFiles(files: readonly File[], control: Control): Promise<void> {
  const tables: SourceFile[] = [];
  for (const file of files) {
    const contract = await run('dice.contractIn', file, control);
    if (contract) {
      contracts.update({ draft: [contract] });
      toast(`The contract “${contract.name}” is in the form. Save it to use it.`, 'good');
      go('dice/contract');
    } else tables.push(await copyOf(file));
  }
  if (tables.length === 0) return;
  await run('dice.read', { files: tables, ...WHOLE_SEASON }, control);
  await switchRoster(tables);
}

interface Props {
  files: readonly SourceFile[];
  batch: Batch;
  contractNames: readonly string[];
}

/** The files that are being worked on, and how they are read. */
export function Bench({ files, batch, contractNames }: Props) {
  const loading = useTask<void>();
  const [isOpen, setOpen] = useState(false);
  const { minPa, year, league } = lab.value;
  const teams = teamsOf(batch.players.map(({ record }) => record)).length;
  const facts = [
    counted(batch.players.length, 'card'),
    teams > 1 && counted(teams, 'team'),
    files === EXAMPLE && 'drop your own season anywhere, or type chances',
  ];
  const names = files.map(({ file }) => file.name);
  return (
    <>
      <div class="bench">
        <div class="bench-title">
          <h2>
            {files === EXAMPLE
              ? 'A made-up league'
              : names.length > 2
                ? `${names[0]} and ${names.length - 1} more`
                : names.join(' and ')}
          </h2>
          <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <SelectField
          label="Default contract"
          class="bench-choice"
          value={batch.contract}
          options={contractNames}
          onChange={(contract) => lab.update({ contract })}
        />
        <FileDrop
          label="Choose files"
          invitation="Drop a season's tables, chances, built cards or a contract"
          onFiles={(files) => loading.start((control) => takeFiles(files, control))}
        />
        <Button onClick={() => setOpen(true)}>Season…</Button>
      </div>
      <ReadingStatus task={loading} />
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
              onInput={(minPa) => lab.update({ minPa })}
              onClear={() => lab.update({ minPa: 0 })}
            />
            <NumberField
              label="Year"
              value={year || undefined}
              placeholder="All"
              min={1000}
              max={9999}
              onInput={(year) => lab.update({ year })}
              onClear={() => lab.update({ year: 0 })}
            />
          </div>
          <TextField
            label="The league, as a slash line, where the files hold only part of it"
            value={league}
            placeholder=".252/.323/.435, or self"
            onInput={(league) => lab.update({ league })}
          />
          <div class="row actions">
            {files !== EXAMPLE && (
              <Button onClick={() => switchRoster(EXAMPLE).then(() => setOpen(false))}>
                Back to the example
              </Button>
            )}
            <Button kind="primary" onClick={() => setOpen(false)}>
              Done
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
