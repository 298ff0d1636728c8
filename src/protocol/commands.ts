/** What a client may send on the socket. docs/protocol.md is the written specification. */
import { z } from 'zod';
import { cardCounts, identifier, label, uuid } from './fields.ts';

const pairing = z.union([z.number(), z.string().max(100)], 'Expected a number, to pair it with its answer');
const deckName = label(80);

const command = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ id: pairing, type: z.literal(type), ...shape });

export const commandSchema = z.discriminatedUnion('type', [
  command('ping', {}),
  command('sync', {}),
  command('deck.save', { deck: z.object({ id: uuid, name: deckName, cards: cardCounts }) }),
  command('deck.rename', { deck: identifier, name: deckName }),
  command('deck.copy', { deck: identifier, to: uuid, name: deckName }),
  command('deck.delete', { deck: identifier }),
  command('deck.suggest', { colours: z.array(identifier).max(20).optional() }),
  command('battle.start', {
    stage: identifier,
    deck: identifier,
    relics: z.array(identifier).max(50).optional(),
  }),
  // The rules check the action itself, against the legal ones.
  command('battle.act', {
    battle: identifier,
    step: z.int().min(0),
    action: z.looseObject({ type: z.string() }),
  }),
  command('battle.concede', { battle: identifier }),
  command('battle.log', { battle: identifier }),
  command('pack.open', { pack: identifier }),
  command('shop.buy', { request: uuid, pack: identifier, price: z.int().optional() }),
  command('cards.salvage', { request: uuid, cards: cardCounts }),
]);

export type Command = z.infer<typeof commandSchema>;
export type CommandType = Command['type'];
/** A command's own fields. */
export type Fields<Type extends CommandType> = Omit<Extract<Command, { type: Type }>, 'id' | 'type'>;
