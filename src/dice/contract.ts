/**
 * A contract says on which rolls a card's results should sit. This file has its type and its YAML form.
 *
 *     const contract = parseContract(text, { vocabulary: baseball });
 *     makeContract(contract); // the YAML again
 */

import * as z from 'zod';
import { CardmillError } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import { checkDocument, type Document, readDocument } from '../tables/document.ts';
import { ROLLS } from './card.ts';
import { categoriesOf, hasName, type Vocabulary } from './vocabulary.ts';

export interface PlayRule {
  /** A category of the vocabulary, or one outcome's id. An outcome follows the first rule that names it. */
  category: string;
  /** The rolls of 2d6 that it would like, best first. A wish only: accuracy always comes before it. */
  rows?: readonly number[] | undefined;
  /** With `false` it takes whole cells only, and its chances are rounded to suit. */
  split?: boolean | undefined;
}

/** A card's personality: where its results sit. Only `maxSplits` and `split` can change what it rolls. */
export interface CardContract {
  name: string;
  description?: string | undefined;
  /** The most split cells in a column, from 0 to 11; 6 if absent. */
  maxSplits?: number | undefined;
  /** In order of placing: where two want the same row, the earlier has it. The rest fill what is left. */
  plays: readonly PlayRule[];
}

const CONTRACT_VERSION = 1;

const playSchema = z.strictObject({
  category: z.string().min(1).describe('A category of play, such as homerun, or the id of one outcome.'),
  rows: z
    .array(z.int().min(2).max(12))
    .refine((rows) => new Set(rows).size === rows.length, 'a row is listed twice')
    .optional()
    .describe('The rolls of 2d6 that it would like, best first.'),
  split: z
    .boolean()
    .optional()
    .describe('With false it takes whole cells only, and its chances are rounded.'),
});

export const contractSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z
      .literal(CONTRACT_VERSION, `this cardmill reads contracts of version ${CONTRACT_VERSION} only`)
      .optional(),
    name: z.string().min(1).max(100).describe('Written on every card built with this contract.'),
    description: z.string().max(500).nullish(),
    maxSplits: z
      .int()
      .min(0)
      .max(ROLLS.length)
      .optional()
      .describe('The most split cells in a column; 6 if absent.'),
    plays: z
      .array(playSchema)
      .max(200)
      .describe('In order of placing: where two want a row, the earlier has it.'),
  })
  .meta({ title: 'cardmill dice contract' });

export interface ContractOptions {
  file?: string | undefined;
  /** If given, each category must be one of its own. */
  vocabulary?: Vocabulary | undefined;
}

/** Reads a contract from YAML or JSON. */
export function parseContract(
  input: string | Uint8Array,
  { file, vocabulary }: ContractOptions = {},
): CardContract {
  return checkContract(readDocument(input, { file }), vocabulary);
}

/** The same for a document that has been read already, or is part of a larger one. */
export function checkContract(document: Document, vocabulary?: Vocabulary): CardContract {
  const {
    $schema: _schema,
    version: _version,
    description,
    ...rules
  } = checkDocument(document, contractSchema);
  const contract = { ...rules, ...(description && { description }) };
  const problems = contract.plays.flatMap(({ category }, at) => {
    const place = {
      code: 'bad-contract',
      file: document.file,
      line: document.lineOf(['plays', at, 'category']),
    };
    if (vocabulary && !hasName(vocabulary, category)) {
      const cure = suggest(category, categoriesOf(vocabulary));
      return { ...place, message: `there is no category or outcome "${category}"`, cure };
    }
    const first = contract.plays.findIndex((play) => play.category === category);
    return first < at ? { ...place, message: `"${category}" is listed twice`, cure: 'Remove one' } : [];
  });
  if (problems.length > 0) throw new CardmillError(problems);
  return contract;
}

/** The contract as a YAML file that `parseContract` reads back unchanged. */
export function makeContract({ name, description, maxSplits, plays }: CardContract): string {
  const field = (key: string, value: unknown) =>
    value === undefined ? [] : `${key}: ${JSON.stringify(value)}`;
  const playLines = plays.map(({ category, rows, split }) => {
    const fields = [
      field('category', category),
      rows ? `rows: [${rows.join(', ')}]` : [],
      field('split', split),
    ];
    return `  - { ${fields.flat().join(', ')} }`;
  });
  return [
    field('version', CONTRACT_VERSION),
    field('name', name),
    field('description', description),
    field('maxSplits', maxSplits),
    plays.length > 0 ? ['plays:', ...playLines] : 'plays: []',
    '',
  ]
    .flat()
    .join('\n');
}
