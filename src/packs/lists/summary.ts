/** What became of a list's rows as it was read: the log that readers write to, and its wording for people. */
import type { Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import type { Card, ListSummary, RowGroup } from '../card.ts';

/** Why rows are left out or merged. */
export interface Reason {
  /** It follows "left out" or "merged", as in `on the maybeboard`. */
  reason: string;
  /** The file itself says so plainly, so the summary has it and there is no warning. */
  quiet?: boolean;
  cure?: string;
}

type NamedRow = RowGroup['rows'][number];
type Groups = Map<string, Reason & RowGroup>;

export class ReadingLog {
  readonly file: string | undefined;
  readonly warnings: Problem[] = [];
  /** The parts of the summary that only a format's own reader knows. */
  readonly facts: Partial<ListSummary> = {};
  /** Checks that must wait until files of card details have been applied. */
  readonly lastChecks: (() => void)[] = [];
  private readonly leftOut: Groups = new Map();
  private readonly merged: Groups = new Map();

  constructor(file: string | undefined) {
    this.file = file;
  }

  warn(problem: Problem): void {
    this.warnings.push({ file: this.file, ...problem });
  }

  leaveOut(reason: Reason, row: NamedRow): void {
    addRow(this.leftOut, reason, row);
  }

  merge(reason: Reason, row: NamedRow): void {
    addRow(this.merged, reason, row);
  }

  finish(format: { id: string; name: string }, cards: Card[]): { summary: ListSummary; warnings: Problem[] } {
    for (const check of this.lastChecks) check();
    const available = cards.filter((card) => card.available);
    const summary: ListSummary = {
      format: format.id,
      formatName: format.name,
      cards: available.length,
      copies: sum(available.map(({ count }) => count ?? 1)),
      columns: [],
      otherColumns: [],
      leftOut: this.closeGroups(this.leftOut, 'left-out', 'left out'),
      merged: this.closeGroups(this.merged, 'merged-rows', 'merged'),
      details: [],
      unmatched: [],
      ...this.facts,
    };
    return { summary, warnings: this.warnings };
  }

  private closeGroups(groups: Groups, code: string, verb: string): RowGroup[] {
    return [...groups.values()].map(({ reason, quiet, cure, rows }) => {
      rows.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
      if (quiet) return { reason, rows };
      const message = `${counted(rows.length, 'row is', 'rows are')} ${verb}: ${reason}`;
      this.warn({ code, line: rows[0]!.line, message, ...(cure && { cure }) });
      return { reason, rows };
    });
  }
}

function addRow(groups: Groups, reason: Reason, { name, line }: NamedRow): void {
  if (!groups.has(reason.reason)) groups.set(reason.reason, { ...reason, rows: [] });
  groups.get(reason.reason)!.rows.push(line === undefined ? { name } : { name, line });
}

/** The first few of some names, and how many more there are. */
export function someOf(names: readonly string[], max: number): string {
  const more = names.length > max ? `; and ${(names.length - max).toLocaleString('en')} more` : '';
  return names.slice(0, max).join('; ') + more;
}

/** A summary as sentences. Each names at most `maxNames` rows. */
export function summaryLines(summary: ListSummary, maxNames = 10): string[] {
  const {
    formatName,
    cards,
    copies,
    sheet,
    sheets = [],
    booster,
    boosters = [],
    columns,
    otherColumns,
  } = summary;
  const choice = (label: string, chosen: string | undefined, all: string[]) =>
    chosen !== undefined && `${label}: ${chosen}${all.length > 1 ? ` (of ${all.join(', ')})` : ''}`;
  const groupLine = (verb: string, { reason, rows }: RowGroup) => {
    const names = rows.map(({ name, line }) => (line ? `${name} (line ${line})` : name));
    return `${verb}, ${counted(rows.length, 'row')}, ${reason}: ${someOf(names, maxNames)}`;
  };
  const used = columns.map(({ field, heading }) =>
    field === heading.toLowerCase() ? field : `${field} from "${heading}"`,
  );
  return [
    `Format: ${formatName}`,
    choice('Sheet', sheet, sheets),
    choice('Booster', booster, boosters),
    `Cards: ${counted(cards, 'card')}, ${counted(copies, 'copy', 'copies')}`,
    used.length > 0 && `Columns used: ${used.join(', ')}`,
    otherColumns.length > 0 && `Other columns, kept as details: ${someOf(otherColumns, 2 * maxNames)}`,
    ...summary.leftOut.map((group) => groupLine('Left out', group)),
    ...summary.merged.map((group) => groupLine('Merged', group)),
    summary.leftOut.length + summary.merged.length === 0 && 'Nothing was left out or merged.',
    ...summary.details.map(
      ({ file = 'a second file', formatName, matched }) =>
        `Details from ${file} (${formatName}): ${counted(matched, 'card')} matched`,
    ),
    summary.unmatched.length > 0 &&
      `Matched nothing, ${counted(summary.unmatched.length, 'card')}: ${summary.unmatched.join('; ')}`,
  ].filter((line) => line !== false);
}
