import { expect, test } from 'vitest';
import { kindOfInput } from './input.ts';

test.each([
  ['name,kind,homerun,walk,strikeout', 'chances'],
  ['name,year,team,hbp,walk,strikeout', 'chances'],
  ['name,kind,PA,bp_homerun,bp_single,walk', 'chances'],
  ['name,kind,PA,homerun,walk,strikeout', 'season'],
  ['name,IP,homerun,walk,strikeout', 'season'],
  ['playerID,nameFirst,nameLast,bats,throws', 'season'],
  ['playerID,yearID,POS,G,PO', 'season'],
])('a table headed %s is read as %s', async (header, kind) => {
  const content = `${header}\n${header.replace(/[^,]+/g, '1')}\n`;
  expect(await kindOfInput({ name: 'table.csv', content })).toBe(kind);
});
