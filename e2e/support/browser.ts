import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { programs } from '../../scripts/programs.mjs';

/** Chromium renders the address bar's pop-ups for every new context, which costs more than loading one of our pages. */
const COSTLY_FEATURES = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';
/** Chromium obeys only the last list of features to disable, so Playwright's own is repeated. */
const PLAYWRIGHT_FEATURES = [
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
].join();

export function launchBrowser(args = []) {
  return chromium.launch({
    executablePath: programs.chromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      `--disable-features=${PLAYWRIGHT_FEATURES},${COSTLY_FEATURES}`,
      ...args,
    ],
  });
}

/** What axe rates serious or critical, a line each. The page must come from `browser.newContext()`. */
export async function seriousViolations(page) {
  // Our pages have no frames, for which axe would open a second page, and only violations need their selectors.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`);
}
