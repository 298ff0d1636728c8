import type { Account } from '../../protocol/session.ts';
import { refusal } from '../refusal.ts';
import type { Caller } from './visitor.ts';

/** A session that came by address alone may be a neighbour's, so it can do nothing that can't be undone. */
export function rightsOf({ session, visitor }: Caller): Account['may'] {
  const owner = session.via !== 'address';
  return {
    replaceKey: owner,
    deleteAccount: owner,
    discard: owner || (visitor.local && visitor.ipLogin === 'always'),
    rememberAddress: owner && visitor.ipLogin !== 'off' && visitor.addressCounts,
  };
}

export function requireRight(caller: Caller, right: keyof Account['may']): void {
  if (rightsOf(caller)[right]) return;
  if (caller.session.via === 'address') {
    throw refusal(
      'key-needed',
      'You were signed in by your address alone. Sign in with your recovery key to do this.',
    );
  }
  const reason =
    caller.visitor.ipLogin === 'off'
      ? 'This server does not sign anyone in by address.'
      : "This server sees a proxy's address, not yours, so it can't remember it.";
  throw refusal('forbidden', reason);
}
