import { kept } from '../../ui/kept.ts';

export const stored = <Value>(name: string, fallback: Value) => kept(`cardmill.play.${name}`, fallback);
