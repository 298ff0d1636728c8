// @module-tag chromium
// @module-tag poppler-utils
import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '../../src/node/testing/real-data.ts';
import { jsonLines } from '../support/cli.ts';
import { EMBER, eventually, output, pdfInfo, pdfText, useStudio } from './support.ts';

const studio = useStudio({});
const tileNames = (page) => page.locator('.tile-name b').allInnerTexts();

async function visitWithEmber(path) {
  const user = await studio.visit(path);
  copyFileSync(EMBER, join(user.folder, 'ember.csv'));
  return user;
}

describe('opening packs', () => {
  it('starts on the packs that the command line deals, and opens a pool, a pod and a box', async () => {
    const { page, click, download, runShownCommand } = await visitWithEmber();
    const dealt = jsonLines(
      await output(['packs', 'open', EMBER, '--seed', 'friday', '--count', '2', '--format', 'jsonl']),
    );
    const namesIn = ({ cards }) => cards.map(({ name }) => name);
    await eventually(() => tileNames(page)).toEqual(namesIn(dealt[0]));
    await click('Open the next pack');
    await eventually(() => tileNames(page)).toEqual(namesIn(dealt[1]));

    for (const [opening, packs] of [
      ['Sealed pool', 6],
      ['Draft pod', 24],
      ['Box', 24],
    ]) {
      await click(opening);
      await eventually(() => page.locator('.card-row').count()).toBe(16 * packs);
      expect(await page.getByText('round 3, seat 8').count()).toBe(Number(opening === 'Draft pod'));
    }
    expect((await download('Download JSON Lines')).text).toBe(await runShownCommand('--format', 'jsonl'));

    await click('Pack');
    await click('Print…');
    const { path } = await download('Make the PDF');
    expect(pdfInfo(path)).toMatch(/Pages:\s+2\n.*\(A4\)/s);
    expect(pdfText(path)).toContain(dealt[0].cards[15].name);
  });

  it('takes a dropped list, keeps it over a reload, and keeps it when the next file is refused', async () => {
    const { page, drop, choose, reload, see, click, field } = await studio.visit();
    await drop('tiny.txt', Array.from({ length: 40 }, (_, at) => `Gizmo ${'x'.repeat(at + 1)}`).join('\n'));
    await eventually(() => tileNames(page)).toEqual(Array(15).fill(expect.stringMatching(/^Gizmo/)));
    await choose(['broken.csv', 'name,count\nA,1\nB,several\n']);
    expect(await page.getByRole('alert').innerText()).toMatch(/broken\.csv, line 3: .*several/);
    await reload();
    await see('tiny.txt');
    await click('Box');
    await see(/pack 3 can't be dealt/i);

    await field('Recipe').selectOption('swu-block-0');
    await see(/is empty/);
    await click('Use “cube”');
    await see('Packs 1 to 2');
  });

  it('draws the distance curve of 20,000 cards, with only a page of them in the document', async () => {
    const { page, choose, tab, field, see, settle } = await studio.visit();
    await choose([
      'catalogue.csv',
      `number,name\n${Array.from({ length: 20_000 }, (_, at) => `${at + 1},Card ${at + 1}`).join('\n')}`,
    ]);
    await see('“Distance pack” stands in');
    await field('Starting number').fill('5000');
    await tab('Odds');
    await see('Distance from 5000');
    await eventually(() => page.locator('.chart text', { hasText: '200 away' }).count()).toBe(2);
    await see(/more than 200 away 0\.0\d+% of the time/);
    await page.getByRole('button', { name: '1 in N packs' }).click();
    await settle();
    expect(await page.locator('tbody tr').first().innerText()).toMatch(/^05000/);
    expect(await page.locator('main *').count()).toBeLessThan(1000);
  });

  it("prints the game's own cards", async () => {
    const { click, field, download } = await studio.visit();
    const { cards } = await (await fetch(`${studio.server.url}/api/cards?from=2001&to=2003`)).json();
    await click('Lists…');
    await click("Print the game's cards…");
    await field('Which cards').fill('2001-2003');
    const text = pdfText((await download('Make the PDF')).path);
    for (const { name } of cards) expect(text).toContain(name);
  });
});

describe('recipes and belts', () => {
  it('shows a fault at its line, keeps the edit over a reload, and downloads what the command line takes', async () => {
    const { page, field, click, see, reload, tab, download, runShownCommand, button } =
      await visitWithEmber('/packs/recipe');
    const editor = field("The recipe's text");
    const builtIn = await runShownCommand('--seed', 'a', '--count', '30');
    await click('Write it out in full');
    await download('Download Recipe');
    expect(await runShownCommand('--seed', 'a', '--count', '30')).toBe(builtIn);

    const text = await editor.inputValue();
    const line = text.split('\n').indexOf('box: 24') + 1;
    await editor.fill(text.replace('box: 24', 'bax: 24'));
    await button(`Line ${line}`).click();
    expect(await page.locator('.faulty .gutter').innerText()).toBe(String(line));
    expect(await page.locator('.editor-report').innerText()).toMatch(/bax.*box/);
    await page.keyboard.press('Shift+End');
    await page.keyboard.type('box: 7');
    await reload();
    await see('The recipe fits this list');
    await download('Download Recipe');

    await tab('Odds');
    const odds = JSON.parse((await download('Download JSON')).text);
    expect(odds.box).toBe(7);
    expect(JSON.parse(await runShownCommand('--format', 'json'))).toMatchObject(odds);
  });

  it('takes a dropped recipe with the one that it extends', async () => {
    const { page, choose } = await studio.visit();
    await choose(
      ['child.yaml', 'version: 1\nextends: ./base.yaml\nslots: [{ from: all, count: 3 }]\n'],
      ['base.yaml', 'version: 1\nsources: { all: { kind: belt } }\nslots: [{ from: all }]\n'],
    );
    await eventually(() => page.locator('.tile').count()).toBe(3);
  });

  it('moves cards between belts by keyboard and by dragging, and checks coverage at each move', async () => {
    const { page, field, see, click, button, reload, tab, download, runShownCommand } =
      await visitWithEmber('/packs/belts');
    const belt = (name) => page.locator(`section[aria-label="Belt ${name}"]`);
    const coverage = () => belt('common-b').locator('li', { hasText: 'Cunning in every 4' }).innerText();
    await eventually(() => belt('common-a').locator('.cell').count()).toBe(90);
    expect(await belt('common-a').locator('.seam').count()).toBe(1);

    await field('Find a card or aspect').fill('cunning');
    await belt('common-b').locator('.card-row').first().focus();
    await page.keyboard.press('ArrowDown');
    // 18 Cunning cards among 45: with n gone, 18 − n must still be a quarter of 45 − n.
    for (let moved = 1; moved <= 10; moved++) {
      await page.keyboard.press('Enter');
      await eventually(coverage).toContain(
        `${18 - moved} of ${45 - moved}, needs ${Math.ceil((45 - moved) / 4)}`,
      );
      expect(await page.locator('[role=alert]:visible').count()).toBe(Number(moved === 10));
    }
    await see('needs 9 Cunning cards to cover every 4 of its 35, and has 8');
    expect(await button('Download Assignment').isDisabled()).toBe(true);
    await click('Undo');
    await belt('common-a').locator('.card-row').first().dragTo(belt('common-b').locator('.card-row').first());
    await eventually(coverage).toContain('10 of 37');

    await reload();
    const assignment = await download('Download Assignment');
    await tab('Open');
    await click('Box');
    const box = (await download('Download JSON Lines')).text;
    expect(await runShownCommand('--format', 'jsonl')).toBe(box);
    expect(
      await output(['packs', 'open', EMBER, '--seed', 'friday', '--count', '24', '--format', 'jsonl']),
    ).not.toBe(box);

    const other = await studio.visit();
    await other.choose(['doubled.yaml', assignment.text.replace(/^ +- .*\n/m, '$&$&')]);
    await other.see(/is already on common-a/);
    await other.choose(assignment.path);
    await other.see('8 moved between belts');
  });
});

describe('the audit', () => {
  it('agrees with the command line, shows a plain shuffle failing, and can be cancelled', async () => {
    const { page, see, field, button, download, runShownCommand } = await visitWithEmber('/packs/audit');
    await see('Passed');
    const [belts, shuffled] = (await page.locator('.versus').first().locator('b').allInnerTexts()).map(
      Number.parseFloat,
    );
    expect(belts).toBe(0);
    expect(shuffled).toBeGreaterThan(20);
    const report = JSON.parse((await download('Download Report')).text);
    expect(report.checks).toEqual(JSON.parse(await runShownCommand('--format', 'json')).checks);

    await field('Packs to audit').selectOption('1,000,000');
    await see(/of 2,000,000 packs/);
    const leaveAndReturn = async () => {
      for (const name of ['Open', 'Audit']) await page.getByRole('tab', { name }).click();
    };
    await leaveAndReturn();
    await see(/of 2,000,000 packs/);
    await button('Cancel').click();
    // The same audit is still there, rather than a new one that starts by itself.
    await leaveAndReturn();
    await see('Auditing was cancelled');
  });

  it('audits a dropped file of packs on any tab, and says when its order is the likely cause', async () => {
    const { page, see, drop, click, tab, field } = await studio.visit();
    const dealt = await output(['packs', 'open', EMBER, '--seed', 'a', '--count', '24', '--format', 'jsonl']);
    const changed = (change) =>
      jsonLines(dealt)
        .map((pack, at) => JSON.stringify(change(pack, at)))
        .join('\n');
    const verdict = () => page.locator('.audit-verdict h2').innerText();

    await drop(
      'box.jsonl',
      changed((pack, at) => (at === 5 ? { ...pack, cards: pack.cards.with(3, pack.cards[2]) } : pack)),
    );
    await eventually(verdict).toBe('Failed');
    await see('Run 1, pack 6');
    await see('Ember, a made-up set');
    expect(await page.getByText('may not be in the order dealt').count()).toBe(0);
    await tab('Open');
    await tab('Audit');
    await see('24 packs from box.jsonl');

    await drop(
      'stacked.jsonl',
      changed((pack, at) => ({ ...pack, pack: 1 + ((at * 7) % 24) }))
        .split('\n')
        .sort((one, other) => JSON.parse(one).pack - JSON.parse(other).pack)
        .join('\n'),
    );
    await see('These packs may not be in the order dealt');
    await click('Audit them in any order');
    expect([
      await verdict(),
      await field('The packs or cards are not in the order dealt').isChecked(),
    ]).toEqual(['Passed', true]);
    expect(await page.locator('.command code').innerText()).toContain('--from stacked.jsonl --unordered');

    await drop('typed.csv', 'booster id,name\n1,Maren Ashgrove\n');
    await see('The packs need a "pack" column');
    expect(await page.locator('.audit-verdict').count()).toBe(0);
    await click('Use the file as the card list');
    await page.getByRole('heading', { name: 'typed.csv', level: 2 }).waitFor();
  });
});

describe('work in the pack lab', () => {
  it('moves one card on a double click, and keeps moves, Undo and the deck when the set code is set', async () => {
    const { page, choose, field, click, tab, see, settle, download, button } = await studio.visit();
    await choose(['codeless.csv', readFileSync(EMBER, 'utf8').replace(/^\w+,/gm, '')]);
    await field('Recipe').selectOption('swu-block-0');
    await tab('Belts');
    await button(/^Move to common-b/)
      .first()
      .dblclick();
    await settle();
    await see('1 moved between belts');
    await tab('Deck');
    await button(/^Add: /)
      .last()
      .dblclick();
    await see('1 / 30');
    await click('Suggest a deck');
    await click('Suggest a deck');
    const names = (text) =>
      text
        .replace(/ ?\(.*| +$/gm, '')
        .split('\n')
        .sort();
    const before = names((await download('Download Text')).text);

    await click('Lists…');
    await field('Set code, where the list has none').pressSequentially('ABC');
    await page.keyboard.press('Escape');
    await see('set ABC · 1 moved between belts');
    await see('The deck is legal.');
    const after = (await download('Download Text')).text;
    expect([names(after), after.includes('(ABC)')]).toEqual([before, true]);
    await tab('Belts');
    await click('Undo');
    expect(await page.getByText('moved between belts').count()).toBe(0);
  });

  it('asks before a dropped recipe replaces its edits, and marks a misspelt filter at its line', async () => {
    const { page, choose, field, click, settle, see } = await studio.visit('/packs/recipe');
    const recipe =
      'version: 1\nsources:\n  all: { kind: belt, cards: { rarity: [Common, Rare] } }\nslots: [{ from: all }]\n';
    const editor = field("The recipe's text");
    await choose(['mine.yaml', recipe]);
    await editor.fill(recipe.replace('Rare', 'Rar'));
    await settle();
    await see('may not be the ones that you mean');
    expect(await page.locator('.faulty .gutter').innerText()).toBe('3');
    for (const [answer, text] of [
      ['Cancel', 'Rar]'],
      ['Use the file', 'Rare]'],
    ]) {
      await page
        .locator('input[type=file]')
        .setInputFiles({ name: 'mine.yaml', mimeType: 'text/plain', buffer: Buffer.from(recipe) });
      await see('Replace your edits?');
      await click(answer);
      expect(await editor.inputValue()).toContain(text);
    }
  });

  it("follows the Booster choice after a list's own recipe is edited, and says when a newer save differs", async () => {
    const { page, choose, field, click, tab, see, settle } = await studio.visit('/packs/recipe');
    const set = (size) => {
      const cards = Array.from({ length: size }, (_, at) => ({
        uuid: `f0${9 - at}e-uuid`,
        name: `Card ${at + 1}`,
        number: String(at + 1),
        rarity: 'common',
      }));
      const sheets = {
        all: { cards: Object.fromEntries(cards.map(({ uuid }) => [uuid, 1])), totalWeight: size },
      };
      const booster = (all) => ({
        boosters: [{ contents: { all }, weight: 1 }],
        boostersTotalWeight: 1,
        sheets,
      });
      return JSON.stringify({
        meta: {},
        data: { code: 'TST', cards, booster: { draft: booster(2), collector: booster(3) } },
      });
    };
    const tiles = () => page.locator('.tile').count();
    await choose(['TST.json', set(4)]);
    const editor = field("The recipe's text");
    await editor.fill((await editor.inputValue()).replace('count: 2', 'count: 1'));
    await tab('Open');
    await eventually(tiles).toBe(1);
    await field('Booster').selectOption('collector');
    await eventually(tiles).toBe(3);
    await see('Your edits are kept with the booster that you made them to');
    await field('Booster').selectOption('');
    await settle();

    await choose(['TST.json', set(5)]);
    await see('The list has changed since you edited its recipe');
    await click("Use the list's recipe");
    await click('Discard them');
    await tab('Odds');
    const rows = await page.getByRole('region', { name: 'Odds by card' }).locator('tbody tr').allInnerTexts();
    expect(rows.map((row) => /^0*(\d)\s+Card \1\s+Common\s+0\.4/.exec(row)?.[1])).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
    ]);
  });

  it('lets no invalid number reach a file', async () => {
    const { page, click, field, button, download } = await studio.visit();
    const downloads = [];
    page.on('download', (file) => downloads.push(file.suggestedFilename()));
    await click('Draft pod');
    await field('Players').fill('');
    await field('Players').pressSequentially('120');
    await click('Download CSV');
    await field('Players').fill('2');
    await click('Lists…');
    await click('Print the list…');
    await field('Which cards').fill('Maren Ashgrove, Keeper of the Last Kiln, 2');
    await field('Copies of each').pressSequentially('120');
    await button('Make the PDF').click();
    expect(await field('Copies of each').inputValue()).toBe('120');
    await field('Copies of each').fill('2');
    expect(
      pdfText((await download('Make the PDF')).path)
        .match(/EMB 00\d/g)
        .sort(),
    ).toEqual(['EMB 001', 'EMB 001', 'EMB 002', 'EMB 002']);
    expect(downloads).toEqual(['ember.pdf']);
  });
});

describe('a sealed deck', () => {
  it('is built from the opened pool, survives a reload, and exports once it is legal', async () => {
    const { page, click, button, field, see, reload, download, folder, tab } = await studio.visit();
    await click('Sealed pool');
    await click('Open the next pool');
    const opened = jsonLines((await download('Download JSON Lines')).text).flatMap(({ cards }) => cards);
    await tab('Deck');
    await see('Packs 7 to 12 of the seed “friday”');
    await see('Click cards to put them in the deck');
    const pick = (name) => page.getByRole('list', { name }).getByRole('button').first().click();
    await pick('Leaders');
    await see('The deck has no base.');
    await pick('Bases');
    await button(/^Add: /)
      .first()
      .focus();
    // Finding a button by its role reads the whole page, so it is done once.
    const exporting = await button('Download SWUDB JSON').elementHandle();
    for (let added = 1; added <= 30; added++) {
      expect(await exporting.isDisabled()).toBe(true);
      await page.keyboard.press('Enter');
      await page.locator('.deck-count', { hasText: `${added} / 30` }).waitFor();
    }
    await field('Deck name').pressSequentially('N'.repeat(82));
    await reload();
    await see('The deck is legal.');

    const deck = JSON.parse((await download('Download SWUDB JSON')).text);
    const ids = (entries) => entries.flatMap(({ id, count }) => Array(count).fill(id)).sort();
    const typeOf = new Map(
      readFileSync(EMBER, 'utf8')
        .split('\n')
        .map((row) => [`EMB_${row.split(',')[1]}`, row.split(',')[4]]),
    );
    expect(Object.keys(deck)).toEqual(['metadata', 'leader', 'base', 'deck', 'sideboard']);
    expect(deck.metadata).toEqual({ name: 'N'.repeat(80), author: '' });
    expect([typeOf.get(deck.leader.id), typeOf.get(deck.base.id), ids(deck.deck).length]).toEqual([
      'Leader',
      'Base',
      30,
    ]);
    expect(ids([...deck.deck, ...deck.sideboard])).toEqual(
      opened
        .map(({ id }) => id)
        .filter((id) => !/Leader|Base/.test(typeOf.get(id)))
        .sort(),
    );

    expect((await download('Download Text')).text).toMatch(/\nLeader\n1 .+ \(EMB\) \d{3}\n/);
    await output([
      'packs',
      'print',
      (await download('Download CSV')).path,
      '--out',
      join(folder, 'deck.pdf'),
    ]);
    expect(pdfText(join(folder, 'deck.pdf')).match(/EMB \d{3}/g)).toHaveLength(32);

    await tab('Open');
    await click('Open the next pool');
    await tab('Deck');
    await see('This deck is from a pool that you opened earlier');
    await see('The deck is legal.');
  });

  it('has 40 cards and free basic lands where the cards are Magic cards', async () => {
    const { choose, click, see, download, reload } = await studio.visit('/packs/deck');
    const rows = Array.from(
      { length: 100 },
      (_, at) => `Beast ${at},Creature — Beast,${'WUBRG'[at % 5]},{${at % 5}}{${'WUBRG'[at % 5]}}`,
    );
    await choose(['beasts.csv', ['name,type,colors,mana cost', ...rows].join('\n')]);
    await click('Suggest a deck');
    await see('40 / 40');
    await click('One more Island');
    await reload();
    await see('41 / 40');
    const [deck] = (await download('Download Arena')).text.split('Sideboard');
    const lands = [...deck.matchAll(/^(\d+) (?:Plains|Island|Swamp|Mountain|Forest)$/gm)];
    expect(lands.reduce((total, [, count]) => total + Number(count), 0)).toBe(18);
  });
});

describe.skipIf(!hasRealData)('real lists', () => {
  it('deal as at the command line, and so do the recipes downloaded for them', async () => {
    const { choose, tab, download } = await studio.visit();
    for (const name of ['swu/SOR.csv', 'mtg/KTK.json', 'draftmancer/SWR_MTGA_Draft_Experiment_2.txt']) {
      const file = realData(name);
      const open = (...more) =>
        output(['packs', 'open', file, '--seed', 'friday', '--format', 'jsonl', ...more]);
      await choose(file);
      await tab('Recipe');
      const recipe = await download('Download Recipe');
      await tab('Open');
      const { text } = await download('Download JSON Lines');
      expect([await open(), await open('--recipe', recipe.path)], basename(file)).toEqual([text, text]);
    }
  });
});
