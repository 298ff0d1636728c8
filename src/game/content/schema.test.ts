import { expect, test } from 'vitest';
import * as z from 'zod';
import { fileSchema } from './schema.ts';

test('the schema for editors is up to date', async () => {
  const schema = z.toJSONSchema(fileSchema, { io: 'input' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../schemas/game.schema.json',
  );
});
