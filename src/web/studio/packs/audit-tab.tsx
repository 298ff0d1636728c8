import { useState } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import type { AuditReport } from '../../../packs/audit/report.ts';
import type { Tally } from '../../../packs/audit/tally.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { SelectField } from '../../ui/fields.tsx';
import { whole } from '../../ui/numbers.ts';
import { FileButton } from '../common/file-drop.tsx';
import { CommandLine, DownloadButton } from '../common/layout.tsx';
import { Status } from '../common/status.tsx';
import { fileStem } from '../common/words.ts';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { cached, useResult } from '../work/use-task.ts';
import { AuditResult } from './audit-result.tsx';
import { type Lab, planArguments } from './lab.ts';
import type { Setup } from './setup.ts';
import { lab as settings } from './state.ts';
import './audit.css';

export interface Comparison {
  dealt: AuditReport;
  /** The same recipe, plainly shuffled. Absent for packs from a file. */
  plain?: AuditReport;
}

const MAX_WORKERS = 6;

/** Deals and checks the packs twice over, on as many cores as can be spared. */
async function runAudit(
  setup: Setup,
  packs: number,
  seed: string,
  { signal, report }: Required<JobControl>,
): Promise<Comparison> {
  const own = await run('audit.tasks', { setup, options: { packs, seed } }, { signal });
  const tasks = [...own, ...own.map((task) => ({ ...task, plain: true }))];
  const tallies: Tally[] = [];
  const waiting = tasks.entries();
  let done = 0;
  const tell = () => report({ done, total: 2 * packs, unit: 'packs, half of them shuffled' });
  const work = async () => {
    for (const [at, task] of waiting) {
      tallies[at] = await run('audit.tally', { setup, task }, { signal });
      done += task.packs;
      tell();
    }
  };
  tell();
  const workers = Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 1));
  await Promise.all(Array.from({ length: workers }, work));
  const reportOf = (some: Tally[]) => run('audit.report', { setup, tallies: some }, { signal });
  return {
    dealt: await reportOf(tallies.slice(0, own.length)),
    plain: await reportOf(tallies.slice(own.length)),
  };
}

const SIZES = [10_000, 100_000, 1_000_000];

export function AuditTab(lab: Lab) {
  const { setup } = lab;
  const [packs, setPacks] = useState(SIZES[0]!);
  const [seed, setSeed] = useState(settings.value.seed);
  const [given, setGiven] = useState<SourceFile>();
  const key = JSON.stringify([setup, given ?? [packs, seed]]);
  const task = useResult<Comparison>(key, (control) =>
    cached('audit', key, async () =>
      given
        ? { dealt: await run('audit.file', { setup, file: given.file }, control) }
        : runAudit(setup, packs, seed, control),
    ),
  );
  const result = task.running ? undefined : task.value;
  const again = (size: number) => {
    setGiven(undefined);
    setPacks(size);
  };
  return (
    <>
      <div class="toolbar">
        <div class="row">
          <SelectField
            label="Packs to audit"
            class="inline"
            value={String(packs)}
            options={SIZES.map((size) => [String(size), whole(size)] as const)}
            onChange={(size) => again(Number(size))}
          />
          <Button
            kind="primary"
            size="compact"
            onClick={() => {
              again(packs);
              setSeed(freshSeed());
            }}
          >
            Run with a new seed
          </Button>
        </div>
        <FileButton label="Audit packs from a file" compact onFiles={([file]) => setGiven(sourceOf(file!))} />
      </div>
      <Status task={task} doing="Auditing" inline />
      {result && (
        <>
          <AuditResult {...result} from={given?.file.name} />
          <div class="toolbar">
            <DownloadButton
              onClick={() =>
                download(`${fileStem(setup.list.file.name)}-audit.json`, JSON.stringify(result.dealt))
              }
            >
              Report
            </DownloadButton>
            <CommandLine
              label="The same from a terminal:"
              words={[
                'packs',
                'audit',
                ...planArguments(lab),
                ...(given ? ['--from', given.file.name] : ['--seed', seed, '--count', String(packs)]),
              ]}
            />
          </div>
        </>
      )}
    </>
  );
}
