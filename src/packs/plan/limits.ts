/** Sizes that no real booster comes near, and past which planning or dealing would seem to hang. */
import { counted } from '../../core/words.ts';
import type { Path, Planning } from './planning.ts';

const LIMITS = {
  upgrades: [100, 'upgrade', 'the recipe has', 'Let a mix choose among them'],
  roundWeights: [1_000_000, 'weight', 'its rounds times its layouts come to', 'Use fewer of either'],
  positions: [200_000, 'card', 'its layouts together hold', 'Use fewer layouts, and let a mix vary a slot'],
  held: [5_000_000, 'card', 'its sources together hold', 'Lower the print counts, or use fewer sources'],
  beltWork: [
    20_000_000,
    'step',
    "a boot's cards times its spacing and cover runs come to",
    'Lower the print counts or the spacing',
  ],
} as const;

export function checkSize(planning: Planning, limit: keyof typeof LIMITS, size: number, path: Path): void {
  const [most, noun, cause, cure] = LIMITS[limit];
  if (size <= most) return;
  const message = `${cause} more than the limit of ${counted(most, noun)}`;
  throw planning.error(path, { code: 'too-large', message, cure });
}
