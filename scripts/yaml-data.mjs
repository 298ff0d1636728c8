import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';

/** `import data from './x.yaml?data'` is parsed at build time, since a cold YAML parser would double a command's start-up. */
export function yamlData() {
  return {
    name: 'yaml-data',
    async load(id) {
      if (!id.endsWith('.yaml?data')) return null;
      const text = await readFile(id.slice(0, -'?data'.length), 'utf8');
      return { code: `export default ${JSON.stringify(parse(text))};`, moduleType: 'js' };
    },
  };
}
