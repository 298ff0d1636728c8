import { createDecipheriv, hkdfSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { isLoopback, maskAddress, networkOf, parseAddress, parseRange } from './address.ts';
import { Keys } from './keys.ts';

const keys = new Keys('one secret');
const hash = (text, by = keys) => by.hashAddress(maskAddress(parseAddress(text)));

test.each([
  ['10.1.2.3', '10.9.2.3'],
  ['10.1.2.3', '::ffff:10.1.2.3'],
  ['10.1.2.3', '::ffff:a01:203'],
  ['10.1.2.3', ' 10.1.2.3:51234'],
  ['2001:db8:1:2::1', '[2001:DB8:1:2:a:b:c:d]:443'],
  ['fe80::1%eth0', 'fe80::2'],
])('%s and %s hash alike', (one, other) => expect(hash(one)).toBe(hash(other)));

test('other addresses, and other secrets, hash apart', () => {
  const addresses = [
    '10.1.2.3',
    '11.1.2.3',
    '10.1.3.3',
    '10.1.2.4',
    '10.1.23.0',
    '2001:db8:1:2::1',
    '2001:db8:1:3::1',
    '2001:db9:1:2::1',
  ];
  const hashes = [...addresses.map((text) => hash(text)), hash('10.1.2.3', new Keys('another'))];
  expect(new Set(hashes).size).toBe(hashes.length);
});

test('rate limits tell apart addresses that hash alike', () => {
  expect(networkOf(parseAddress('10.1.2.3'))).not.toBe(networkOf(parseAddress('10.9.2.3')));
});

test('what is not plainly an address or a range is refused', () => {
  for (const text of [undefined, '', 'unknown', '10.1.2', '2130706433', '0x7f.0.0.1'])
    expect(parseAddress(text), text).toBeUndefined();
  for (const text of ['', '10.0.0.0/33', '10.0.0.0/', '::/129', 'proxy'])
    expect(parseRange(text), text).toBeUndefined();
  expect(['localhost', '127.8.0.1', '[::1]', '0.0.0.0', 'localhost.example'].map(isLoopback)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('a recovery key is the hashed address and 128 random bits, sealed with AES-256-GCM', () => {
  const unseal = (privkey) => {
    const bytes = Buffer.from(privkey.slice('cm1_'.length), 'base64url');
    const key = Buffer.from(hkdfSync('sha256', 'one secret', '', 'cardmill recovery key', 32));
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12)).setAuthTag(
      bytes.subarray(-16),
    );
    return Buffer.concat([decipher.update(bytes.subarray(12, -16)), decipher.final()]).toString('hex');
  };
  const [one, two] = [1, 2].map(() => unseal(keys.makeRecoveryKey(hash('10.1.2.3'))));
  expect(one).toMatch(new RegExp(`^${hash('10.1.2.3')}[0-9a-f]{32}$`));
  expect(two).not.toBe(one);
});
