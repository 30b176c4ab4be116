import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { findChromium } from '../../../scripts/tools.js';
import { root } from '../../support/paths.ts';
import { logName, logsIn, median, table } from '../measure.ts';

export const about =
  '[LOG ...] [--miner NAME]: the sizes of the builds, the time until the page takes a drop, and its responsiveness (default: sepsis)';

/** Runs in the page before its script: notes when each state and the first model come, and the long tasks. */
function observe() {
  const seen = (window.seen = { longest: 0 });
  new MutationObserver(([{ target }]) => (seen[target.dataset.state] ??= performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ['data-state'],
  });
  addEventListener('traceflock-model', () => (seen.model ??= performance.now()));
  new PerformanceObserver((list) => {
    for (const task of list.getEntries())
      if (task.startTime > seen.reading) seen.longest = Math.max(seen.longest, task.duration);
  }).observe({ type: 'longtask' });
}

export async function run(args) {
  const options = { miner: { type: 'string', default: 'swarm' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const sizeRow = table('file in dist/'.padEnd(29), 'kB', 'kB gzipped');
  for (const name of [
    'traceflock.html',
    'traceflock.js',
    'traceflock-engine.js',
    'separate/traceflock.wasm',
    'separate/traceflock-worker.js',
  ]) {
    const bytes = readFileSync(join(root, 'dist', name));
    sizeRow(name, ...[bytes, gzipSync(bytes)].map(({ length }) => Math.round(length / 1000)));
  }

  const browser = await chromium.launch({ executablePath: findChromium() });
  async function visit(log) {
    const page = await browser.newPage();
    await page.addInitScript(observe);
    await page.goto(pathToFileURL(join(root, 'dist/traceflock.html')).href);
    if (log) {
      await page
        .locator('traceflock-miner')
        .evaluate((element, miner) => element.setAttribute('miner', miner), values.miner);
      await page.locator('input[type=file]').first().setInputFiles(log);
      await page.waitForFunction(() => window.seen.done ?? window.seen.error, null, { polling: 500, timeout: 0 });
    }
    const seen = await page.evaluate(() => window.seen);
    await page.close();
    return seen;
  }
  try {
    const starts = [];
    for (let run = 0; run < 7; run++) starts.push((await visit()).empty);
    console.log(
      `\nReady for a drop ${median(starts).toFixed(0)} ms after navigation starts (median of 7, Chromium ${browser.version()})\n`,
    );
    const logs = logsIn(positionals, 'logs/sepsis.xes.gz');
    const row = table('log', 'read s', 'first picture s', 'mine s', 'longest task ms');
    for (const log of logs) {
      const { reading, mining, model, done, longest } = await visit(log);
      const seconds = [mining - reading, model - mining, done - mining].map((time) => (time / 1000).toFixed(2));
      row(logName(log), ...seconds, longest || '<50');
    }
  } finally {
    await browser.close();
  }
}
