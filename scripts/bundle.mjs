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
    // The Node builds of these would tie cardmill/packs and cardmill/dice to Node's modules.
    resolve: {
      alias: {
        yaml: join(root, 'node_modules/yaml/browser/index.js'),
        papaparse: join(root, 'node_modules/papaparse/papaparse.min.js'),
        'jsonc-parser': join(root, 'node_modules/jsonc-parser/lib/esm/main.js'),
        '@exodus/bytes/single-byte.js': join(root, 'node_modules/@exodus/bytes/single-byte.js'),
      },
    },
    // These load as hundreds of small files; inlined, a command starts in half the time.
    ssr: { noExternal: ['zod', 'yaml', 'papaparse', 'jsonc-parser', '@exodus/bytes'] },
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
