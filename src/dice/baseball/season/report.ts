import type { Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { counted } from '../../../core/words.ts';
import type { PlayerRecord } from '../player.ts';
import type { PlayerSeason } from './players.ts';

const MOST_NAMED = 5;

/** `triples (212), hbp (140)`, the commonest first. */
function tally(names: string[]): string {
  const groups = groupsOf(names, (name) => name).sort((one, other) => other.length - one.length);
  return groups.map((group) => `${group[0]} (${group.length})`).join(', ');
}

/** What a commissioner should know of a season's cards, in a line for each matter rather than for each card. */
export function seasonWarnings(records: PlayerRecord[], players: PlayerSeason[]): Problem[] {
  const warnings: Problem[] = [];
  const derived = players.flatMap(({ stints }) => stints.filter(({ fromRates }) => fromRates));
  for (const [first] of groupsOf(derived, ({ file }) => file)) {
    const message =
      'the table holds rates, so counts were derived from them and plate appearances, and all walks taken as unintentional';
    warnings.push({ code: 'derived-from-rates', file: first!.file, message });
  }

  for (const ofKind of groupsOf(records, ({ kind }) => kind)) {
    const { kind } = ofKind[0]!;
    const estimates = ofKind.flatMap(({ estimated = [] }) => estimated);
    if (estimates.length > 0) {
      const message = `not recorded, and so estimated on ${kind}s' cards: ${tally(estimates)}`;
      warnings.push({ code: 'estimated', message, cure: 'Each card lists its own under "estimated"' });
    }
    const changes = ofKind.flatMap(({ clamped }) => (clamped ? [Object.entries(clamped.changes)] : []));
    if (changes.length === 0) continue;
    const negative = changes.map((each) => each.flatMap(([play, { wanted }]) => (wanted < 0 ? play : [])));
    const under = negative.filter((plays) => plays.length > 0).length;
    const causes = [
      under > 0 && `${under} under half the league's rate in ${tally(negative.flat())}`,
      under < changes.length && `${changes.length - under} whose line the card has no room for`,
    ];
    const message = `${changes.length} of ${counted(ofKind.length, `${kind} card`)} clamped: ${causes.filter(Boolean).join('; ')}`;
    warnings.push({
      code: 'clamped',
      message,
      cure: 'Each card gives the cost under "clamped", apart from fitting error',
    });
  }

  const lone = groupsOf(records, ({ id, kind, year }) => [id, kind, year]).flatMap(([first, second]) =>
    second || first!.side === 'all' ? [] : `${first!.name} (${first!.side})`,
  );
  if (lone.length > 0) {
    const names = lone.slice(0, MOST_NAMED).join(', ') + (lone.length > MOST_NAMED ? ', …' : '');
    warnings.push({
      code: 'one-side',
      message: `only one side is given for ${counted(lone.length, 'player')}: ${names}`,
    });
  }
  const unnamed = records.filter(({ id, name }) => id === name).length;
  if (unnamed > 0 && players.some(({ name }) => name === undefined)) {
    const message = `ids stand in for names on ${counted(unnamed, 'card')}`;
    warnings.push({ code: 'no-names', message, cure: "Add Lahman's People.csv to the files" });
  }
  return warnings;
}
