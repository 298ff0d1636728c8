import { defineConfig } from 'vitest/config';
import { programs } from './scripts/programs.mjs';
import { yamlData } from './scripts/yaml-data.mjs';

/** A test that needs a program has its name as a tag, and is skipped where the program is missing. */
const tags = Object.entries(programs).map(([name, find]) => ({ name, ...(!find() && { skip: true }) }));

export default defineConfig({
  test: {
    globalSetup: 'scripts/skipped-programs.mjs',
    // The default leaves a core idle, and these tests spend much of their time waiting for servers.
    maxWorkers: '100%',
    projects: [
      {
        plugins: [yamlData()],
        test: {
          name: 'unit',
          tags,
          include: ['src/**/*.test.{ts,tsx}'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        plugins: [yamlData()],
        test: {
          name: 'e2e',
          tags,
          include: ['e2e/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
