import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { hashText, makeDraftLog, seedFrom, verifyDraftLog } from './log.ts';
import { simulateDraft } from './simulate.ts';
import { begin, emberList } from './testing/drafts.ts';

function logOf(options, entropy = ['mine', '']) {
  const { setup } = begin(emberList, { seats: 2, ...options });
  const proof = {
    secret: 'hush',
    commitment: hashText('hush'),
    setupHash: hashText(JSON.stringify(setup)),
    entropy,
  };
  const seed = seedFrom(proof);
  return JSON.stringify(makeDraftLog({ setup, seed, proof, state: simulateDraft(setup, seed).state }));
}

const text = logOf({});
const untrue = expect.objectContaining({ code: 'untrue-log' });

describe('a log', () => {
  it.each([{}, { take: 2, burn: 1 }, { mode: 'sealed' }, { mode: 'grid' }, { mode: 'winston' }])(
    'of a draft with %j is true, also with other spacing',
    (options) => {
      const log = JSON.parse(logOf(options));
      expect(verifyDraftLog(JSON.stringify(log, null, 1)).log).toEqual(log);
    },
  );

  it('is true after a program has saved it with its keys sorted', () => {
    const sorted = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const saved = JSON.stringify(JSON.parse(text), sorted, 2);
    expect(saved).toMatch(/^\{\s+"proof"/);
    expect(verifyDraftLog(saved).state).toEqual(verifyDraftLog(text).state);
  });

  it('has hashes that any SHA-256 program gives', () => {
    const sha = (input) => createHash('sha256').update(input).digest('hex');
    const { proof, seed, setup } = JSON.parse(text);
    expect(proof).toMatchObject({ commitment: sha('hush'), setupHash: sha(setup) });
    expect(seed).toBe(sha(`["hush","${proof.setupHash}","mine",""]`));
  });

  it.each(
    Object.entries({
      seed: (log) => Object.assign(log, { seed: 'another' }),
      run: (log) => Object.assign(log, { run: 2 }),
      secret: ({ proof }) => Object.assign(proof, { secret: 'another' }),
      entropy: ({ proof }) => proof.entropy.reverse(),
      'card of the list': (log) =>
        Object.assign(log, { setup: log.setup.replace('"name":"', '"name":"Another ') }),
      'card seen': ({ seats }) => seats[1].picks[20].saw.splice(3, 1, 'EMB_001'),
      'card taken': ({ seats }) => seats[1].picks[20].took.splice(0, 1, 'EMB_001'),
      'last pick': ({ seats }) => seats[0].picks.pop(),
      'extra pick': ({ seats }) => seats[0].picks.push(seats[0].picks[0]),
      'order of seats': ({ seats }) => seats.reverse(),
      'choice, even a legal one': ({ seats: [{ picks }] }) => {
        const [pick] = picks;
        const other = pick.saw.findIndex((id) => id !== pick.took[0]);
        Object.assign(pick, { took: [pick.saw[other]], keys: [32 * other] });
      },
    }),
  )('with a changed %s is untrue', (_, change) => {
    const log = JSON.parse(text);
    change(log);
    expect(() => verifyDraftLog(JSON.stringify(log))).toThrow(untrue);
  });

  it('is untrue if its seed has randomness that is no seat’s', () => {
    expect(() => verifyDraftLog(logOf({}, ['mine', 'yours', 'the server’s']), { entropy: 'mine' })).toThrow(
      untrue,
    );
  });

  it('must hold what a player noted in the lobby', () => {
    const { proof, ...stripped } = JSON.parse(text);
    const noted = { commitment: proof.commitment, setupHash: proof.setupHash, entropy: 'mine' };
    expect(verifyDraftLog(text, noted).log.proof).toEqual(proof);
    for (const key of Object.keys(noted))
      expect(() => verifyDraftLog(text, { [key]: 'other' })).toThrow(untrue);
    expect(() => verifyDraftLog(JSON.stringify(stripped), noted)).toThrow(untrue);
  });

  it.each([
    '',
    '[]',
    '{"seats":[]}',
    text.slice(0, 500),
    text.replace('"version":1', '"version":2'),
    text.replace('source\\":0', 'source\\":5'),
    JSON.stringify({ ...JSON.parse(text), setup: '{' }),
  ])('that is damaged is refused as bad input (%#)', (input) =>
    expect(() => verifyDraftLog(input)).toThrow(expect.objectContaining({ name: 'CardmillError' })),
  );
});
