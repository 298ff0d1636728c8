import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { findPlayer } from '../../dice/baseball/player.ts';
import type { BuiltCard } from '../../dice/card.ts';
import { compress, readBuiltCards } from '../../node/built-cards.ts';
import { arrangePlayers, type CardHead, diceCard, headOf, runnerChart } from '../../render/dice-cards.ts';
import { leagueKit } from '../../render/league-kit.ts';
import { quote } from '../../tables/text.ts';
import type { SheetFlags } from '../print/options.ts';
import { writePrinted } from '../print/write.ts';

interface PrintOptions extends SheetFlags {
  team?: string[];
  player?: string[];
  colour?: [team: string, colour: string][];
  teamPages: boolean;
  chart?: boolean;
  kit?: boolean;
}

type CompressedCard = CardHead & { take(): BuiltCard };

export async function print(
  files: string[],
  { team, player, colour = [], teamPages, chart, kit, ...flags }: PrintOptions,
): Promise<void> {
  if (kit && (flags.format ? flags.format === 'svg' : /\.svg$/i.test(flags.out ?? ''))) {
    throw new CardmillError({
      code: 'no-output',
      message: 'a league kit has pages, and an SVG holds one card',
      cure: 'Write it as a PDF',
    });
  }
  let heads: CompressedCard[] = [];
  for (const file of files) {
    for await (const { card, json } of readBuiltCards(file))
      heads.push({ ...headOf(card), take: compress(json) });
  }
  const colours = new Map(
    colour.flatMap(([wanted, hex]) => findTeam(heads, wanted).map((head) => [head.team, hex])),
  );
  const ids = team?.flatMap((wanted) => findTeam(heads, wanted).map((head) => head.team!));
  const league = kit
    ? leagueKit(
        heads.map(({ take }) => take()),
        { teams: ids, colours },
      )
    : undefined;
  if (league) heads = league.cards.map((card) => ({ ...headOf(card), take: () => card }));
  else if (team) heads = [...new Set(team.flatMap((wanted) => findTeam(heads, wanted)))];
  if (player) heads = [...new Set(player.flatMap((wanted) => findPlayer(heads, wanted)))];
  const players = arrangePlayers(heads);
  function* cards() {
    for (const sides of players) {
      const card = diceCard(sides.map(({ take }) => take()));
      yield { ...card, colour: colours.get(sides[0]!.team) ?? card.colour };
    }
  }
  const extras = {
    groupPages: teamPages,
    chart: chart && !kit ? runnerChart : undefined,
    pages: league?.pages,
  };
  await writePrinted({ cards: cards(), count: players.length, inputs: files, ...extras }, flags);
}

function findTeam(heads: readonly CompressedCard[], wanted: string): CompressedCard[] {
  const found = heads.filter(({ team }) => team?.toLowerCase() === wanted.trim().toLowerCase());
  if (found.length > 0) return found;
  const cure = suggest(wanted, new Set(heads.flatMap(({ team }) => team ?? [])));
  throw new CardmillError({ code: 'unknown-team', message: `no card is of the team ${quote(wanted)}`, cure });
}
