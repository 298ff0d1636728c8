/** The odds in words and tables: for the terminal, as CSV, and as a pull rates page to post. */
import { csvLine } from '../../tables/csv.ts';
import { fullName, shortId } from '../finder.ts';
import type { Completion, Odds, Rate } from './odds.ts';

/** The odds in words and tables, for the terminal and the pull rates page alike. */

interface ReportTable {
  title: string;
  header: string[];
  rows: string[][];
}

/** Three significant digits, which is as much as a reader can use. */
export function figure(value: number): string {
  if (value !== 0 && value < 1e-5) return value.toExponential(2);
  return value.toLocaleString(
    'en',
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

const RATE_HEADER = ['Per pack', '1 in N packs', 'Per box'];

function rateCells({ perPack, oneIn, perBox, interval }: Rate): string[] {
  const mark = interval ? '~' : '';
  const margin = interval ? ` ±${figure(interval[1] - perPack)}` : '';
  return [
    mark + figure(perPack) + margin,
    oneIn === null || oneIn < 1 ? '–' : mark + figure(oneIn),
    mark + figure(perBox),
  ];
}

export function oddsTables(odds: Odds): ReportTable[] {
  const several = odds.variants.length > 1;
  const variants = several ? odds.variants.map(({ variant }) => variant) : [];
  const natural = new Intl.Collator('en', { numeric: true });
  const dealt = odds.cards
    .filter((card) => card.variants.length > 0)
    .sort((one, other) => natural.compare(shortId(one), shortId(other)));
  const bounded = dealt.some((card) => card.drought !== null);
  const tables: ReportTable[] = [
    {
      title: 'By card',
      header: ['Card', 'Name', 'Rarity', ...RATE_HEADER, ...(bounded ? ['Drought'] : []), ...variants],
      rows: dealt.map((card) => [
        shortId(card),
        fullName(card),
        card.rarity ?? '',
        ...rateCells(card),
        ...(bounded ? [card.drought?.toLocaleString('en') ?? '–'] : []),
        ...variants.map((name) => {
          const rate = card.variants.find(({ variant }) => variant === name);
          return rate ? rateCells(rate)[0]! : '–';
        }),
      ]),
    },
    {
      title: 'By rarity',
      header: ['Rarity', 'Variant', 'Cards', ...RATE_HEADER],
      rows: odds.rarities.flatMap((rarity) => [
        [
          rarity.rarity,
          several ? 'all' : rarity.variants[0]!.variant,
          figure(rarity.cards),
          ...rateCells(rarity),
        ],
        ...(several ? rarity.variants.map((rate) => ['', rate.variant, '', ...rateCells(rate)]) : []),
      ]),
    },
  ];
  if (several) {
    const rows = odds.variants.map((rate) => [rate.variant, ...rateCells(rate)]);
    tables.push({ title: 'By variant', header: ['Variant', ...RATE_HEADER], rows });
  }
  return tables;
}

/** What the tables don't say, a sentence each. */
export function oddsNotes(odds: Odds, completion?: Completion): string[] {
  const never = odds.cards.filter((card) => card.variants.length === 0);
  const some = never.slice(0, 12).map(fullName).join('; ') + (never.length > 12 ? '; …' : '');
  return [
    `A pack holds ${figure(odds.cardsPerPack)} cards and a box ${odds.box} packs. Figures are expected copies; "1 in N packs" is the packs opened for each copy.`,
    odds.simulatedPacks
      ? `Figures marked ~ have no closed form. They come from ${figure(odds.simulatedPacks)} simulated packs, with their 95% interval; the others are calculated.`
      : 'Every rate is calculated from the recipe, not sampled.',
    odds.cards.some((card) => card.drought !== null) &&
      'Drought: packs opened in order never go longer than this without the card.',
    ...odds.tails.map(
      ({ start, radius, chance }) =>
        `The chance that a pack holds any card more than ${radius} from ${start} is ${figure(100 * chance)}%.`,
    ),
    never.length > 0 && `Not in packs (${figure(never.length)}): ${some}`,
    completion && completionNote(completion),
  ].filter((note) => typeof note === 'string');
}

function completionNote({ cards, median, ninetyPercent, runs, intervals }: Completion): string {
  const goal = `To own all ${figure(cards)} cards that can come`;
  if (median === null) return `${goal}, one run is usually not enough: the list runs out first.`;
  const packs = (count: number, range?: [number, number]) =>
    `${figure(count)} packs${range && range[0] < range[1] ? ` (${figure(range[0])} to ${figure(range[1])})` : ''}`;
  const nine =
    ninetyPercent === null
      ? ''
      : `, and 9 times in 10 within ${packs(ninetyPercent, intervals?.ninetyPercent)}`;
  const method = runs
    ? `From ${figure(runs)} simulated runs, with 95% intervals.`
    : 'Estimated as if cards came independently.';
  return `${goal}: half the time within ${packs(median, intervals?.median)}${nine}. ${method}`;
}

/** A card a line, unrounded, with a column for each variant's copies a pack. */
export function oddsCsv(odds: Odds): string[] {
  const variants = odds.variants.map(({ variant }) => variant);
  const header = [
    'id',
    'name',
    'rarity',
    'perPack',
    'oneIn',
    'perBox',
    'low',
    'high',
    'drought',
    ...variants,
  ];
  const rows = odds.cards.map((card) => [
    ...[card.id, card.name, card.rarity, card.perPack, card.oneIn, card.perBox].map((cell) => cell ?? ''),
    ...(card.interval ?? ['', '']),
    card.drought ?? '',
    ...variants.map((name) => card.variants.find(({ variant }) => variant === name)?.perPack ?? 0),
  ]);
  return [header, ...rows].map(csvLine);
}

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { line-height: 1.2; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.7rem; border-bottom: 1px solid #8884; text-align: left; }
th { border-bottom-width: 2px; vertical-align: bottom; }
tbody tr:nth-child(even) { background: #8881; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }`;

const TEXT_COLUMNS = new Set(['Card', 'Name', 'Rarity', 'Variant']);

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function section({ title, header, rows }: ReportTable): string {
  const row = (tag: string, cells: string[]) => {
    const opening = (column: number) => (TEXT_COLUMNS.has(header[column]!) ? tag : `${tag} class="figure"`);
    return `<tr>${cells.map((cell, column) => `<${opening(column)}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  };
  return `<section tabindex="0" aria-label="${title}">
<h2>${title}</h2>
<table>
<thead>${row('th', header)}</thead>
<tbody>
${rows.map((cells) => row('td', cells)).join('\n')}
</tbody>
</table>
</section>`;
}

/** One HTML file that a publisher can post as it is: no script, and nothing loaded from elsewhere. */
export function pullRatesPage(
  odds: Odds,
  options: { title?: string | undefined; completion?: Completion | undefined } = {},
): string {
  const title = `${escapeHtml(options.title ?? odds.recipe)}: pull rates`;
  const [cards, ...summaries] = oddsTables(odds);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}
</style>
</head>
<body>
<main>
<h1>${title}</h1>
<ul>
${oddsNotes(odds, options.completion)
  .map((note) => `<li>${escapeHtml(note)}</li>`)
  .join('\n')}
</ul>
${[...summaries, cards!].map(section).join('\n')}
</main>
<footer><p>Worked out by cardmill from the recipe ${escapeHtml(odds.recipe)}.</p></footer>
</body>
</html>`;
}
