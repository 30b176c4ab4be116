import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchChromium, pageUrl } from './chromium.ts';

export { pageUrl };

let browser;
after(async () => (await browser)?.close());

/** Opens the built page, or another, until the test `t` ends. An uncaught error on it fails the test. */
export async function openPage(t, url = pageUrl, options = {}) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(Number(process.env.TEST_TIMEOUT ?? 120_000));
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export * from './page.ts';
