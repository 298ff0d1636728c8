import { oddsNotes, oddsTables, type ReportTable } from './report.ts';
import type { Completion, Odds } from './types.ts';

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
