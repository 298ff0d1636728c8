import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { fieldsAreValid } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { DownloadButton, useOutdated } from '../../ui/layout.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';
import { safeName } from '../../ui/words.ts';
import { Status, Warnings } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useTask } from '../work/use-task.ts';
import type { PrintJob } from './dialog.tsx';
import type { PrintSource } from './jobs.ts';

const PrintDialog = lazyDialog('Print', async () => (await import('./dialog.tsx')).PrintDialog);

export function PrintButton({ children = 'Print…', ...job }: PrintJob & { children?: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        size="compact"
        disabled={job.cards === 0}
        busy={useOutdated()}
        onClick={() => setOpen(fieldsAreValid())}
      >
        <Icon name="scroll-unfurled" />
        {children}
      </Button>
      {isOpen && <PrintDialog {...job} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Downloads the source's first card. */
export function SvgButton({ name, source }: { name: string; source: PrintSource }) {
  const task = useTask<Problem[]>();
  const save = () =>
    task.start(async (control) => {
      const { svg, warnings } = await run('print.svg', { source }, control);
      download(`${safeName(name)}.svg`, svg);
      return warnings;
    });
  return (
    <>
      <DownloadButton onClick={save}>SVG</DownloadButton>
      <Status task={task} doing="Drawing the card" inline />
      <Warnings warnings={task.value} />
    </>
  );
}
