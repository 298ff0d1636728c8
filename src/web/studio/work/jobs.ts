/** What workers can do. Each group's code is fetched when one of its jobs first runs. */
import type { Problem } from '../../../core/errors.ts';
import type { Progress } from './job-tools.ts';

export const JOB_GROUPS = {
  packs: async () => (await import('../packs/jobs/jobs.ts')).packJobs,
  audit: async () => (await import('../packs/jobs/audit.ts')).auditJobs,
  dice: async () => (await import('../dice/jobs.ts')).diceJobs,
  ballpark: async () => (await import('../ballpark/jobs.ts')).ballparkJobs,
  print: async () => (await import('../print/jobs.ts')).printJobs,
};

type Groups = { [Group in keyof typeof JOB_GROUPS]: Awaited<ReturnType<(typeof JOB_GROUPS)[Group]>> };
export type JobName = { [Group in keyof Groups]: `${Group}.${keyof Groups[Group] & string}` }[keyof Groups];
type Job<Name> = Name extends `${infer Group extends keyof Groups}.${infer Key}`
  ? Groups[Group][Key & keyof Groups[Group]]
  : never;
export type InputOf<Name> =
  Job<Name> extends (input: infer Input, ...rest: never[]) => unknown ? Input : never;
export type OutputOf<Name> = Job<Name> extends (...given: never[]) => infer Output ? Awaited<Output> : never;

export type Reply = { progress: Progress } | { output: unknown } | { problems: readonly Problem[] };
