import { defineConfig } from 'vitest/config';
import { yamlData } from './scripts/yaml-data.mjs';

export default defineConfig({
  plugins: [yamlData()],
  test: {
    // The default leaves a core idle, and these tests spend much of their time waiting for servers.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: 60_000, hookTimeout: 60_000 },
      },
      {
        extends: true,
        test: { name: 'e2e', include: ['e2e/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
      },
    ],
  },
});
