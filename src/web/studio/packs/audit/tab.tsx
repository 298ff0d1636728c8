import './audit.css';
import { useState } from 'preact/hooks';
import { freshSeed } from '../../../../core/random.ts';
import { Button } from '../../../ui/button.tsx';
import { download } from '../../../ui/download.ts';
import { whole } from '../../../ui/numbers.ts';
import { SelectField } from '../../common/fields.tsx';
import { FileButton } from '../../common/file-drop.tsx';
import { CommandLine, DownloadButton } from '../../common/pieces.tsx';
import { Status } from '../../common/status.tsx';
import { fileStem } from '../../common/words.ts';
import { run } from '../../work/run.ts';
import { type SourceFile, sourceOf } from '../../work/source-file.ts';
import { remembered, useResult } from '../../work/use-task.ts';
import { type Lab, planArguments } from '../lab.ts';
import { lab as settings } from '../state.ts';
import { AuditResult } from './result.tsx';
import { type Comparison, runAudit } from './run-audit.ts';

const SIZES = [10_000, 100_000, 1_000_000];

export function AuditTab(lab: Lab) {
  const { setup } = lab;
  const [packs, setPacks] = useState(SIZES[0]!);
  const [seed, setSeed] = useState(settings.value.seed);
  const [given, setGiven] = useState<SourceFile>();
  const key = JSON.stringify([setup, given ?? [packs, seed]]);
  const task = useResult<Comparison>(key, (control) =>
    remembered('audit', key, async () =>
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
