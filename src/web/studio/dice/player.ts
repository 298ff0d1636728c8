/** The cards of the dice lab, as the page and its workers pass them. */
import type { PlayerCard, PlayerRecord } from '../../../dice/baseball/player.ts';
import type { CardContract } from '../../../dice/contract.ts';
import type { SourceFile } from '../work/job-tools.ts';

export interface RosterSource {
  files: readonly SourceFile[];
  minPa: number;
  /** 0 for every year. */
  year: number;
  /** A slash line or `self`; empty to take the league from the files. */
  league: string;
  /** The leagues to keep, such as `AL,NL`. */
  only?: string;
  /** Of a workbook that has several. */
  sheet?: string | undefined;
}

export interface Player {
  /** Tells one card from all others, and stays the same when its file is read again. */
  key: string;
  record: PlayerRecord;
  /** A card that came built is used as it is. */
  built?: PlayerCard | undefined;
  /** The card as it came, where it has to be built again. It keeps every field that building doesn't set. */
  original?: PlayerCard | undefined;
}

export interface Batch {
  players: readonly Player[];
  /** The set's default, by name. */
  contract: string;
  /** The custom contracts that may be named. */
  contracts: readonly CardContract[];
}

/** What an override belongs to, here and in the card store. */
export const playerId = ({ id, name }: { id?: string; name: string }) => id ?? name;

const SIDES: Record<string, string> = { vL: 'vs left', vR: 'vs right' };

export const sideName = (side: unknown) => (side === 'vL' || side === 'vR' ? SIDES[side] : undefined);

/** What every tab is given. `batch` holds all the lab's cards. */
export interface DiceWork {
  batch: Batch;
  player: Player;
  /** The same player without the lab's work. Absent for a typed card. */
  asRead: Player | undefined;
  builtIn: readonly CardContract[];
  /** Of every contract that can be chosen, `auto` among them. */
  contractNames: readonly string[];
}
