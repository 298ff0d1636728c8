import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';

const Help = lazyDialog('Help and settings', async () => (await import('./help.tsx')).Help);

export function HelpButton() {
  const [open, setOpen] = useState(false);
  const label = 'Help and settings';
  return (
    <>
      <Button
        kind="quiet"
        size="compact"
        aria-label={label}
        title={label}
        data-key="?"
        onClick={() => setOpen(true)}
      >
        <Icon name="help" />
      </Button>
      {open && <Help onClose={() => setOpen(false)} />}
    </>
  );
}
