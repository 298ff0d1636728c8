import type { ReadPack } from './contents.ts';

/** Watches the packs of a run for one kind of promise. */
export interface Watcher {
  see(pack: ReadPack): void;
  /** A new run starts, or packs are missing from this one. */
  restart?(newRun: boolean): void;
}
