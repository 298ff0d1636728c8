/** The moment of opening a pack, in the campaign and in runs: its wrapper tears, and its cards turn over. */
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { classes } from '../../ui/classes.ts';
import { CardBack } from '../art/card.tsx';
import { playSound } from '../shell/sound.ts';
import { quickPlay } from '../state/preferences.ts';
import './reveal.css';

export const TEAR_MS = 1000;
const FLIP_MS = 500;

/** The wrapper is drawn twice, as the strip that tears off and the rest. */
export function Tearing({ torn, children }: { torn: boolean; children: ComponentChildren }) {
  return (
    <span class={classes('tearing', torn && 'torn')}>
      <span>{children}</span>
      <span>{children}</span>
    </span>
  );
}

export function FaceDown({ at, onTurn }: { at: number; onTurn(upTo: number): void }) {
  return (
    <button type="button" class="card-slot" aria-label={`Turn card ${at + 1}`} onClick={() => onTurn(at + 1)}>
      <CardBack />
    </button>
  );
}

/**
 * How many cards are face up, or −1 while the wrapper is tearing. They turn over by themselves until `automatic` are,
 * and wait while that is unknown.
 */
export function useReveal(
  initial: number,
  automatic: number | undefined,
  soundOf: (at: number) => Parameters<typeof playSound>[0] = () => 'card',
) {
  const [turned, setTurned] = useState(initial);
  useEffect(() => {
    if (automatic === undefined || turned >= automatic) return;
    const flip = () => {
      playSound(soundOf(turned));
      setTurned(document.hidden ? automatic : turned + 1);
    };
    const timer = setTimeout(flip, turned < 0 ? TEAR_MS : FLIP_MS * (quickPlay.value ? 0.4 : 1));
    return () => clearTimeout(timer);
  }, [turned, automatic]);
  return [turned, setTurned] as const;
}
