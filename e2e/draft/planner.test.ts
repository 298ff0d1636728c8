import { expect, onTestFinished, test } from 'vitest';
import { Planner } from '../../src/server/features/drafts/planner.ts';
import { cubeText } from './support.ts';

const bodyOf = (request) => Buffer.from(JSON.stringify(request));

test('a list that needs too much memory is refused, and the next is read', async () => {
  const planner = new Planner({ seconds: 60, megabytes: 40 });
  onTestFinished(() => planner.close());
  await expect(planner.run('kim', 'plan', bodyOf({ list: cubeText(90_000) }))).rejects.toThrow(
    /40 MB of memory/,
  );
  expect(await planner.run('kim', 'plan', bodyOf({ sample: 'ember' }))).toMatchObject({
    title: 'Ember draft',
  });
});

test('a list that needs too much time is refused', async () => {
  const planner = new Planner({ seconds: 0.002, megabytes: 512 });
  onTestFinished(() => planner.close());
  await expect(planner.run('kim', 'plan', bodyOf({ sample: 'ember' }))).rejects.toMatchObject({
    code: 'too-costly',
  });
});
