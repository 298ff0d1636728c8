/** The working copies that this browser keeps, and what can be done with those that aren't open. */
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import {
  allCopies,
  currentCopy,
  EXAMPLE_COPY,
  earlierCopies,
  forgetCopy,
  hasWork,
  openCopy,
  takeWorkFrom,
  type WorkingCopy,
} from './working-copy.ts';

export function titleOf({ id, origin, fileNames }: WorkingCopy): string {
  if (id === EXAMPLE_COPY.id) return 'A made-up league';
  if (origin) return origin.name;
  return fileNames.length > 2 ? `${fileNames[0]} and ${fileNames.length - 1} more` : fileNames.join(' and ');
}

export function describeWork({ edits, typed, overrides, contract }: WorkingCopy): string {
  const parts = [
    edits.length > 0 && counted(edits.length, 'edited card'),
    typed.length > 0 && counted(typed.length, 'typed card'),
    overrides.length > 0 && `the contracts of ${counted(overrides.length, 'player')}`,
  ];
  return parts.filter(Boolean).join(', ') || `the default contract ${contract}`;
}

function CopyButtons({ copy }: { copy: WorkingCopy }) {
  const open = async () => (await openCopy(copy)) || toast('This browser no longer has its files.', 'bad');
  const forget = async () => {
    const text = `Your changes to ${titleOf(copy)} (${describeWork(copy)}) will be lost. Files and stored sets don't change.`;
    if (await confirm({ title: 'Forget this work?', text, action: 'Forget it', danger: true }))
      await forgetCopy(copy);
  };
  return (
    <>
      {!copy.lacksFiles && (
        <Button size="compact" onClick={open}>
          Go back to it
        </Button>
      )}
      <Button size="compact" onClick={forget}>
        Forget it…
      </Button>
    </>
  );
}

/** Offers the work on another save of the open file or set. It is never applied unasked. */
export function EarlierWork() {
  return earlierCopies(currentCopy()).map((copy) => (
    <div key={copy.id} class="notice toolbar small">
      <p class="prose">
        This browser also keeps your work on another copy of {titleOf(copy)}: {describeWork(copy)}. It is not
        part of what you see here.
      </p>
      <div class="row">
        <Button size="compact" onClick={() => takeWorkFrom(copy)}>
          Apply it here
        </Button>
        <CopyButtons copy={copy} />
      </div>
    </div>
  ));
}

export function OtherWork() {
  const others = allCopies().filter((copy) => copy.id !== currentCopy().id && hasWork(copy));
  if (others.length === 0) return null;
  return (
    <>
      <h3>Other work in this browser</h3>
      {others.map((copy) => (
        <div key={copy.id} class="row">
          <span class="grow prose">
            <b>{titleOf(copy)}</b> <span class="muted small">{describeWork(copy)}</span>
          </span>
          <CopyButtons copy={copy} />
        </div>
      ))}
    </>
  );
}
