import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { DownloadButton } from '../common/pieces.tsx';
import { go } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { fileStem } from '../common/words.ts';
import { PrintButton } from '../print/button.tsx';
import { SaveDialog } from '../store/save.tsx';
import { type Control, run } from '../work/run.ts';
import { type SourceFile, sourceOf } from '../work/source-file.ts';
import { useTask } from '../work/use-task.ts';
import type { Batch } from './player.ts';
import { teamsOf } from './roster.tsx';

/** What can be done with all the lab's cards at once. */
export function SetActions({ files, batch }: { files: readonly SourceFile[]; batch: Batch }) {
  const task = useTask<void>();
  const [isSaving, setSaving] = useState(false);
  const records = batch.players.map(({ record }) => record);
  const played = records.filter(({ stats }) => stats);
  const stem = files.length > 1 ? `season-${played[0]?.year ?? 'cards'}` : fileStem(files[0]!.file.name);
  const cardList = async (control: Control) =>
    new File([await run('dice.cardList', played, control)], `${stem}-list.csv`);
  const openPacks = async (control: Control) => {
    const { takeList } = await import('../packs/load.ts');
    await takeList(sourceOf(await cardList(control)), control);
    go('packs/open');
  };
  return (
    <>
      <div class="row set-actions">
        <span class="muted small">All the cards:</span>
        <Button size="compact" onClick={() => setSaving(true)}>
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
        {played.length > 0 && (
          <>
            <DownloadButton
              onClick={() =>
                task.start(async (control) => download(`${stem}-list.csv`, await cardList(control)))
              }
            >
              Card list
            </DownloadButton>
            <Button size="compact" onClick={() => task.start(openPacks)}>
              Open packs of them
            </Button>
          </>
        )}
      </div>
      <Status task={task} doing="Building the cards" />
      {isSaving && <SaveDialog batch={batch} suggested={stem} onClose={() => setSaving(false)} />}
    </>
  );
}
