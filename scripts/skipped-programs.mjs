import { installHint, missingPrograms } from './programs.mjs';

/** Vitest's global set-up: ends a run by naming the programs whose tests were skipped, or refuses to skip them. */
export function setup() {
  const missing = missingPrograms();
  if (missing.length === 0) return undefined;
  const cure = `To get them: ${installHint(missing)}`;
  if (process.env.CARDMILL_REQUIRE_PROGRAMS) throw new Error(`The tests need ${missing.join(', ')}. ${cure}`);
  return () => console.error(`Skipped the tests that need ${missing.join(', ')}. ${cure}`);
}
