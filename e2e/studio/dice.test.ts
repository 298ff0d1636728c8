// @module-tag chromium
// @module-tag poppler-utils
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '../../src/node/testing/real-data.ts';
import { jsonLines } from '../support/cli.ts';
import { OPERATOR_TOKEN } from '../support/server.ts';
import { eventually, output, pdfInfo, pdfText, SEASON, useStudio } from './support.ts';

const studio = useStudio();

/** The chances of a result, counted from the cells that are drawn. */
function chancesDrawn(face, text) {
  return face.evaluate((element, text) => {
    let twentieths = 0;
    for (const result of element.querySelectorAll('.dice-result')) {
      if (result.firstChild.textContent !== text) continue;
      const roll = Number(result.closest('tr').firstChild.textContent);
      const [from, to = from] = (result.querySelector('small')?.textContent ?? '1–20').split('–').map(Number);
      twentieths += (6 - Math.abs(roll - 7)) * (to - from + 1);
    }
    return twentieths / 20;
  }, text);
}

describe('the dice lab', () => {
  it('fits typed chances at once, keeps them over a reload, and explains clamping', async () => {
    const { page, click, field, see, reload, download } = await studio.visit('/dice');
    const face = page.locator('.card-face');
    await click('Type a new batter');
    await field('Name').fill('Łukasz Acuña');
    await field('homerun').fill('6,78');
    await eventually(() => chancesDrawn(face, 'HOMERUN')).toBe(6.8);
    await see('The chances sum to 110.00, not 108');
    await click('Adjust the outs');
    await reload();
    expect(await field('homerun').inputValue()).toBe('6.78');
    expect(await page.getByRole('row', { name: /^HOMERUN homerun/ }).innerText()).toMatch(/6\.80\s+\+0\.020/);

    const card = JSON.parse((await download('Download JSON')).text);
    const input = JSON.stringify({ name: card.name, kind: card.kind, chances: card.raw });
    expect(JSON.parse(await output(['dice', 'build', '-', '--format', 'jsonl'], { input })).columns).toEqual(
      card.columns,
    );
    expect((await download('Download SVG')).text).toMatch(/<svg.*Łukasz Acuña/s);

    await field('Find a player or team').fill('clamped');
    await click(/clamped/);
    await see(/Under half the league's rate, which would need negative chances: triples/);
  });

  it('shows six different cards with the same totals, and rolls the cell that the dice show', async () => {
    const { page, tab, click, see } = await studio.visit('/dice/compare');
    const faces = await page.locator('.card-face').all();
    const each = (read) => Promise.all(faces.map(read)).then((values) => new Set(values).size);
    expect(await each((face) => face.locator('table').innerText())).toBe(6);
    expect(await each((face) => chancesDrawn(face, 'WALK'))).toBe(1);

    await tab('Roll');
    for (let roll = 0; roll < 4; roll++) {
      await click('Roll');
      const [column, first, second] = await page
        .locator('.die')
        .evaluateAll((dice) => dice.map((die) => Number(die.ariaLabel.split(': ')[1])));
      expect(await page.locator('th.lit').allInnerTexts()).toEqual([String(column), String(first + second)]);
      await see(
        `${await page.locator('.rolled > span').innerText()} at ${column}-${first + second} on the ${column < 4 ? 'batter' : 'pitcher'}'s card`,
      );
    }
    await click('Roll 100,000');
    const onBase = async (name) =>
      Number(await page.getByRole('row', { name }).getByRole('cell').nth(2).innerText());
    expect(Math.abs((await onBase('100,004 plate')) - (await onBase('exactly')))).toBeLessThan(0.012);
  });

  it('makes a contract that survives a reload and builds the same season at the command line', async () => {
    const { page, field, click, button, see, reload, download, settle } =
      await studio.visit('/dice/contract');
    const before = await page.locator('.card-face table').innerText();
    const rows = page.getByRole('group', { name: 'Rows for walk' });
    for (const roll of ['6', '7', '8', '12', '2', '11']) await button(roll, rows).click();
    await eventually(() => page.locator('.card-face table').innerText()).not.toBe(before);
    await click('Place walk earlier');
    await field('Name').fill('clutch');
    await click('Save the contract');
    await see('is the name of a built-in contract');
    await field('Name').fill('long walks');
    await reload();
    await click('Save the contract');
    const contract = await download('Download YAML');
    expect(contract.text).toMatch(/"walk", rows: \[12, 2, 11\].*\n.*"single"/);

    await field('Default contract').selectOption('long walks');
    await settle();
    const built = await download('Download Built cards');
    expect(jsonLines(built.text)).toEqual(
      jsonLines(await output(['dice', 'season', SEASON, '--contract', contract.path, '--format', 'jsonl'])),
    );

    await click('Print…');
    await field('Team').selectOption('Herons');
    await field('Paper').selectOption('letter');
    await field('Backs').selectOption('long-edge');
    const { path } = await download('Make the PDF');
    expect(pdfInfo(path)).toContain('612 x 792');
    expect(pdfText(path)).toMatch(/Mateo Peña/);
    expect(pdfText(path)).toMatch(/vs LHP.*\f.*vs RHP/s);
    expect(pdfText(path)).not.toMatch(/Foxes/);
    await click('Close');

    await click('Open packs of them');
    await eventually(() => field('Recipe').inputValue()).toBe('baseball');
    await page.locator('.tile').first().waitFor();
  });

  it('keeps an edit to its own file, and says why a list is empty', async () => {
    const { choose, field, click, see, page } = await studio.visit('/dice');
    const chances = (homerun) =>
      JSON.stringify({ name: 'A. Batter', kind: 'batter', chances: { homerun, strikeout: 108 - homerun } });
    await field('Find a player or team').fill('nobody');
    await see('No card fits that search');
    await choose(['spring.json', chances(4)]);
    await eventually(() => page.locator('.roster li').count()).toBe(1);
    await field('homerun').fill('4.25');
    await choose(['autumn.json', chances(9)]);
    await eventually(() => field('homerun').inputValue()).toBe('9');
    await choose(['spring.json', chances(4)]);
    await eventually(() => field('homerun').inputValue()).toBe('4.25');

    await choose(SEASON);
    await click('Season…');
    await field('Fewest plate appearances').fill('5000');
    await click('Done');
    await see('Lower “Fewest plate appearances”');
    await click("Clear the season's settings");
    await see('38 cards');
  });

  it.skipIf(!hasRealData)('reads a whole season, and can stop building it', async () => {
    const { page, choose, field, click, button, see, reload } = await studio.visit('/dice');
    const folder = realData('baseball/lahman-2019');
    await choose(...readdirSync(folder).map((name) => join(folder, name)));
    await reload();
    await see('30 teams');
    expect(await page.locator('.roster li').count()).toBeLessThan(40);
    await field('Find a player or team').fill('acuna');
    await click(/Acu.a/);
    expect(await page.locator('.card-face figcaption').innerText()).toMatch(/ATL · 2019/);
    await button('Download Built cards').click();
    await see(/of [\d,]+ cards built/);
    await button('Cancel').click();
    await see('Building the cards was cancelled');
  });
});

describe('the card store', () => {
  const exported = async (set) =>
    (await fetch(`${studio.server.url}/api/dice/cardsets/${encodeURIComponent(set)}/export`)).text();

  it('needs the token to write, keeps cards as built, and changes them only in a rebuild that was shown', async () => {
    const { page, go, click, field, see, download, settle, button } = await studio.visit('/store');
    const set = 'Friday / league?';
    await see("it isn't stored");
    await go('Dice lab');
    await field("This player's contract").selectOption('power-heavy');
    const built = jsonLines((await download('Download Built cards')).text);
    await click('Save to the store…');
    await field("Operator's token").fill('not the token');
    await click('Unlock');
    await see("doesn't know that token");
    await field("Operator's token").fill(OPERATOR_TOKEN);
    await click('Unlock');
    await field('Card set').fill(set);
    await click('Store the cards');
    await page.getByRole('heading', { name: set }).waitFor();
    expect(jsonLines(await exported(set))).toEqual(built);

    await click('Rebuild…');
    expect(await page.locator('.figures dd').allInnerTexts()).toEqual(['0', '0', '38']);
    await click('Close');
    await field('Default contract').selectOption('clutch');
    await settle();
    await click('Rebuild…');
    await see('standard → clutch');
    expect(jsonLines(await exported(set))).toEqual(built);
    await click('Rebuild 36 cards');
    await eventually(async () => jsonLines(await exported(set)).map(({ contract }) => contract)).toEqual([
      'power-heavy',
      'power-heavy',
      ...Array(36).fill('clutch'),
    ]);

    const reader = await studio.visit('/store');
    expect(await reader.button(/Rebuild|Delete/).count()).toBe(0);
    expect((await reader.download('Download SVG')).text).toContain('<svg');
    const pulled = await reader.download('Download Built cards');
    await output(['dice', 'print', pulled.path, '--out', join(reader.folder, 'set.pdf')]);
    await reader.click('Print the set…');
    expect(pdfText((await reader.download('Make the PDF')).path)).toContain('Bram Ostler');
    await reader.click('Close');
    await reader.click('Open in the dice lab');
    expect(jsonLines((await reader.download('Download Built cards')).text)).toEqual(jsonLines(pulled.text));
    expect(await reader.field('Default contract').inputValue()).toBe('clutch');
    await reader.click('Save to the store…');
    await reader.field("Operator's token").fill(OPERATOR_TOKEN);
    await reader.click('Unlock');
    await reader.field('Card set').fill(set);
    await reader.click('Store the cards');
    await reader.see('1 override');
    await reader.click('Rebuild…');
    expect(await reader.page.locator('.figures dd').allInnerTexts()).toEqual(['0', '0', '38']);

    await go('Dice lab');
    await field("This player's contract").selectOption('');
    await click('Save to the store…');
    await field('Card set').fill(set);
    await click('Store the cards');
    await see('0 overrides');

    await click('Delete set');
    await button('Delete the set').click();
    await see('The store is empty');
  });
});
