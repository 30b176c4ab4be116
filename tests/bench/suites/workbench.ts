import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findChromium } from '../../../scripts/tools.js';
import { root } from '../../support/paths.ts';
import { logName, logsIn, median, table } from '../measure.ts';

export const about =
  '[LOG ...]: the time from a change of filter to the new counts and view, in Chromium (default: rtfmp)';

const CHANGES = 7;

/** Runs in the page: presses a button, and resolves to the milliseconds until each of `selectors` has new content. */
function timeClick([button, ...selectors]) {
  const { shadowRoot } = document.querySelector('traceflock-miner');
  const changes = selectors.map(
    (selector) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          resolve(performance.now() - started);
        });
        observer.observe(shadowRoot.querySelector(selector), { childList: true });
      }),
  );
  const started = performance.now();
  shadowRoot.querySelector(button).click();
  return Promise.all(changes);
}

export async function run(args) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    for (const log of logsIn(args, 'logs/rtfmp.xes.gz')) await measure(await browser.newPage(), log);
  } finally {
    await browser.close();
  }
}

async function measure(page, log) {
  page.setDefaultTimeout(300_000);
  const done = () => page.locator('[data-state=done]').waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const open = async (name) => {
    await page.getByRole('tab', { name, exact: true }).click();
    await page.locator(`[data-panel=${name.toLowerCase()}] .listing tr`).first().waitFor();
  };
  await page.goto(pathToFileURL(join(root, 'dist/traceflock.html')).href);
  await page.evaluate(() => {
    document.querySelector('traceflock-miner').setAttribute('effort', '0.1');
    window.tasks = [];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map((task) => task.duration))).observe({
      type: 'longtask',
    });
  });
  const longest = async () => Math.max(...(await page.evaluate(() => window.tasks.splice(0))), 0) || '<50';
  await page.locator('input[type=file]').first().setInputFiles(log);
  await done();
  console.log(
    `${logName(log)}: the longest main-thread task while reading, mining and laying out took ${await longest()} ms`,
  );

  await open('Cases');
  const turns = [];
  for (let turn = 0; turn < CHANGES; turn++)
    turns.push(...(await page.evaluate(timeClick, ['[data-turn=Next]', '[data-panel=cases] .listing'])));
  console.log(`The next page of all its cases takes ${median(turns).toFixed(0)} ms\n`);

  await press('Add a filter');
  await page.getByLabel('First', { exact: true }).selectOption({ index: 1 });
  await page.getByLabel('Then', { exact: true }).selectOption({ index: 7 });
  await page.getByLabel('After more than', { exact: true }).fill('1');
  await press('Keep these cases');
  await page.locator('.filters li').waitFor();
  console.log(
    `Inverting "${await page.locator('.filters span').innerText()}", median of ${CHANGES}, while the log is mined again:\n`,
  );
  const row = table('open tab', 'counts ms', 'view ms', 'longest task ms');
  for (const tab of ['Overview', 'Variants', 'Cases', 'Time', 'Compare']) {
    await open(tab);
    const times = [];
    for (let change = 0; change < CHANGES; change++) {
      await done();
      await page.waitForTimeout(300);
      times.push(
        await page.evaluate(timeClick, [
          '[aria-label^=Invert]',
          '.remains',
          `[data-panel=${tab.toLowerCase()}] .listing`,
        ]),
      );
    }
    row(tab, ...[0, 1].map((index) => median(times.map((pair) => pair[index])).toFixed(0)), await longest());
  }
  await page.close();
}
