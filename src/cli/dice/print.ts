import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { findPlayer } from '../../dice/baseball/player.ts';
import type { BuiltCard } from '../../dice/card.ts';
import { compress, readBuiltCards } from '../../node/built-cards.ts';
import { arrangePlayers, type CardHead, diceCard, headOf, runnerChart } from '../../render/dice-cards.ts';
import { quote } from '../../tables/text.ts';
import type { SheetFlags } from '../print/options.ts';
import { writePrinted } from '../print/write.ts';

interface PrintOptions extends SheetFlags {
  team?: string[];
  player?: string[];
  colour?: [team: string, colour: string][];
  teamPages: boolean;
  chart?: boolean;
}

type CompressedCard = CardHead & { take(): BuiltCard };

export async function print(
  files: string[],
  { team, player, colour = [], teamPages, chart, ...flags }: PrintOptions,
): Promise<void> {
  let heads: CompressedCard[] = [];
  for (const file of files) {
    for await (const { card, json } of readBuiltCards(file))
      heads.push({ ...headOf(card), take: compress(json) });
  }
  const colours = new Map(
    colour.flatMap(([wanted, hex]) => findTeam(heads, wanted).map((head) => [head.team, hex])),
  );
  if (team) heads = [...new Set(team.flatMap((wanted) => findTeam(heads, wanted)))];
  if (player) heads = [...new Set(player.flatMap((wanted) => findPlayer(heads, wanted)))];
  const players = arrangePlayers(heads);
  function* cards() {
    for (const sides of players) {
      const card = diceCard(sides.map(({ take }) => take()));
      yield { ...card, colour: colours.get(sides[0]!.team) ?? card.colour };
    }
  }
  const extras = { groupPages: teamPages, chart: chart ? runnerChart : undefined };
  await writePrinted({ cards: cards(), count: players.length, inputs: files, ...extras }, flags);
}

function findTeam(heads: readonly CompressedCard[], wanted: string): CompressedCard[] {
  const found = heads.filter(({ team }) => team?.toLowerCase() === wanted.trim().toLowerCase());
  if (found.length > 0) return found;
  const cure = suggest(wanted, new Set(heads.flatMap(({ team }) => team ?? [])));
  throw new CardmillError({ code: 'unknown-team', message: `no card is of the team ${quote(wanted)}`, cure });
}
