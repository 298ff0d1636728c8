/** Turns built dice cards into cards to print, with the two sides of a player joined. */
import { compareText } from '../core/words.ts';
import { RUNNER_CHART } from '../dice/baseball/chart.ts';
import {
  describePlayer,
  detailsOf,
  type PlayerDetails,
  recordLine,
  redirectLines,
} from '../dice/baseball/player.ts';
import { baseball } from '../dice/baseball/vocabulary.ts';
import type { BuiltCard } from '../dice/card.ts';
import { asBuiltCard } from '../dice/card-file.ts';
import { isRecord } from '../tables/json.ts';
import { colourFor, safeColour } from './colours.ts';
import type { Chart, DicePrintCard, DiceSide } from './print-card.ts';

/** What each result of a baseball card does to the runners. */
export const runnerChart: Chart = { title: 'Reading the cards', sections: RUNNER_CHART };

/** Enough of a card to find its place. */
export type CardHead = Pick<BuiltCard, 'name' | 'kind'> &
  Pick<PlayerDetails, 'id' | 'side' | 'team' | 'year'>;

/** A card may carry anything beside its cells, so none of these is trusted to be what it seems. */
type Extras = Partial<Record<'notes' | 'colour' | 'stats' | 'estimated', unknown>>;

const MAX_NOTES = 10;

/** Built cards of any vocabulary, ready to print: by team, with each player's two sides joined. None is refitted. */
export function diceCards(cards: Iterable<BuiltCard>): DicePrintCard[] {
  const headed = Array.from(cards, (card) => ({ ...headOf(asBuiltCard(card)), card }));
  return arrangePlayers(headed).map((sides) => diceCard(sides.map(({ card }) => card)));
}

export function headOf(card: BuiltCard): CardHead {
  const { id, side, team, year } = detailsOf(card);
  return { name: card.name, kind: card.kind, id, side, team, year };
}

/** Each player's one or two sides, left first. Teams are in order, batters first; the rest stay as they came. */
export function arrangePlayers<Head extends CardHead>(heads: Iterable<Head>): Head[][] {
  const players: Head[][] = [];
  const lackingASide = new Map<string, Head[][]>();
  for (const head of heads) {
    const keyOf = (side: string) =>
      JSON.stringify([head.id ?? head.name, head.kind, head.team, head.year, side]);
    if (head.side !== 'vL' && head.side !== 'vR') {
      players.push([head]);
      continue;
    }
    const waiting = lackingASide.get(keyOf(head.side))?.shift();
    if (waiting) waiting[head.side === 'vL' ? 'unshift' : 'push'](head);
    else {
      const key = keyOf(head.side === 'vL' ? 'vR' : 'vL');
      if (!lackingASide.has(key)) lackingASide.set(key, []);
      players.push([head]);
      lackingASide.get(key)!.push(players.at(-1)!);
    }
  }
  return players.sort(([one], [other]) => {
    if (!one!.team || !other!.team) return Number(!one!.team) - Number(!other!.team);
    return compareText(groupOf(one!)!, groupOf(other!)!) || compareText(one!.kind, other!.kind);
  });
}

const groupOf = ({ team, year }: PlayerDetails) => team && (year ? `${team} ${year}` : team);

/** One card from its one or two sides. */
export function diceCard(sides: readonly BuiltCard[]): DicePrintCard {
  const card: BuiltCard & Extras = sides[0]!;
  const details = detailsOf(card);
  const kind = isBaseball(card) && details.hand ? '' : card.kind;
  return {
    design: 'dice',
    group: groupOf(details),
    name: card.name,
    details: [kind, describePlayer(card)].filter(Boolean).join(' · '),
    colour: typeof card.colour === 'string' ? safeColour(card.colour) : colourFor(details.team ?? card.kind),
    sides: sides[1] ? [sideOf(card), sideOf(sides[1])] : [sideOf(card)],
  };
}

/** Another game may have batters too, so the outcomes decide. */
export function isBaseball({ kind, fitted }: BuiltCard): boolean {
  const outcomes = baseball.kinds.find(({ name }) => name === kind)?.outcomes ?? [];
  return Object.keys(fitted).every((outcome) => outcomes.some(({ id }) => id === outcome));
}

function sideOf(card: BuiltCard & Extras): DiceSide {
  const { side } = detailsOf(card);
  const opponent = isBaseball(card) ? (card.kind === 'batter' ? 'HP' : 'HB') : '';
  const redirects = opponent ? redirectLines(card).map((line) => line.replace(/(?<=\d)-(?=\d)/g, '–')) : [];
  const own = [card.notes].flat().filter((note) => typeof note === 'string');
  return {
    label: side === 'vL' || side === 'vR' ? `vs ${side[1]}${opponent}` : undefined,
    columns: card.columns,
    notes: [...redirects, ...own.slice(0, MAX_NOTES - 1), own.slice(MAX_NOTES - 1).join(' ')].filter(Boolean),
    footer: [
      (opponent && recordLine(card)) || seasonLine(card),
      card.contract === 'none' ? '' : card.contract,
    ],
  };
}

const COUNTS: [label: string, fields: string[]][] = [
  ['H', ['singles', 'doubles', 'triples', 'homeruns']],
  ['2B', ['doubles']],
  ['3B', ['triples']],
  ['HR', ['homeruns']],
  ['SO', ['strikeouts']],
];

/** For a card without `totals`: the counts of the real season that a record book would agree with: nothing estimated or adjusted. */
function seasonLine({ stats, estimated }: Extras): string {
  if (!isRecord(stats)) return '';
  const known = (field: string) => Number.isInteger(stats[field]) && ![estimated].flat().includes(field);
  return COUNTS.filter(([, fields]) => fields.every(known))
    .map(([label, fields]) => `${fields.reduce((total, field) => total + Number(stats[field]), 0)} ${label}`)
    .join(' · ');
}
