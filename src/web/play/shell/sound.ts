import { sound } from '../state/preferences.ts';

/** A note: hertz at its start and end, seconds long, and seconds to wait first. */
type Note = [from: number, to: number, length: number, delay?: number];

const tune = (step: number, length: number, ...pitches: number[]) =>
  pitches.map((pitch, at): Note => [pitch, pitch, length, at * step]);

const SOUNDS = {
  card: [[520, 180, 0.07]],
  hit: [[190, 45, 0.2]],
  block: [[330, 300, 0.09]],
  chime: tune(0.06, 0.22, 659, 988),
  dice: tune(0.065, 0.03, 900, 620, 1040, 700, 820),
  win: tune(0.11, 0.5, 392, 494, 587, 784),
  loss: tune(0.2, 0.6, 294, 262, 220, 147),
  rare: tune(0.07, 0.45, 784, 988, 1175, 1568),
} satisfies Record<string, Note[]>;

let context: AudioContext | undefined;

/** Sounds are synthesised, so there is nothing to download. */
export function playSound(name: keyof typeof SOUNDS): void {
  if (!sound.value || document.hidden || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  for (const [from, to, length, delay = 0] of SOUNDS[name] as Note[]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: 'triangle' });
    const volume = new GainNode(context);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.1, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
