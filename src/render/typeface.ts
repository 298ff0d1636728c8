import type { Font } from 'fontkit';
import type { Problem } from '../core/errors.ts';
import { quote } from '../tables/text.ts';
import type { Fonts } from './fonts.ts';
import { shapeWords } from './shaping.ts';

/** Text in one font. */
export interface Run {
  font: Font;
  text: string;
  /** In ems. */
  width: number;
}

const STAND_IN = '\ufffd';
const ALREADY_TIDY = /^[!-~–·]+(?: [!-~–·]+)*$/;
const MOST_WARNINGS = 20;
const MOST_LINES_KEPT = 2000;

/** Text as it is drawn: accents composed, and nothing invisible left but single spaces and line breaks. */
export function tidy(text: string): string {
  if (ALREADY_TIDY.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/[\p{Cf}\p{Variation_Selector}\p{Noncharacter_Code_Point}]/gu, '')
    .replace(/\p{Cs}/gu, STAND_IN)
    .replace(/[\s\p{Cc}]+/gu, (gap) => (/[\n\r]/.test(gap) ? '\n' : ' '))
    .trim();
}

/** Measures text for one job, and reports what could not be printed as it was written. */
export class Typeface {
  private readonly fonts: Fonts;
  private readonly onWarning: ((warning: Problem) => void) | undefined;
  private readonly warned = new Map<string, Set<string>>();
  private readonly measured = { regular: new Map<string, Run[]>(), bold: new Map<string, Run[]>() };

  constructor(fonts: Fonts, onWarning?: (warning: Problem) => void) {
    this.fonts = fonts;
    this.onWarning = onWarning;
  }

  runs(text: string, weight: keyof Fonts): readonly Run[] {
    const known = this.measured[weight];
    let runs = known.get(text);
    if (!runs) {
      if (known.size >= MOST_LINES_KEPT) known.clear();
      runs = splitByFont(text, this.fonts[weight]);
      known.set(text, runs);
    }
    return runs;
  }

  /** In ems. */
  width(text: string, weight: keyof Fonts): number {
    return this.runs(text, weight).reduce((total, run) => total + run.width, 0);
  }

  checkGlyphs(text: string, weight: keyof Fonts, cardName: string): void {
    if (/^[ -~\n]*$/.test(text)) return;
    const lacking = [...new Set(text)].filter((each) => each !== '\n' && !spell(each, this.fonts[weight]));
    if (lacking.length === 0) return;
    this.warn(lacking.join(''), {
      code: 'missing-glyph',
      message: `${quote(cardName)}: the font has no ${quote(lacking.join(' '))}, so ${STAND_IN} is printed instead`,
      cure: 'Print with a font that has these characters',
    });
  }

  /** Warns once of each subject, and of only so many subjects of a kind. */
  warn(subject: string, warning: Problem): void {
    const subjects = this.warned.get(warning.code) ?? new Set();
    this.warned.set(warning.code, subjects);
    if (subjects.has(subject) || subjects.size > MOST_WARNINGS) return;
    subjects.add(subject);
    const rest = { code: warning.code, message: `more cards have the same fault (${warning.code})` };
    this.onWarning?.(subjects.size > MOST_WARNINGS ? rest : warning);
  }
}

/** The font that has a character, or has its plain spelling: `1⁄3` for `⅓`. */
function spell(character: string, fonts: readonly Font[]): [Font, string] | undefined {
  for (const text of [character, character.normalize('NFKC')]) {
    const font = fonts.find((each) =>
      [...text].every((part) => each.hasGlyphForCodePoint(part.codePointAt(0)!)),
    );
    if (font) return [font, text];
  }
  return undefined;
}

function splitByFont(text: string, fonts: readonly Font[]): Run[] {
  const runs: Run[] = [];
  for (const character of text) {
    const [font, spelt] = spell(character, fonts) ?? [fonts.at(-1)!, STAND_IN];
    const last = runs.at(-1);
    if (last?.font === font) last.text += spelt;
    else runs.push({ font, text: spelt, width: 0 });
  }
  for (const run of runs) {
    for (const { advance } of shapeWords(run.font, run.text)) run.width += advance / run.font.unitsPerEm;
  }
  return runs;
}
