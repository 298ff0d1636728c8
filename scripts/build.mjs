// Builds dist/. Name parts to build only those: node scripts/build.mjs node web types
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { bundle, root } from './bundle.mjs';
import { inlineGlossary } from './inline-glossary.mjs';
import { licenceNotices } from './licences.mjs';
import { yamlData } from './yaml-data.mjs';

const at = (path) => join(root, path);

const parts = {
  async node() {
    const libraries = ['packs', 'draft', 'dice', 'game', 'render'].map((name) => [
      name,
      at(`src/${name}/index.ts`),
    ]);
    const workers = readdirSync(at('src/node/workers'))
      .filter((file) => file.endsWith('.ts'))
      .map((file) => [`workers/${basename(file, '.ts')}`, at(`src/node/workers/${file}`)]);
    const licences = licenceNotices(root);
    await bundle(
      { cli: at('src/cli/main.ts'), ...Object.fromEntries([...libraries, ...workers]) },
      at('dist'),
      [licences.collect(), licences.write()],
    );
    chmodSync(at('dist/cli.js'), 0o755);
  },
  web() {
    const licences = licenceNotices(at('src/web'));
    return build({
      root: at('src/web'),
      configFile: false,
      logLevel: 'warn',
      plugins: [yamlData(), inlineGlossary(), licences.collect(), licences.write()],
      worker: { format: 'es', plugins: () => [yamlData(), licences.collect()] },
      build: {
        outDir: at('dist/web'),
        emptyOutDir: true,
        chunkSizeWarningLimit: 2000,
        rolldownOptions: {
          checks: { pluginTimings: false },
          input: ['play', 'draft', 'studio'].map((app) => at(`src/web/${app}/index.html`)),
        },
      },
    });
  },
  types() {
    const tsc = at('node_modules/typescript/bin/tsc');
    execFileSync(process.execPath, [tsc, '-p', at('tsconfig.types.json')], { stdio: 'inherit' });
  },
};

const asked = process.argv.slice(2);
if (asked.length === 0) rmSync(at('dist'), { recursive: true, force: true });
for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
