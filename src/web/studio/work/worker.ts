import { config } from 'zod';
import { problemsOf } from '../common/problems.ts';
import type { ReportProgress } from './job-tools.ts';
import { JOB_GROUPS, type Reply } from './jobs.ts';

// The page's content security policy forbids the `eval` that zod would otherwise try.
config({ jitless: true });

const PROGRESS_EVERY_MS = 60;
const reply = (message: Reply) => postMessage(message);

addEventListener('message', async ({ data }: MessageEvent<{ name: string; input: never }>) => {
  let reported = 0;
  const report: ReportProgress = (progress) => {
    if (performance.now() - reported < PROGRESS_EVERY_MS) return;
    reported = performance.now();
    reply({ progress });
  };
  try {
    const [group, job] = data.name.split('.') as [keyof typeof JOB_GROUPS, string];
    const jobs: Record<string, (input: never, report: ReportProgress) => unknown> = await JOB_GROUPS[group]();
    reply({ output: await jobs[job]!(data.input, report) });
  } catch (error) {
    reply({ problems: problemsOf(error) });
  }
});
