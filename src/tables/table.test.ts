import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvLine } from './csv.ts';
import { findColumns } from './header.ts';
import { readTable } from './table.ts';
import { refusal, resultOrRefusal, sheetXml, workbook } from './testing/files.ts';

const isHeader = (cells) => findColumns(cells, { name: [] }).name !== undefined;
const read = (input) => readTable(input, { file: 'cards.csv', isHeader });
const grid = async (input) => {
  const { header, rows } = await read(input);
  return [header, ...rows.map(({ cells }) => cells)];
};

const GRID = [
  ['number', 'name', 'cost'],
  ['059', 'Zoë’s Heron', '1'],
  ['060', 'Moth', '2'],
];
const joined = (separator, end = '\n') => GRID.map((row) => row.join(separator)).join(end);
const CSV = joined(',');

describe('a table as people save it', () => {
  it.each(
    Object.entries({
      'a byte-order mark': Buffer.from(`\ufeff${CSV}`),
      'UTF-16': Buffer.from(`\ufeff${joined('\t', '\r\n')}`, 'utf16le'),
      'UTF-16 without a mark': Buffer.from(CSV, 'utf16le'),
      'big-endian UTF-16': Buffer.from(CSV, 'utf16le').swap16(),
      'Windows-1252': Buffer.from(CSV.replace('’', '\x92'), 'latin1'),
      'carriage returns': joined(',', '\r'),
      semicolons: joined(';'),
      pipes: joined('|'),
      'dashes under the header': joined(' | ').replace('\n', '\n--- | :-- | --:\n'),
      'a sep= line': `sep=:\n${joined(':')}`,
      'titles, one like a header': `Name\nMy cards, as of May\n\n${joined(';')}`,
      'padding and blank rows': `\n${joined(' , ', ' \n,,\n\n')}`,
      'padded quotes': CSV.replace('Moth', ' "Moth" '),
      'a repeated header': CSV.replace('060', 'NUMBER,Name,Cost\n060'),
      'a footer': `${CSV}\nTotal,,3\n\nMade by the league`,
      'kept zeros': CSV.replace('059', '="059"').replace('060', "'060"),
      'a Markdown fence': `\`\`\`csv\n${CSV}\n\`\`\`\n`,
      'a JSON array':
        '[{"number":"059","name":"Zoë’s Heron","cost":1},{"cost":2,"name":"Moth","number":"060"},]',
      'JSON Lines':
        '{"number":"059","name":"Zoë’s Heron","cost":1}\n\n// two\n{"number":"060","name":"Moth","cost":2}\n',
      'a web page': `<html><body><table><tr><td>Menu</table><table><thead><tr><th colspan=3>My cards</th></tr>
        <tr><th>number<th>name<th>cost</thead><tr><th>059</th><td><a href="#">Zo&euml;&rsquo;s</a>&nbsp;Heron</td><td>1</td></tr>
        <tr><td>060<td>Moth<script>x()</script><td>2</table></body></html>`,
      'JSON that breaks its line after the first record':
        '{"cards":[{"number":"059","name":"Zoë’s Heron","cost":1},\n{"number":"060","name":"Moth","cost":2}]}',
      'JSON indented with no-break spaces':
        '[\n\xa0{"number":\xa0"059",\xa0"name":"Zoë’s Heron","cost":1},\n\xa0{"number":"060","name":"Moth","cost":2}]',
      'a workbook with empty formatted rows and columns': workbook({
        Cards: sheetXml(GRID)
          .replace('</row>', '<c r="XFD1" s="1"/></row>')
          .replace('</sheetData>', '<row r="1048576" s="1"><c r="A1048576" s="1"></c></row></sheetData>'),
      }),
      'a workbook with a hidden sheet': workbook(
        { Old: sheetXml([['name'], ['Elk']]), Cards: sheetXml(GRID) },
        ['Old'],
      ),
      'a workbook with a cover sheet': workbook({
        About: sheetXml([['Read me'], ['a'], ['b'], ['c'], ['d']]),
        Cards: sheetXml([['My set'], [], GRID[0], ['059', 'Zoë’s Heron', 1], ['060', 'Moth', 2]]),
      }),
    }),
  )('reads the same with %s', async (_, input) => expect(await grid(input)).toEqual(GRID));

  it('counts lines through titles and quoted line breaks', async () => {
    const { rows, headerLine } = await read('sep=,\nTitle\nname,text\nA,"one\r\ntwo"\n\nB,three');
    expect([headerLine, ...rows.map(({ line }) => line)]).toEqual([3, 4, 7]);
  });

  it('keeps UTF-8 lines whole beside a Windows-1252 one', async () => {
    const bytes = Buffer.concat([Buffer.from('name\nŁukasz\n'), Buffer.from('Jos\xe9', 'latin1')]);
    expect((await grid(bytes)).flat()).toEqual(['name', 'Łukasz', 'José']);
  });

  it('is not misled by separators inside cells', async () => {
    expect(await grid('name;aspects\nA;x|y|z,w\nB;x|y|z,w')).toEqual([
      ['name', 'aspects'],
      ['A', 'x|y|z,w'],
      ['B', 'x|y|z,w'],
    ]);
    expect((await grid('name\nJace, the Bold\n"Chopper" Droid')).flat()).toEqual([
      'name',
      'Jace, the Bold',
      '"Chopper" Droid',
    ]);
  });

  it('reads the sheet that is asked for, by name or place, even a hidden one', async () => {
    const book = workbook(
      { Old: sheetXml([['name'], ['Elk']]), A: sheetXml(GRID), B: sheetXml([['name'], ['Yak']]) },
      ['Old'],
    );
    const lastCell = async (sheet) => (await readTable(book, { isHeader, sheet })).rows.at(-1).cells.at(-1);
    expect(await Promise.all(['b', '1', 'Old'].map(lastCell))).toEqual(['Yak', '2', 'Elk']);
    expect(await refusal(() => lastCell('C'))).toMatchObject({
      code: 'unknown-sheet',
      choices: ['Old', 'A', 'B'],
    });
  });

  it('keeps a last row that only lacks cells', async () => {
    expect((await grid('name,rarity,cost\nA,C,1\nB,C,2\nEnd of Days,R')).at(-1)).toEqual([
      'End of Days',
      'R',
      '',
    ]);
    expect((await grid('name,number\nA,#1\nB,#2\n,#3')).at(-1)).toEqual(['', '#3']);
    expect((await grid('name,rarity,cost\nA,C,1\nB,C,2\nC')).at(-1)).toEqual(['C', '', '']);
  });
});

describe('a table that cannot be read', () => {
  it.each([
    ['name,cost\nA,1\n"B,2\nC,3', { code: 'bad-csv', line: 3 }],
    ['name,cost\n"A,1\n"B",2', { code: 'bad-csv', line: 2 }],
    ['name,cost\nA,1\nB, the Bold,2', { code: 'ragged-row', line: 3 }],
    ['[{"name":"A"},\n{"name" "B"}]', { code: 'bad-json', line: 2 }],
    ['{"name":"A"}\n{"name":"B"}\n7', { code: 'bad-json', line: 3 }],
    [' \n', { code: 'empty' }],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), { message: expect.stringContaining('.xls') }],
    [Buffer.from('PK\x03\x04 and no more'), { code: 'bad-workbook' }],
    [workbook({ A: sheetXml(GRID), B: sheetXml(GRID) }), { code: 'several-sheets' }],
  ])('names the place and cause (%#)', async (input, problem) => {
    expect(await refusal(() => read(input))).toMatchObject({ file: 'cards.csv', ...problem });
  });

  it('refuses what is past a limit', async () => {
    const noise = Array.from({ length: 200_000 }, (_, at) => (at * at).toString(36)).join('');
    const claimsHuge = Buffer.from(workbook({ A: noise }));
    claimsHuge.writeUInt32LE(2 ** 28 + 1, claimsHuge.lastIndexOf('PK\x01\x02') + 24);
    const farCell = workbook({
      A: '<worksheet><sheetData><row r="900000"><c r="ZZ900000"><v>1</v></c></row></sheetData></worksheet>',
    });
    const statesFarCell = workbook({
      A: sheetXml(GRID).replace('<sheetData>', '<dimension ref="A1:XFD1048576"/><sheetData>'),
    });
    const inputs = [
      claimsHuge,
      farCell,
      `name${'\n'.repeat(5_000_001)}`,
      'a,'.repeat(2000),
      '['.repeat(100_000),
    ];
    for (const input of inputs) expect((await refusal(() => read(input))).code).toBe('too-large');
    expect(await grid(statesFarCell)).toEqual(GRID);
  });
});

describe('any cells', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1 ,;|\t\n"\'=+-@#') }).map((text) => text.trim());
  const rows = fc.array(
    fc.tuple(cell, cell).map((cells) => ['row', ...cells]),
    { minLength: 1 },
  );

  it('come back from csvLine as they were, and none is a formula to another reader', () =>
    fc.assert(
      fc.asyncProperty(rows, async (cells) => {
        const text = [['name', 'b', 'c'], ...cells].map(csvLine).join('\n');
        expect((await grid(text)).slice(1)).toEqual(cells);
        for (const written of parse(text).flat()) expect(written).not.toMatch(/^[=+@]|^-(?!\d+$)/);
      }),
      { seed: 1, numRuns: 150 },
    ));

  it('give a table or a refusal', () => {
    const text = fc.string({
      unit: fc.constantFrom('name', 'sep=', ...'a1 ,;|\t\n\r"\'{}[]:\\#\0'),
      size: 'medium',
    });
    const book = workbook({ A: sheetXml(GRID) });
    const damaged = fc.tuple(fc.nat(book.length - 1), fc.nat(255)).map(([at, byte]) => book.with(at, byte));
    return fc.assert(
      fc.asyncProperty(fc.oneof(text, text, fc.uint8Array(), damaged), (input) =>
        resultOrRefusal(() => read(input)),
      ),
      { seed: 2, numRuns: 500 },
    );
  });
});
