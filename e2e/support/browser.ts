import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { programs } from '../../scripts/programs.mjs';

export function launchBrowser(args = []) {
  return chromium.launch({
    executablePath: programs.chromium(),
    args: ['--disable-gpu', '--disable-quic', ...args],
  });
}

/** What axe rates serious or critical, a line each. The page must come from `browser.newContext()`. */
export async function seriousViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`);
}
