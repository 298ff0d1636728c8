import { runnerImport } from 'vite';

/** The glossary is gathered from the tables of rules. The browser gets the result, and so loads none of them. */
export function inlineGlossary() {
  return {
    name: 'inline-glossary',
    async load(id) {
      if (!id.endsWith('/src/game/glossary.ts')) return null;
      const { module } = await runnerImport(id, { configFile: false, logLevel: 'warn' });
      return { code: `export const GLOSSARY = ${JSON.stringify(module.GLOSSARY)};`, moduleType: 'js' };
    },
  };
}
