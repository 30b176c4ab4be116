import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launchChromium, pageUrl } from '../../support/chromium.ts';
import { root } from '../../support/paths.ts';
import { median, table } from '../measure.ts';

export const about = 'the sizes of the builds, and the time until the page takes a drop';

const FILES = [
  'traceflock.html',
  'traceflock.js',
  'traceflock-engine.js',
  'separate/traceflock.wasm',
  'separate/traceflock-worker.js',
];
const VISITS = 7;

/** Runs in the page before its script. */
function noteWhenReady() {
  const observer = new MutationObserver(() => (window.ready ??= performance.now()));
  observer.observe(document, { subtree: true, attributeFilter: ['data-state'] });
}

export async function run() {
  const row = table('file in dist/'.padEnd(29), 'kB', 'kB gzipped');
  for (const name of FILES) {
    const bytes = readFileSync(join(root, 'dist', name));
    row(name, ...[bytes, gzipSync(bytes)].map(({ length }) => Math.round(length / 1000)));
  }
  const browser = await launchChromium();
  try {
    const starts = [];
    while (starts.length < VISITS) {
      const page = await browser.newPage();
      await page.addInitScript(noteWhenReady);
      await page.goto(pageUrl);
      starts.push(await page.evaluate(() => window.ready));
      await page.close();
    }
    const method = `median of ${VISITS}, Chromium ${browser.version()}`;
    console.log(`\nReady for a drop ${median(starts).toFixed(0)} ms after navigation starts (${method})`);
  } finally {
    await browser.close();
  }
}
