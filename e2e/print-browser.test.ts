// @module-tag chromium
// @module-tag poppler-utils
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Fastify from 'fastify';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { diceCards } from '../src/render/dice-cards.ts';
import { batter } from '../src/render/testing/cards.ts';
import { pageTexts, printPdf, rasterOf } from '../src/render/testing/poppler.ts';
import { addSecurityHeaders } from '../src/server/http/headers.ts';
import { launchBrowser } from './support/browser.ts';
import { root, scratchFolder } from './support/cli.ts';

const ALONE = { paper: '63x88', margin: 0, marks: false };
const DOTS = 10;

const WORKER = `
  import { cardSvg, diceCards, sheetsPdf } from ${JSON.stringify(join(root, 'src/render/index.ts'))};
  const violations = [];
  addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));
  onmessage = async ({ data: [card, options] }) => {
    const [cards, pdf] = [diceCards([card]), []];
    for await (const chunk of sheetsPdf(cards, options)) pdf.push(...chunk);
    postMessage({ pdf, svg: await cardSvg(cards[0]), violations });
  };`;

/** A blank page and the renderer in a worker, bundled for a browser, behind the server's own headers. */
async function serveWorker() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'out'));
  writeFileSync(join(folder, 'worker.js'), WORKER);
  const lib = { entry: join(folder, 'worker.js'), formats: ['es'], fileName: () => 'worker.js' };
  await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    build: { lib, outDir: 'out', minify: false },
  });
  const app = Fastify({ forceCloseConnections: true });
  onTestFinished(() => app.close());
  await addSecurityHeaders(app);
  app.get('/', (_, reply) => reply.type('text/html').send('<title>Blank</title>'));
  app.get('/out/:file', ({ params }, reply) =>
    reply.type('text/javascript').send(readFileSync(join(folder, 'out', params.file))),
  );
  return app.listen({ host: '127.0.0.1', port: 0 });
}

it("prints in a Web Worker under the server's policy, and its SVG looks like its PDF", async () => {
  const [url, browser] = await Promise.all([serveWorker(), launchBrowser()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  const card = batter({ name: 'Łukasz Acuña <b>', team: 'Owls', side: 'vL' });
  const { pdf, violations, shades } = await page.evaluate(
    async ([message, dots]) => {
      const worker = new Worker('/out/worker.js', { type: 'module' });
      worker.postMessage(message);
      const { data } = await new Promise((resolve, reject) =>
        Object.assign(worker, { onmessage: resolve, onerror: reject }),
      );
      const image = Object.assign(new Image(), {
        src: URL.createObjectURL(new Blob([data.svg], { type: 'image/svg+xml' })),
      });
      await image.decode();
      const context = new OffscreenCanvas(63 * dots, 88 * dots).getContext('2d');
      context.drawImage(image, 0, 0, 63 * dots, 88 * dots);
      const greens = context.getImageData(0, 0, 63 * dots, 88 * dots).data.filter((_, at) => at % 4 === 1);
      return { ...data, shades: btoa(Array.from(greens, (green) => String.fromCharCode(green)).join('')) };
    },
    [[card, ALONE], DOTS],
  );
  expect(violations).toEqual([]);
  const texts = pageTexts(Buffer.from(pdf));
  expect(texts[0]).toContain('Łukasz Acuña <b>');
  expect(texts).toEqual(pageTexts(await printPdf(diceCards([card]), ALONE)));

  // Chromium drew the one and poppler the other, so only the edges of shapes may differ.
  const { colourAt } = rasterOf(Buffer.from(pdf), 1, DOTS);
  const unlike = Buffer.from(shades, 'base64').filter((green, at) => {
    const [x, y] = [(at % (63 * DOTS)) + 0.5, Math.floor(at / (63 * DOTS)) + 0.5];
    return Math.abs(((colourAt(x / DOTS, y / DOTS) >> 8) & 255) - green) > 150;
  });
  expect(unlike.length / (63 * 88 * DOTS ** 2)).toBeLessThan(0.01);
});
