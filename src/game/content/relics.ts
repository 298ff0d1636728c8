import { triggerText } from '../card-text.ts';
import type { Relic } from '../model.ts';
import { type Reading, readScript } from './reading.ts';
import { part } from './sources.ts';

export function readRelics(reading: Reading): Map<string, Relic> {
  const { sources, art, colours } = reading;
  return sources.byId('relics', sources.list('relics'), (entry, id) => {
    const { name, flavour } = entry.value;
    const picture = art.of(entry, 'glowing-artifact');
    const does = part(entry.document, 'does');
    const triggers = readScript(reading, does, 'player', ['triggers'])?.triggers;
    if (!triggers) return undefined;
    if (triggers.length === 0)
      return sources.fault(does, 'bad-effect', 'this relic does nothing', 'Give it a trigger');
    const text = triggers.map((trigger) => triggerText(trigger, { voice: 'player', colours })).join(' ');
    return { id, name, triggers, text, ...picture, ...(flavour && { flavour }) };
  });
}
