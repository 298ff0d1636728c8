/** A made-up league of six teams, in the Lahman database's tables, for use where there is no file system. */
import batting from '../../../../examples/dice/league/Batting.csv?raw';
import fielding from '../../../../examples/dice/league/Fielding.csv?raw';
import people from '../../../../examples/dice/league/People.csv?raw';
import pitching from '../../../../examples/dice/league/Pitching.csv?raw';
import teams from '../../../../examples/dice/league/Teams.csv?raw';
import type { SeasonFile } from '../season/season.ts';

export const EXAMPLE_LEAGUE: readonly SeasonFile[] = [
  { name: 'Batting.csv', content: batting },
  { name: 'Pitching.csv', content: pitching },
  { name: 'Fielding.csv', content: fielding },
  { name: 'People.csv', content: people },
  { name: 'Teams.csv', content: teams },
];
