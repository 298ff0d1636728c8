import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { assignmentSchema } from '../plan/assignment.ts';
import { recipeSchema } from './schema.ts';

/** A recipe that extends another gives only its changes, with null to remove: nothing inside is required. */
function asChanges(node) {
  if (Array.isArray(node)) return node.map(asChanges);
  if (typeof node !== 'object' || node === null) return node;
  const { required: _, oneOf, ...rest } = node;
  const loose = Object.fromEntries(
    Object.entries({ ...rest, ...(oneOf && { anyOf: oneOf }) }).map(([key, part]) => [key, asChanges(part)]),
  );
  const removable = (schema) => ({ anyOf: [schema, { type: 'null' }], description: schema.description });
  if (loose.additionalProperties) loose.additionalProperties = removable(loose.additionalProperties);
  for (const [key, schema] of Object.entries(loose.properties ?? {}))
    loose.properties[key] = removable(schema);
  return loose;
}

const text = (schema) => `${JSON.stringify(schema, null, 2)}\n`;

test('the JSON Schemas for editors are current', async () => {
  const { $schema, $defs, ...whole } = toJSONSchema(recipeSchema, { io: 'input' });
  const recipe = {
    $schema,
    title: 'cardmill recipe',
    anyOf: [whole, { ...asChanges(whole), required: ['version', 'extends'] }],
    $defs,
  };
  await expect(text(recipe)).toMatchFileSnapshot('../../../schemas/recipe.schema.json');
  await expect(text(toJSONSchema(assignmentSchema, { io: 'input' }))).toMatchFileSnapshot(
    '../../../schemas/assignment.schema.json',
  );
});
