import type { Document } from '../../tables/document.ts';
import { quote } from '../../tables/text.ts';
import { Template } from '../generator/template.ts';
import type { Motif, Theme } from '../generator/theme.ts';
import { effectWorth } from '../power.ts';
import { type Reading, readScript } from './reading.ts';
import { part } from './sources.ts';

/** The generator's material, by colour. A theme with a fault is left out. */
export function readThemes(reading: Reading): Map<string, Theme> {
  const { sources, art } = reading;
  const colours = new Map(reading.colours.map((colour) => [colour.id, colour]));
  const motifs = sources.list('motifs').map(({ value, document }) => {
    if (value.colour) sources.find(colours, 'colours', value.colour, part(document, 'colour'));
    const nouns = Object.entries(value.nouns).map(
      ([noun, icon]): Motif => ({ noun, icon: art.icon(icon, part(document, 'nouns', noun)) }),
    );
    return { ...value, nouns };
  });

  const themes = new Map<string, Theme>();
  for (const { value, document } of sources.list('themes')) {
    const faultsBefore = sources.problems.length;
    const known = sources.find(colours, 'colours', value.colour, part(document, 'colour'));
    if (themes.has(value.colour))
      sources.fault(document, 'duplicate', `${value.colour} has two themes`, 'Keep one');
    const nouns = new Map<string, Motif[]>();
    for (const motif of motifs.filter(({ colour = value.colour }) => colour === value.colour)) {
      for (const subject of motif.for) nouns.set(subject, [...(nouns.get(subject) ?? []), ...motif.nouns]);
    }
    const templates = (role: 'leads' | 'specials' | 'riders') =>
      Object.entries(value[role]).flatMap(([text, weight]) => {
        const at = part(document, role, text);
        const template = readTemplate(reading, at, text, role);
        const subject = template?.when ? 'rite' : template?.op;
        if (subject && role !== 'riders' && !nouns.get(subject)?.length && !sources.excused('motifs')) {
          sources.fault(at, 'no-motif', `no motif has nouns for "${subject}"`, 'Add it to a motif’s "for"');
        }
        return template ? Array<Template>(weight).fill(template) : [];
      });
    const theme: Theme = {
      ...value,
      leads: templates('leads'),
      specials: templates('specials'),
      riders: templates('riders'),
      drawbacks: value.drawbacks.flatMap(
        (text, index) => readTemplate(reading, part(document, 'drawbacks', index), text, 'drawbacks') ?? [],
      ),
      nouns,
    };
    if (Object.keys(value.leads).length === 0)
      sources.fault(document, 'bad-theme', 'this theme has no leads', 'Add one');
    if (known && sources.problems.length === faultsBefore && !sources.excused('motifs'))
      themes.set(value.colour, theme);
    else sources.markFaulty('themes', value.colour);
  }
  return themes;
}

function readTemplate(reading: Reading, at: Document, text: string, role: string): Template | undefined {
  const isMain = role === 'leads' || role === 'specials';
  const script = readScript(reading, at, 'player', isMain ? ['effects', 'triggers'] : ['effects'], text);
  if (!script) return undefined;
  const [effect, ...others] = [...script.effects, ...script.triggers.flatMap(({ effects }) => effects)];
  const when = script.triggers[0]?.when;
  const fault = (cause: string, cure: string) =>
    reading.sources.fault(at, 'bad-theme', `${quote(text)} ${cause}`, cure);
  if (!effect || others.length > 0)
    return fault('is not a single effect', 'Give each effect an entry of its own');
  if (when === 'battle') return fault('comes before any card is played', 'Use another moment');
  if (role === 'drawbacks')
    return effectWorth(effect) < 0 ? new Template(effect) : fault('is no drawback', 'Make it a rider');
  return effectWorth(effect) > 0
    ? new Template(effect, when)
    : fault('does the player no good', 'Make it a drawback');
}
