/** What the ballpark keeps in the browser: the seasons that were added, and the game in progress. */
import { effect, signal } from '@preact/signals';
import { freshSeed } from '../../../core/random.ts';
import type { GameAction, GameSetup } from '../../../dice/baseball/game/state.ts';
import { loadFiles, persistedRecord, saveFiles } from '../../client/storage.ts';

const FILES = 'studio.ballpark';

export interface Season {
  /** Also names the slot that its files are kept in. */
  id: string;
  fileNames: string[];
  /** 0 for every year of the files. */
  year: number;
  /** The leagues to keep, such as `AL,NL`. Empty for all. */
  only: string;
  /** Of a workbook that has several. */
  sheet?: string | undefined;
}

/** A season on its way to a worker. The made-up league has no files. */
export type SeasonSource = Season & { files: File[] };

export const EXAMPLE_SEASON: Season = { id: 'example', fileNames: [], year: 0, only: '' };

export function titleOfSeason({ fileNames, sheet, year, only }: Season): string {
  const files = fileNames.length > 1 ? `${fileNames[0]} and ${fileNames.length - 1} more` : fileNames[0];
  return [files ?? 'the made-up league', sheet, year, only].filter(Boolean).join(', ');
}

/** A team that can be chosen. Its cards are built only once it is. */
export interface ListedTeam {
  key: string;
  season: SeasonSource;
  id: string;
  name: string;
  year: number | undefined;
}

export const ballpark = persistedRecord('studio.ballpark.choices', {
  seasons: [] as Season[],
  /** The visitors and the home team, and the season to replay, by the keys that the page gives them. */
  away: '',
  home: '',
  replayed: '',
  managed: [false, true],
  replays: 10,
  seed: 'friday',
});

export async function sourceOfSeason(season: Season): Promise<SeasonSource> {
  return { ...season, files: season.id === EXAMPLE_SEASON.id ? [] : await loadFiles(FILES, season.id) };
}

/** The ballpark then offers its teams first. */
export async function addSeason({ files, ...season }: SeasonSource): Promise<void> {
  await saveFiles(FILES, files, season.id);
  // A second season leaves the home team, so that two years can meet.
  const isFirst = ballpark.value.seasons.length === 0;
  ballpark.update({
    seasons: [season, ...ballpark.value.seasons],
    away: '',
    replayed: '',
    ...(isFirst && { home: '' }),
  });
}

export function newSeason(files: File[], year = 0, only = '', sheet?: string): SeasonSource {
  return { id: freshSeed(8), fileNames: files.map(({ name }) => name), year, only, sheet, files };
}

export async function removeSeason({ id }: Season): Promise<void> {
  ballpark.update({ seasons: ballpark.value.seasons.filter((season) => season.id !== id) });
  await saveFiles(FILES, [], id);
}

/** The game's setup holds both teams' cards, which is too much for `localStorage`, so it is kept as a file. */
export const game = persistedRecord('studio.ballpark.game', {
  /** Empty while there is no game. */
  id: '',
  actions: [] as GameAction[],
  /** How many of the actions came before the last press. The page shows what the rest did. */
  shownFrom: 0,
  managed: [false, true],
});

/** Without `setup` if the browser has lost it. */
export const loadedGame = signal<{ id: string; setup: GameSetup | undefined }>({ id: '', setup: undefined });

// Another tab may start a new game, too.
effect(() => {
  const { id } = game.value;
  if (!id || id === loadedGame.peek().id) return;
  loadFiles(FILES, 'game').then(async ([file]) => {
    const setup = file?.name === id ? JSON.parse(await file.text()) : undefined;
    if (game.value.id === id) loadedGame.value = { id, setup };
  });
});

export async function beginGame(setup: GameSetup, managed: boolean[]): Promise<void> {
  const id = freshSeed(8);
  await saveFiles(FILES, [new File([JSON.stringify(setup)], id)], 'game');
  loadedGame.value = { id, setup };
  game.update({ id, actions: [], shownFrom: 0, managed });
}

export const leaveGame = () => game.update({ id: '', actions: [], shownFrom: 0 });
