import clutch from '../../../content/contracts/clutch.yaml?raw';
import contactFirst from '../../../content/contracts/contact-first.yaml?raw';
import flyballPitcher from '../../../content/contracts/flyball-pitcher.yaml?raw';
import groundballPitcher from '../../../content/contracts/groundball-pitcher.yaml?raw';
import powerHeavy from '../../../content/contracts/power-heavy.yaml?raw';
import standard from '../../../content/contracts/standard.yaml?raw';
import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { CardContract } from '../contract.ts';
import { parseContract } from '../contract-file.ts';

const TEXTS = new Map([
  ['standard', standard],
  ['clutch', clutch],
  ['power-heavy', powerHeavy],
  ['contact-first', contactFirst],
  ['groundball-pitcher', groundballPitcher],
  ['flyball-pitcher', flyballPitcher],
]);

export const contractNames: readonly string[] = [...TEXTS.keys()];

const parsed = new Map<string, CardContract>();

export function builtInContract(name: string): CardContract {
  const text = TEXTS.get(name);
  if (text === undefined) {
    const cure = suggest(name, [...contractNames, 'auto']);
    throw new CardmillError({ code: 'unknown-contract', message: `there is no contract "${name}"`, cure });
  }
  if (!parsed.has(name)) parsed.set(name, parseContract(text));
  return structuredClone(parsed.get(name)!);
}
