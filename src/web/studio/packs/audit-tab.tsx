/** The Audit tab: audits the packs in a file, or packs that it deals beside a plain shuffle. */

import { LRUCache } from 'lru-cache';
import { freshSeed } from '../../../core/random.ts';
import type { Tally } from '../../../packs/audit/tally.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { CheckField, SelectField } from '../../ui/fields.tsx';
import { FileButton } from '../../ui/file-drop.tsx';
import { CommandLine, DownloadButton } from '../../ui/layout.tsx';
import { whole } from '../../ui/numbers.ts';
import { fileStem } from '../../ui/words.ts';
import { ReadingStatus, Status } from '../common/status.tsx';
import { copyOf, type SourceFile } from '../work/job-tools.ts';
import { type JobControl, run, runEach } from '../work/run.ts';
import { createTask, useKeyed, useTask } from '../work/use-task.ts';
import { AuditResult, type Comparison } from './audit-result.tsx';
import { type Lab, planArguments } from './lab.ts';
import { openList } from './load.ts';
import type { Setup } from './setup.ts';
import { auditChoice, chooseAudit, lab as settings } from './state.ts';
import './audit.css';

/** Deals and checks the packs twice over: by the recipe, and plainly shuffled. */
async function runAudit(
  setup: Setup,
  packs: number,
  seed: string,
  { signal, report }: Required<JobControl>,
): Promise<Comparison> {
  const own = await run('audit.tasks', { setup, options: { packs, seed } }, { signal });
  const tasks = [...own, ...own.map((task) => ({ ...task, plain: true }))];
  let done = 0;
  const count = (more: number) => {
    done += more;
    report({ done, total: 2 * packs, unit: 'packs, half of them shuffled' });
  };
  count(0);
  const inputs = tasks.map((task) => ({ setup, task }));
  const tallies = await runEach('audit.tally', inputs, signal, ({ task }) => count(task.packs));
  const reportOf = (some: Tally[]) => run('audit.report', { setup, tallies: some }, { signal });
  return {
    dealt: await reportOf(tallies.slice(0, own.length)),
    plain: await reportOf(tallies.slice(own.length)),
  };
}

/** Packs in another order than they were dealt in break promises that they kept, so a failure is tried both ways. */
async function auditFile(
  setup: Setup,
  { file }: SourceFile,
  unordered: boolean,
  control: JobControl,
): Promise<Comparison> {
  const audit = (unordered: boolean) => run('audit.file', { setup, file, unordered }, control);
  const dealt = await audit(unordered);
  return { dealt, passesUnordered: !dealt.passed && !unordered && (await audit(true)).passed };
}

const SIZES = [10_000, 100_000, 1_000_000];

/** A million packs take a while, so an audit goes on behind other tabs, and the last few results are kept. */
const auditTask = createTask<Comparison>();
const results = new LRUCache<string, Comparison>({ max: 4 });

export function AuditTab(lab: Lab) {
  const { setup } = lab;
  const { packs, seed = settings.value.seed, file, unordered = false } = auditChoice.value;
  const key = JSON.stringify([setup, file ? [file, unordered] : [packs, seed]]);
  const task = useKeyed(auditTask(), key, async (control) => {
    const result =
      results.get(key) ??
      (await (file ? auditFile(setup, file, unordered, control) : runAudit(setup, packs, seed, control)));
    results.set(key, result);
    return result;
  });
  const opening = useTask<void>();
  const result = task.value;
  const source = file
    ? ['--from', file.file.name, ...(unordered ? ['--unordered'] : [])]
    : ['--seed', seed, '--count', String(packs)];
  return (
    <>
      <div class="toolbar">
        {file ? (
          <div class="row">
            <h3 class="prose">{file.file.name}</h3>
            <CheckField
              label="The packs or cards are not in the order dealt"
              checked={unordered}
              onChange={(unordered) => chooseAudit({ unordered })}
            />
          </div>
        ) : (
          <div class="row">
            <SelectField
              label="Packs to audit"
              class="inline"
              value={String(packs)}
              options={SIZES.map((size) => [String(size), whole(size)] as const)}
              onChange={(size) => chooseAudit({ packs: Number(size), seed })}
            />
            <Button kind="primary" size="compact" onClick={() => chooseAudit({ seed: freshSeed() })}>
              Run with a new seed
            </Button>
          </div>
        )}
        <div class="row">
          {file && (
            <>
              <Button size="compact" onClick={() => chooseAudit({ file: undefined })}>
                Audit the recipe instead
              </Button>
              <Button size="compact" onClick={() => opening.start((control) => openList(file, control))}>
                Use the file as the card list
              </Button>
            </>
          )}
          <FileButton
            label="Audit packs from a file"
            compact
            onFiles={([chosen]) =>
              opening.start(async () => chooseAudit({ file: await copyOf(chosen!), unordered: false }))
            }
          />
        </div>
      </div>
      <ReadingStatus task={opening} />
      <Status task={task} doing="Auditing" inline />
      {result?.passesUnordered && (
        <div class="notice toolbar" role="status">
          <p class="prose">
            <b>These packs may not be in the order dealt.</b> Every check that fails depends on the order of
            the packs or of their cards. If they were sorted or typed in another order, that is the likely
            cause. If not, the failure stands.
          </p>
          <Button kind="primary" size="compact" onClick={() => chooseAudit({ unordered: true })}>
            Audit them in any order
          </Button>
        </div>
      )}
      {result && (
        <>
          <AuditResult {...result} from={file?.file.name} />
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
              words={['packs', 'audit', ...planArguments(lab), ...source]}
            />
          </div>
        </>
      )}
    </>
  );
}
