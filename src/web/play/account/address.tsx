import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { player } from '../state/player.ts';
import { addressOffered } from '../state/session.ts';
import { changeAccount } from './change.ts';

const TITLE = 'Remember this address?';
const ACTION = 'Remember this address';

const remember = () => changeAccount('PUT', 'address', { warned: true });

/** Follows a sign-in by key at a new address. */
export function AddressOffer() {
  const close = () => {
    addressOffered.value = false;
  };
  return (
    <Dialog title={TITLE} onClose={close}>
      <p>This browser stays signed in either way. {player().account.addressWarning}</p>
      <div class="row actions">
        <Button onClick={() => remember().then(close)}>{ACTION}</Button>
        <Button kind="primary" onClick={close}>
          No thanks
        </Button>
      </div>
    </Dialog>
  );
}

export function AddressPanel() {
  const { ipLogin, addressRemembered, addresses, addressWarning, may } = player().account;
  const ask = async () =>
    (await confirm({ title: TITLE, text: addressWarning, action: ACTION })) && remember();
  return (
    <section class="panel stack">
      <h2>Sign-in by address</h2>
      <p>
        {ipLogin === 'off'
          ? 'This server never signs anyone in by network address.'
          : addressRemembered
            ? 'On. A browser at this network address is signed in as you, with no key.'
            : 'Off here. A new browser at this network address needs your recovery key.'}
      </p>
      <div class="row">
        {!addressRemembered && may.rememberAddress && <Button onClick={ask}>{ACTION}</Button>}
        {addresses > 0 && (
          <Button onClick={() => changeAccount('DELETE', 'address')}>
            Forget {counted(addresses, 'address', 'addresses')}
          </Button>
        )}
      </div>
    </section>
  );
}
