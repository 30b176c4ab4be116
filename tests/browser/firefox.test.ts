// Playwright drives only its own build of Firefox, so this uses WebDriver BiDi through Puppeteer.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { mine, read } from 'traceflock';
import { findProgram } from '../../scripts/tools.js';
import { csvOf, tangled } from '../support/logs.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { gzipSync } from 'node:zlib';

const executablePath = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');

test(
  'Firefox mines the same models from file://, and draws them',
  { skip: !executablePath && 'Firefox is absent' },
  async (t) => {
    const path = join(temporaryFolder(), 'log.csv.gz');
    writeFileSync(path, gzipSync(csvOf(tangled())));
    const browser = await launch({ browser: 'firefox', executablePath, timeout: 120_000 });
    t.after(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(pathToFileURL(join(root, 'dist/traceflock.html')).href);
    await page.$eval('traceflock-miner', (element) => element.setAttribute('effort', '0.05'));

    async function assertDrawn(miner) {
      await page.waitForSelector('traceflock-miner:is([data-state=done], [data-state=error])');
      const shown = await page.$eval('traceflock-miner', ({ model, shadowRoot }) => ({
        error: shadowRoot.querySelector('[role=alert]').textContent,
        model: JSON.stringify({ ...model, layout: undefined }),
        fills: [...shadowRoot.querySelectorAll('[data-shape=activity] rect')].map((box) => getComputedStyle(box).fill),
      }));
      assert.equal(shown.error, '');
      assert.equal(shown.model, JSON.stringify((await mine(await read(path), { miner, effort: 0.05 })).model));
      assert.ok(shown.fills.length >= 8 && !shown.fills.includes('rgb(0, 0, 0)'));
    }
    await (await page.$('traceflock-miner >>> input[type=file]')).uploadFile(path);
    await assertDrawn('swarm');
    await (await page.$('traceflock-miner >>> select[aria-label=Miner]')).select('skeletal');
    await assertDrawn('skeletal');
  },
);
