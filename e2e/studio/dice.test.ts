// @module-tag chromium
// @module-tag poppler-utils

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasRealData, realData } from '../../src/node/testing/real-data.ts';
import { sheetXml, workbook } from '../../src/tables/testing/files.ts';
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
  it('fits typed chances at once, keeps them over a reload, and shows keep numbers and clamping', async () => {
    const { page, click, field, see, reload, download, choose } = await studio.visit('/dice');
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

    await field('Find a player or team').fill('tamsin');
    await click(/^Jory Tamsin/);
    await see(/^Keep: \S+ 1-\d+$/);

    await choose(['ace.csv', 'name,IP,BF,H,HR,BB,SO\nAda Ace,100,350,35,3,15,260']);
    await field('Find a player or team').fill('clamped');
    await click(/^Ada Ace/);
    const clamping = page.locator('.panel', { has: page.getByRole('heading', { name: 'Clamped' }) });
    expect(await clamping.innerText()).toMatch(/strikeouts/);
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
    await field('Name').fill('long walks ');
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
    await page.getByLabel('League kit').check();
    const { path } = await download('Make the PDF');
    expect(pdfInfo(path)).toContain('612 x 792');
    expect(pdfText(path)).toMatch(/Mateo Peña/);
    expect(pdfText(path)).toMatch(/vs LHP.*\f.*vs RHP/s);
    expect(pdfText(path)).toMatch(/Scoresheet/i);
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
    await choose(['spring.json', chances(5)]);
    await eventually(() => field('homerun').inputValue()).toBe('5');
    await click('Apply it here');
    expect(await field('homerun').inputValue()).toBe('4.25');

    const sheet = (homerun) =>
      sheetXml([
        ['name', 'kind', 'homerun', 'strikeout'],
        ['A. Batter', 'batter', homerun, 108 - homerun],
      ]);
    await choose(['two.xlsx', workbook({ Spring: sheet(2), Autumn: sheet(3) })]);
    await field('Sheet').selectOption('Autumn');
    await click('Read this sheet');
    await eventually(() => field('homerun').inputValue()).toBe('3');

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
    await field('Find a player or team').fill('yankees judge');
    await click(/^Aaron Judge/);
    await field('Find a player or team').fill('JD Martinez');
    await click(/Martinez/);
    await field('Find a player or team').fill('acuna');
    await click(/Acu.a/);
    expect(await page.locator('.card-face figcaption').innerText()).toMatch(/Atlanta Braves · 2019/);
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
    expect(await reader.field('Card set').inputValue()).toBe(set);
    await reader.click('Store the cards');
    await reader.see('1 override');
    await reader.click('Rebuild…');
    expect(await reader.page.locator('.figures dd').allInnerTexts()).toEqual(['0', '0', '38']);

    await go('Dice lab');
    await field("This player's contract").selectOption('');
    await click('Save to the store…');
    await button('Store the cards').click();
    await see('has changed in the store since you last saved it');
    await click('Save anyway');
    await see('0 overrides');

    await click('Delete set');
    await button('Delete the set').click();
    await see('The store is empty');
  });

  /** Stores two cards that carry further fields, under a contract that the store shares. */
  async function storeSet(name) {
    const { operator } = studio.server;
    const record = (name, homerun) =>
      JSON.stringify({ name, kind: 'batter', chances: { homerun, strikeout: 108 - homerun } });
    const input = `${record('Ruth', 9)}\n${record('Cobb', 2)}`;
    const built = jsonLines(await output(['dice', 'build', '-', '--format', 'jsonl'], { input }));
    const cards = built.map((card) => ({
      ...card,
      notes: 'a keeper',
      estimated: ['hbp'],
      clamped: { hits: 0 },
    }));
    const path = `/api/dice/cardsets/${encodeURIComponent(name)}`;
    for (const card of cards) await operator('POST', `${path}/cards`, card);
    await operator('PUT', `${path}/overrides/Cobb`, { contract: 'clutch' });
    onTestFinished(() => operator('DELETE', path));
    const state = async () => ({
      ...(await (await fetch(studio.server.url + path)).json()),
      cards: jsonLines(await exported(name)),
    });
    return { path, cards, state, operator };
  }

  it('changes only what was changed in a stored set, and asks before saving over a newer one', async () => {
    const { path, cards, state, operator } = await storeSet('Spring league');
    const { page, go, click, field, see, tab, button } = await studio.visit(`/dice#token=${OPERATOR_TOKEN}`);
    const save = async () => {
      await click('Save to the store…');
      await click('Store the cards');
    };
    await click('Type a new batter');
    const before = await state();
    await go('Card store');
    await click('Open in the dice lab');
    await save();
    await see('You have changed nothing');
    expect(await state()).toEqual(before);

    await click('Open in the dice lab');
    await click(/^Cobb/);
    await tab('Six contracts');
    expect(await page.getByRole('button', { pressed: true }).getAttribute('aria-label')).toBe(
      'Use standard for this player',
    );
    await click(/^Ruth/);
    await click('Use power-heavy for this player');
    await click('Type a new pitcher');
    const [, cobb] = (await (await fetch(`${studio.server.url}${path}/cards`)).json()).cards;
    await operator('PUT', `${path}/cards/${cobb.id}`, { ...cards[1], notes: 'newer' });
    await click('Save to the store…');
    await button('Store the cards').click();
    await see('has changed in the store since you opened it');
    await click('Save anyway');
    await see('Spring league is saved: 1 card added, 1 replaced');
    const saved = await state();
    const { columns: _, ...ruth } = cards[0];
    expect(saved.cards).toMatchObject([
      { ...ruth, contract: 'power-heavy' },
      { ...cards[1], notes: 'newer' },
      { name: 'New pitcher' },
    ]);

    await go('Dice lab');
    await field('Find a player or team').fill('new');
    expect(await page.locator('.roster li').count()).toBe(1);
    await save();
    expect(await state()).toEqual(saved);
  });

  it('saves whole or not at all, and leaves a shared contract as the store has it', async () => {
    const { operator } = studio.server;
    const { page, click, field, see, button, hold, reload, settle } = await studio.visit(
      `/dice/contract#token=${OPERATOR_TOKEN}`,
    );
    await field('Name').fill('shared');
    await click('Save the contract');
    const newer = { name: 'shared', description: 'changed by someone else', plays: [] };
    await operator('PUT', '/api/dice/contracts/shared', newer);
    await reload();
    await field('Default contract').selectOption('shared');
    await settle();
    await click('Save to the store…');
    await field('Card set').fill('whole');
    const stored = async (path) => (await fetch(`${studio.server.url}/api/dice/${path}`)).json();

    const releaseCheck = await hold('**/cardsets/whole');
    await button('Store the cards').click();
    await button('Cancel').click();
    await see('Saving was cancelled');
    releaseCheck();
    expect((await stored('cardsets')).cardsets).toEqual([]);

    const releaseSave = await hold('**/cardsets/whole/save');
    await button('Store the cards').click();
    await see('Storing…');
    expect(await button('Cancel').count()).toBe(0);
    await button('Close').click();
    releaseSave();
    await see('whole is saved');
    onTestFinished(() => operator('DELETE', '/api/dice/cardsets/whole'));
    expect(await stored('cardsets/whole')).toMatchObject({ contract: 'shared', cards: 38 });
    expect(JSON.stringify(await stored('contracts'))).toContain(newer.description);
    await button('Save the contract').click();
    await page.getByRole('heading', { name: 'Replace the contract?' }).waitFor();
  });

  it('deletes the card that it names, on a slow link', async () => {
    const { state } = await storeSet('Legends');
    const { page, click, button, see, hold } = await studio.visit(`/store#token=${OPERATOR_TOKEN}`);
    await page.getByRole('heading', { name: 'Ruth' }).waitFor();
    const release = await hold('**/cards/*');
    await button(/^Cobb/).click();
    await eventually(() => button('Delete card').count()).toBe(0);
    release();
    await click('Delete card');
    await see('Cobb will be gone from Legends');
    await click('Delete it');
    expect((await state()).cards.map(({ name }) => name)).toEqual(['Ruth']);
  });
});
