/** Signing in and the account, over HTTP. */
import { z } from 'zod';

export const IP_LOGIN_MODES = ['always', 'opt-in', 'off'] as const;
export type IpLogin = (typeof IP_LOGIN_MODES)[number];

/** `POST /api/session`. */
export const signInSchema = z.object({
  privkey: z.string().optional(),
  /** Makes a new account, whatever the cookie and the address say. */
  fresh: z.boolean().optional(),
});

/** `PUT /api/account/address`: the client states that it has shown `addressWarning`. */
export const rememberAddressSchema = z.object({ warned: z.literal(true) });

/** `POST /api/account/key-check` needs the key; `POST /api/account/key-saved` checks it if it is given. */
export const keySchema = z.object({ privkey: z.string() });

/** `DELETE /api/account`: the account's own id, so that a tab left open can't delete another. */
export const deleteAccountSchema = z.object({ account: z.string() });

export interface Account {
  id: string;
  createdAt: number;
  /** The player has said that the recovery key is saved. */
  keySaved: boolean;
  /** How this session began. */
  via: 'creation' | 'key' | 'address';
  /** The mode in force for this request. */
  ipLogin: IpLogin;
  /** Whether this address is tied to the account, and how many are. */
  addressRemembered: boolean;
  addresses: number;
  /** To show before remembering an address. */
  addressWarning: string;
  /** What this session may do. `discard` is salvaging cards and deleting decks. */
  may: { replaceKey: boolean; deleteAccount: boolean; discard: boolean; rememberAddress: boolean };
}

export interface SessionAnswer {
  account: Account;
  /** The recovery key, given this once: for a new account, and when it is replaced. */
  privkey?: string;
  /** After signing in with the key at an address that could be remembered and isn't. */
  offerAddress?: boolean;
}
