import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.tsx';
import { classes } from './classes.ts';
import { Glyph } from './icon.tsx';

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  /** A stray click outside doesn't close it. */
  firm?: boolean;
  children: ComponentChildren;
}

/** A modal sheet of paper, open for as long as it is rendered. Focus goes back to where it was. */
export function Dialog({ title, onClose, wide, firm, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={classes('dialog paper', wide && 'wide')}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input's own `cancel` bubbles up to here.
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
      onPointerDown={(event) => !firm && event.target === dialog.current && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button kind="quiet" size="compact" aria-label="Close" onClick={onClose}>
          <Glyph name="close" />
        </Button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long contents must scroll by keyboard */}
      <div class="stack" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that agrees: a verb, not "OK". */
  action: string;
  danger?: boolean;
}

const question = signal<(Question & { resolve(agreed: boolean): void }) | null>(null);

/** Withdraws the question on screen, as if it had been cancelled. */
export function cancelConfirm(): void {
  question.value?.resolve(false);
  question.value = null;
}

/** Asks before something that can't be undone. */
export function confirm(asked: Question): Promise<boolean> {
  cancelConfirm();
  return new Promise((resolve) => {
    question.value = { ...asked, resolve };
  });
}

export function Confirmation() {
  const asked = question.value;
  if (!asked) return null;
  const answer = (agreed: boolean) => () => {
    question.value = null;
    asked.resolve(agreed);
  };
  return (
    <Dialog title={asked.title} onClose={answer(false)}>
      <p>{asked.text}</p>
      <div class="row actions">
        <Button onClick={answer(false)}>Cancel</Button>
        <Button kind={asked.danger ? 'danger' : 'primary'} onClick={answer(true)}>
          {asked.action}
        </Button>
      </div>
    </Dialog>
  );
}
