/** Runs, as the socket and HTTP carry them. docs/protocol.md is the written specification. */
import { z } from 'zod';
import type { RunSummary, RunView } from '../game/run/model.ts';
import type { BattleEvent } from '../game/view.ts';
import { command, identifier, label } from './fields.ts';
import type { Pack } from './state.ts';

/** After an action within a battle, `battleSetup` is left out: it is the one last sent. */
export interface Run extends RunView {
  id: string;
  /** A daily run's date, as `2026-01-31` in UTC. */
  daily: string | null;
  /** Once it is over: the packs that it paid into the campaign's collection. */
  reward?: Pack[];
}

/** `events` are those of the battle, if the action began one or was made in one. */
export interface RunUpdate {
  run: Run;
  events: BattleEvent[];
}

/** A finished run. `GET /api/runs/sets/:set` gives the `RunGuide` that its cards are in. */
export interface RunRecord {
  id: string;
  set: string;
  daily: string | null;
  endedAt: number;
  summary: RunSummary;
}

export interface DailyResult extends Pick<RunSummary, 'status' | 'score' | 'fightsWon' | 'colours'> {
  /** Equal scores share a rank. */
  rank: number;
  name: string;
  you: boolean;
}

export interface DailyTable {
  date: string;
  /** How many have finished. */
  players: number;
  /** The best, and the player's own. */
  results: DailyResult[];
}

/** The answer to `run.lobby`. */
export interface RunLobby {
  /** The version of the set that new runs use. */
  set: string;
  /** The highest stake that the player may start. */
  unlockedStake: number;
  daily: DailyTable & { stake: number; endsAt: number; tried: boolean };
  yesterday: DailyTable;
  played: number;
  won: number;
}

/** The answer to `run.history`, newest first. For the next page, give the last one's `id` as `before`. */
export interface RunHistory {
  runs: RunRecord[];
  more: boolean;
}

export const RUN_COMMANDS = [
  // A daily run has its own stake. `name` is what its table shows.
  command('run.start', {
    stake: z.int().min(0).optional(),
    colours: z.array(identifier).max(20).optional(),
    draft: z.boolean().optional(),
    daily: z.boolean().optional(),
    name: label(24).optional(),
  }),
  // The rules check the action itself.
  command('run.act', { run: identifier, step: z.int().min(0), action: z.looseObject({ type: z.string() }) }),
  command('run.abandon', { run: identifier }),
  command('run.log', { run: identifier }),
  command('run.lobby', {}),
  command('run.history', { before: identifier.optional() }),
] as const;

export interface RunResults {
  'run.start': RunUpdate;
  'run.act': RunUpdate;
  'run.abandon': RunUpdate;
  /** All that has happened so far in the run's battle, and that battle's own step. */
  'run.log': { step: number; events: BattleEvent[] };
  'run.lobby': RunLobby;
  'run.history': RunHistory;
}
