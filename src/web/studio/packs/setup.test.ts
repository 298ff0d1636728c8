import { expect, test } from 'vitest';
import { baseOf } from './setup.ts';

test.each([
  ['# Mine\nversion: 1\nextends: classic\n', 'classic'],
  ["version: 1\ndraft:\n  extends: magic\nextends: 'cube'\n", 'cube'],
  ['version: 1\ndraft:\n  extends: magic\n', undefined],
  [JSON.stringify({ version: 1, draft: { extends: 'magic' }, extends: 'base.yaml' }, null, 2), 'base.yaml'],
])('the base of %j is %s', (text, base) => {
  expect(baseOf(text)).toBe(base);
});
