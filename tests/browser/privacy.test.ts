import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { dropLog, openPage, pageUrl } from '../support/browser.ts';
import { csvOf, upload } from '../support/logs.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';

const secret = upload('confidential-file.csv', csvOf(Array(9).fill(['confidential-first', 'confidential-second'])));

/** Runs in a page or a worker, against the test's own server. */
async function tryToReach(origin) {
  await fetch(`${origin}/by-fetch`, { mode: 'no-cors' }).catch(() => {});
  await new Promise((resolve) => (new WebSocket(`${origin.replace('http', 'ws')}/by-socket`).onerror = resolve)).catch(
    () => {},
  );
}

test('the page works from a sub-path, and neither it nor its workers can reach the server', async (t) => {
  const { origin, requests } = await serve(t, root);
  const page = await openPage(t, `${origin}/dist/traceflock.html`);
  await dropLog(page, secret);
  await page.evaluate(tryToReach, origin);
  // The first worker may have ended by now for want of work; those that hold the log and the search have not.
  const outcomes = await Promise.allSettled(page.workers().map((worker) => worker.evaluate(tryToReach, origin)));
  assert.ok(outcomes.filter(({ status }) => status === 'fulfilled').length >= 2);
  await page.evaluate((action) => {
    const refused = new Promise((resolve) =>
      addEventListener('securitypolicyviolation', (event) => event.effectiveDirective === 'form-action' && resolve()),
    );
    document.body.appendChild(Object.assign(document.createElement('form'), { action, method: 'post' })).submit();
    return refused;
  }, `${origin}/by-form`);
  assert.deepEqual(requests, ['/dist/traceflock.html']);

  // The same attempts do arrive from a document without the policy.
  await (await openPage(t, `${origin}/package.json`)).evaluate(tryToReach, origin);
  assert.deepEqual(
    requests.filter((path) => path.startsWith('/by-')),
    ['/by-fetch', '/by-socket'],
  );
});

test("nothing is left in the browser's storage", async (t) => {
  const { origin } = await serve(t, root);
  const page = await openPage(t, `${origin}/dist/traceflock.html`);
  await dropLog(page, secret);
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    for (const view of await page.locator('.views > :visible').all()) await view.click();
  }
  await page.getByRole('button', { name: 'light and dark' }).click();
  const stored = await page.evaluate(async () => [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()),
    ...(await caches.keys()),
    ...(await navigator.serviceWorker.getRegistrations()),
    ...(await Array.fromAsync((await navigator.storage.getDirectory()).keys())),
  ]);
  assert.deepEqual([...stored, ...(await page.context().cookies())], []);
});

test('the policy admits scripts by hash only', () => {
  const policy = /Content-Security-Policy" content="(.*?)"/.exec(readFileSync(new URL(pageUrl), 'utf8'))[1];
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[\w+/=]+' 'wasm-unsafe-eval';/);
  assert.doesNotMatch(policy, /unsafe-inline|'self'|http/);
});

test("a saved copy holds none of the user's data, and works offline", async (t) => {
  const page = await openPage(t);
  const saveCopy = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    return readFileSync(await download.path(), 'utf8');
  };
  const before = await saveCopy('Save this page');
  await dropLog(page, secret);
  await page.getByRole('button', { name: 'Export' }).click();
  const after = await saveCopy('This page');
  assert.ok(after === before && !after.includes('confidential-'));

  const copy = join(temporaryFolder(), 'copy.html');
  writeFileSync(copy, after);
  const reopened = await openPage(t, pathToFileURL(copy).href, { offline: true });
  await dropLog(reopened, secret);
  assert.equal(await reopened.locator('[data-panel=model] [data-shape=activity]').count(), 2);
});
