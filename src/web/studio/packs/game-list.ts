import { csvLine } from '../../../tables/csv.ts';
import { fetchGame } from '../common/game-cards.ts';
import type { Control } from '../work/run.ts';
import { sourceOf } from '../work/source-file.ts';

const HEADER = 'number name type colours cost pips text flavour icon available'.split(' ');

/** The cards of this server's game as a card list, with its colours and a starting number that its packs use. */
export async function gameList({ signal, report }: Required<Control>) {
  const { world, cards } = await fetchGame(report, signal);
  const colourOf = new Map(world.colours.map((colour) => [colour.id, colour]));
  const rows = cards.map(({ number, name, type, colours, cost, text, flavour = '', icon, available }) => {
    const names = colours.map((id) => colourOf.get(id)?.name).join('|');
    const pips = cost.pips.map((id) => colourOf.get(id)?.letter).join('');
    return [
      number,
      name,
      type,
      names,
      cost.any + cost.pips.length,
      pips,
      text,
      flavour,
      icon,
      String(available),
    ];
  });
  const starts = world.stages.flatMap(({ pack }) => pack.near ?? []);
  return {
    source: sourceOf(new File([`${[HEADER, ...rows].map(csvLine).join('\n')}\n`], 'game-cards.csv')),
    near: starts[starts.length >> 1] ?? 1,
    paints: world.colours.map(({ name, hex }): [string, string] => [name, hex]),
  };
}
