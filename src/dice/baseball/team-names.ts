/** The names of major-league teams, by the codes that Lahman, Retrosheet, Baseball-Reference and FanGraphs give them. */

/** A code that has served two teams, such as `WAS`, stands under both. */
const CODES: Record<string, string> = {
  'Arizona Diamondbacks': 'ARI AZ',
  'Atlanta Braves': 'ATL',
  'Baltimore Orioles': 'BAL',
  'Boston Braves': 'BSN',
  'Boston Red Sox': 'BOS',
  'Brooklyn Dodgers': 'BRO',
  'Chicago Cubs': 'CHN CHC',
  'Chicago White Sox': 'CHA CHW CWS',
  'Cincinnati Reds': 'CIN',
  'Cleveland Guardians': 'CLE',
  'Cleveland Indians': 'CLE',
  'Colorado Rockies': 'COL',
  'Detroit Tigers': 'DET',
  'Florida Marlins': 'FLO FLA',
  'Houston Astros': 'HOU',
  'Kansas City Athletics': 'KC1',
  'Kansas City Royals': 'KCA KCR KC',
  'Los Angeles Angels': 'LAA ANA CAL',
  'Los Angeles Dodgers': 'LAN LAD',
  'Miami Marlins': 'MIA',
  'Milwaukee Braves': 'ML1 MLN',
  'Milwaukee Brewers': 'MIL ML4',
  'Minnesota Twins': 'MIN',
  'Montreal Expos': 'MON',
  'New York Giants': 'NY1 NYG',
  'New York Mets': 'NYN NYM',
  'New York Yankees': 'NYA NYY',
  'Oakland Athletics': 'OAK ATH',
  'Philadelphia Athletics': 'PHA',
  'Philadelphia Phillies': 'PHI',
  'Pittsburgh Pirates': 'PIT',
  'San Diego Padres': 'SDN SDP SD',
  'San Francisco Giants': 'SFN SFG SF',
  'Seattle Mariners': 'SEA',
  'St. Louis Browns': 'SLA SLB',
  'St. Louis Cardinals': 'SLN STL',
  'Tampa Bay Rays': 'TBA TBR TBD TB',
  'Texas Rangers': 'TEX',
  'Toronto Blue Jays': 'TOR',
  'Washington Nationals': 'WAS WSN WSH',
  'Washington Senators': 'WS1 WS2 WSH WSA WAS',
};

const NAMES = new Map<string, string[]>();
for (const [name, codes] of Object.entries(CODES)) {
  for (const code of codes.split(' ')) NAMES.set(code, [...(NAMES.get(code) ?? []), name]);
}

/** What a team may be called, for finding it. The name that the season's own files give is the only one needed. */
export function teamNames({
  team,
  teamName,
}: {
  team?: string | undefined;
  teamName?: string | undefined;
}): string[] {
  return teamName ? [teamName] : (NAMES.get(team?.toUpperCase() ?? '') ?? []);
}
