import { defineConfig } from 'vitest/config';
import { programs } from './scripts/programs.mjs';
import { yamlData } from './scripts/yaml-data.mjs';

/** A test that needs a program has its name as a tag, and is skipped where the program is missing. */
const tags = Object.entries(programs).map(([name, find]) => ({ name, ...(!find() && { skip: true }) }));

const MOCKED = 'src/**/*.mocked.test.ts';

const project = (name: string, timeout: number, test: object) => ({
  plugins: [yamlData()],
  test: { name, tags, testTimeout: timeout, hookTimeout: timeout, ...test },
});

export default defineConfig({
  test: {
    globalSetup: 'scripts/skipped-programs.mjs',
    // The default leaves a core idle, and these tests spend much of their time waiting for servers.
    maxWorkers: '100%',
    projects: [
      // Files share their modules, since loading them again for each would double the time. One that mocks can't.
      project('unit', 60_000, { include: ['src/**/*.test.{ts,tsx}'], exclude: [MOCKED], isolate: false }),
      project('unit-mocked', 60_000, { include: [MOCKED] }),
      project('e2e', 180_000, { include: ['e2e/**/*.test.ts'] }),
    ],
  },
});
