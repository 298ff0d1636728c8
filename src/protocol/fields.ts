/** The pieces that commands and request bodies are made of. */
import { z } from 'zod';

export const uuid = z.guid('Expected a UUID');

/** PostgreSQL can't store NUL, and half a surrogate pair would come back as something else. */
const PLAIN_TEXT = [/^[^\p{Cc}\p{Cs}]*$/u, 'Expected text with no control characters'] as const;

/** The id of a stage, relic, pack, pack type, battle, deck or account. */
export const identifier = z
  .string()
  .min(1)
  .max(200)
  .regex(...PLAIN_TEXT);

const FIVE_DIGITS = 'Expected a five-digit card number, such as "00001"';

export const cardNumber = z.string().regex(/^\d{5}$/, FIVE_DIGITS);

const copies = z.int('Expected a whole number of copies, from 0 to 1,000,000').min(0).max(1_000_000);

export const cardCounts = z.record(cardNumber, copies, {
  error: ({ code }) =>
    code === 'invalid_key' ? FIVE_DIGITS : 'Expected copies by number, such as {"00001":2}',
});

/** One line that a person typed. */
export const label = (max: number) =>
  z
    .string(`Expected 1 to ${max} characters of text`)
    .trim()
    .min(1)
    .max(max)
    .regex(...PLAIN_TEXT);

const pairing = z.union([z.number(), z.string().max(100)], 'Expected a number, to pair it with its answer');

/** A socket command: its `id`, its `type` and its own fields. */
export const command = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ id: pairing, type: z.literal(type), ...shape });
