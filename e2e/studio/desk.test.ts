// @module-tag chromium
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { seriousViolations } from '../support/browser.ts';
import { newPlayer, winBattle } from '../support/player.ts';
import { eventually, HOSTILE, useStudio } from './support.ts';

const studio = useStudio({ env: { CARDMILL_OPERATOR_TOKEN: '' } });

const token = () => readFileSync(join(studio.server.data, 'operator-token'), 'utf8').trim();
const visitDesk = (tab) => studio.visit(`/desk/${tab}#token=${token()}`);

async function ask(method, path, body = undefined, bearer = token()) {
  const headers = { authorization: `Bearer ${bearer}`, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(studio.server.url + path, {
    method,
    headers,
    body: body && JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

async function player() {
  const made = await newPlayer(studio.server.url);
  onTestFinished(() => made.tab.close());
  return made;
}

describe("the operator's desk", () => {
  it('takes the token from the link, clears it from the address, and can replace it', async () => {
    const old = token();
    const { page, go, see, click, reload } = await studio.visit(`#token=${old}`);
    expect(page.url()).toBe(`${studio.server.url}/studio`);
    await go("Operator's desk");
    await reload();
    await click('Replace the token…');
    await click('Replace it');
    await see('The new token');
    expect(await page.getByRole('dialog').locator('code').innerText()).toBe(token());
    expect((await ask('GET', '/api/operator', undefined, old)).status).toBe(401);
    await (await studio.visit(`/desk#token=${old}`)).see('The desk is locked');
  });

  it('shows what a withdrawal would do before it is saved, and settles the incident that follows', async () => {
    const { page, field, see, click, tab: show } = await visitDesk('availability');
    const { tab } = await player();
    await winBattle(tab);
    const [pack] = (await tab.state()).packs;

    await click('Save the change');
    await see('Save the example range?');
    await click('Cancel');
    await field('To').fill('20000');
    await see('Not saved: 20,000 cards would be switched');
    await see("Can't be opened");
    expect((await ask('GET', '/api/operator/availability')).available).toBe(20_000);
    await click('Save the change');
    await click('Save anyway');
    await see('Saved changes');
    const { error } = await tab.send('pack.open', { pack: pack.id });

    await show('Incidents');
    await see('1 open incident');
    await field('Reference').fill(error.reference.replace('-', '').toLowerCase());
    await click('Look up');
    const [incident] = (await ask('GET', '/api/operator/incidents')).incidents;
    for (const detail of [incident.enemy, incident.addressHash, incident.error.message, pack.id]) {
      expect(await page.getByRole('dialog').innerText()).toContain(detail);
    }
    expect(await seriousViolations(page)).toEqual([]);
    await click('Retry');
    await see('It failed again');
    await click('Grant');
    await see('The pack is granted');
    const [, amends] = (await tab.state()).packs;
    const second = (await tab.send('pack.open', { pack: amends.id })).error.reference;
    await field('Note').fill(HOSTILE);
    await click('Resolve');
    await page.getByRole('definition').getByText(HOSTILE).waitFor();
    await click('Close');

    await show('Availability');
    await click('Reset all');
    await click('Reset it');
    await show('Incidents');
    await click(second);
    await field('Note').fill('The range was a slip.');
    await click('Retry');
    await page.getByRole('definition').getByText('The range was a slip.').waitFor();
    await see(/It opened, and the player has (\d{5},? ?){5}/);
    expect((await tab.state()).packs.map(({ id }) => id)).toEqual([pack.id]);
    await click('Close');
    await show('Record');
    await see('All is quiet');
    await see('Withdrew cards 1 to 20000.');
    await see(`in amends for incident ${error.reference}`);
    expect(await page.getByRole('table').innerText()).not.toMatch(/[{[]"/);
  });

  it('adds and adjusts a pack type without a restart, and sets its pulls beside the odds', async () => {
    const { page, field, see, click, tab: show, settle } = await visitDesk('types');
    await click('Add a pack type…');
    await field('Name').fill(HOSTILE);
    await field('Starting number').fill('10');
    await see('210 available cards within 200');
    for (const [label, wrong, right] of [
      ['Price', '12.5', '5'],
      ['Price', '0', '5'],
      ['Starting number', '120000', '10'],
    ]) {
      await field(label).fill('');
      await field(label).pressSequentially(wrong);
      await click('Save the pack type');
      expect(await field(label).inputValue()).toBe(wrong);
      await field(label).fill(right);
    }
    expect((await ask('GET', '/api/operator/packs')).packs.map(({ name }) => name)).not.toContain(HOSTILE);
    await click('Save the pack type');
    const offer = async () =>
      (await ask('GET', '/api/game')).shop.offers.find(({ pack }) => pack.name === HOSTILE);
    await eventually(offer).toMatchObject({ price: 5, pack: { near: 10 } });
    await click(HOSTILE);
    await field('Starting number').fill('7000');
    await click('Save the pack type');
    await eventually(offer).toMatchObject({ price: 5, pack: { near: 7000 } });

    const { id, tab } = await player();
    const { packs } = await ask('POST', '/api/operator/grants', {
      account: id,
      pack: (await offer()).pack.type,
      count: 40,
    });
    const cards = [];
    for (const pack of packs) cards.push(...(await tab.must('pack.open', { pack: pack.id })).cards);
    await show('Pulls');
    await field('Pack type').selectOption({ label: HOSTILE });
    await settle();
    await see('40 packs against the stated odds');
    const nearest = await page
      .getByRole('row', { name: /^0–10 away/ })
      .getByRole('cell')
      .nth(1)
      .innerText();
    expect(Number(nearest)).toBe(cards.filter((card) => Math.abs(Number(card) - 7000) <= 10).length);
    await page.locator('.chart svg').waitFor();
    expect(await seriousViolations(page)).toEqual([]);
  });
});
