import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { yamlData } from './yaml-data.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Bundles TypeScript entries for Node. Content imported with `?raw` is inlined, so it needs no file system. */
export function bundle(input, outDir, plugins = []) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [yamlData(), ...plugins],
    // Its Node build is CommonJS, which would tie cardmill/packs and cardmill/dice to Node's modules.
    resolve: { alias: { yaml: join(root, 'node_modules/yaml/browser/index.js') } },
    // These load as hundreds of small files; inlined, a command starts in half the time.
    ssr: { noExternal: ['zod', 'yaml'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        checks: { pluginTimings: false },
        input,
        output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
      },
    },
  });
}
