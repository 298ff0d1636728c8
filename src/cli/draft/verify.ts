import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { type VerifyOptions, verifyDraftLog } from '../../draft/log.ts';
import { readUserFile } from '../../node/files.ts';
import { writeLines } from '../output.ts';

export async function verify(file: string, noted: VerifyOptions): Promise<void> {
  const { seats, proof } = verifyDraftLog(await readUserFile(file), { ...noted, file }).log;
  const picks = counted(sum(seats.map((seat) => seat.picks.length)), 'pick');
  const aboutSeed = proof
    ? [
        `The seed comes from the secret and from the randomness of ${counted(proof.entropy.filter(Boolean).length, 'player')}.`,
        noted.commitment ? 'The commitment is the one that you noted:' : 'Check that the lobby showed these:',
        `  commitment  ${proof.commitment}`,
        `  setup hash  ${proof.setupHash}`,
      ]
    : ['It has no commitment, so nothing shows that its seed was not chosen on purpose.'];
  await writeLines([
    `The log is true: its seed deals these packs, and the ${picks} of ${counted(seats.length, 'seat')} follow the rules.`,
    ...aboutSeed,
  ]);
}
