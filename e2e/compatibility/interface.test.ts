/** What programs are written against. Lines may be added to these lists; a released one is never removed. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addDiceCommands } from '../../src/cli/dice/commands.ts';
import { addDraftCommands } from '../../src/cli/draft/commands.ts';
import { addGameCommands } from '../../src/cli/game/commands.ts';
import { addPacksCommands } from '../../src/cli/packs/commands.ts';
import { addServerCommands } from '../../src/cli/server/commands.ts';
import { root } from '../support/cli.ts';

const asList = (lines) => `${lines.toSorted().join('\n')}\n`;

test('the public exports are those on the list', async () => {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const lines = [];
  for (const [subpath, files] of Object.entries(exports).filter(([, target]) => target.types)) {
    const values = Object.keys(await import(join(root, files.default)));
    const declared = [
      ...readFileSync(join(root, files.types), 'utf8').matchAll(/^export (?:type )?\{(.+)\}/gm),
    ]
      .flatMap(([, names]) => names.split(','))
      .map((name) => name.trim().split(' ').at(-1))
      .filter(Boolean);
    expect(declared).toEqual(expect.arrayContaining(values));
    lines.push(
      ...declared.map((name) => `cardmill${subpath.slice(1)} ${values.includes(name) ? '' : 'type '}${name}`),
    );
  }
  await expect(asList(lines)).toMatchFileSnapshot('exports.txt');
});

test('the commands and their options are those on the list', async () => {
  const program = new Command('cardmill');
  for (const add of [addPacksCommands, addDraftCommands, addDiceCommands, addGameCommands, addServerCommands])
    add(program);
  const linesOf = (command, before) =>
    [command.name(), ...command.aliases()].flatMap((word) => linesUnder(`${before}${word}`, command));
  const linesUnder = (name, command) => {
    const options = command.options.map(({ long, argChoices }) =>
      `${name} ${long} ${argChoices?.join('|') ?? ''}`.trim(),
    );
    return [name, ...options, ...command.commands.flatMap((inner) => linesOf(inner, `${name} `))];
  };
  await expect(asList(linesOf(program, ''))).toMatchFileSnapshot('commands.txt');
});
