/** What is made from the server's secret: hashes of addresses, and recovery keys. */
import { createCipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { digest } from '../base/ids.ts';

/** The format's version. It also keeps a key from starting with a dash. */
const KEY_PREFIX = 'cm1_';

/** Each use has a key of its own. */
export class Keys {
  /** Lets processes see whether they share a secret, and tells nothing of it. */
  readonly check: string;
  private readonly addressKey: Buffer;
  private readonly sealingKey: Buffer;

  constructor(secret: string) {
    const derive = (use: string) => Buffer.from(hkdfSync('sha256', secret, '', `cardmill ${use}`, 32));
    this.check = derive('check').toString('base64url');
    this.addressKey = derive('address');
    this.sealingKey = derive('recovery key');
  }

  hashAddress(maskedAddress: string): string {
    return createHmac('sha256', this.addressKey).update(maskedAddress).digest('hex');
  }

  /** The hashed address and 128 random bits, sealed. The random bits are what no one can work out. */
  makeRecoveryKey(addressHash: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.sealingKey, nonce);
    const sealed = [
      cipher.update(Buffer.from(addressHash, 'hex')),
      cipher.update(randomBytes(16)),
      cipher.final(),
    ];
    return KEY_PREFIX + Buffer.concat([nonce, ...sealed, cipher.getAuthTag()]).toString('base64url');
  }
}

/** A key is found by its hash and never unsealed, so it works even if the server's secret is lost. */
export function hashRecoveryKey(pasted: string): string {
  return digest(pasted.replace(/[\s\p{Cf}]/gu, ''));
}
