import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { exportModel, mine, read, render } from 'traceflock';
import { dropLog, openPage, pageUrl, waitForState } from '../support/browser.ts';
import { awkwardNames, csvOf, diamond, upload } from '../support/logs.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';

const site = temporaryFolder();
cpSync(join(root, 'dist'), site, { recursive: true });
writeFileSync(join(site, 'diamond.csv'), csvOf(diamond));
const { model } = await mine(await read({ traces: diamond }), { effort: 0.1 });
writeFileSync(join(site, 'model.json'), await exportModel(model, 'json'));

const script = '<script src="traceflock.js"></script>';
const embed = (attributes = '') =>
  `<traceflock-miner effort="0.1" traces="40x a, b, c, d; 40x a, c, b, d; 20x a, e, d" ${attributes}></traceflock-miner>`;
const activities = (page) => page.locator('[data-shape=activity]');
const writePage = (html) =>
  writeFileSync(
    join(site, 'index.html'),
    `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${html}`,
  );

async function host(t, html) {
  writePage(html);
  const { origin, requests } = await serve(t, site);
  return { page: await openPage(t, origin), requests };
}

test('the script may come from a second origin, and the log from `src`', async (t) => {
  const { origin } = await serve(t, join(root, 'dist'));
  const { page } = await host(
    t,
    `<script>events = []; for (const name of ['state', 'done']) addEventListener('traceflock-' + name, (e) => events.push(e.detail.state ?? e.detail.model.kind))</script>
     <traceflock-miner src="diamond.csv" miner="skeletal" effort="0.1"></traceflock-miner>
     <script src="${origin}/traceflock.js"></script>`,
  );
  await waitForState(page, 'done');
  assert.deepEqual(await page.evaluate(() => window.events), ['reading', 'mining', 'done', 'automaton']);
});

test('an embed mines from file://, and by an import', async (t) => {
  writePage(script + embed());
  await waitForState(await openPage(t, pathToFileURL(join(site, 'index.html')).href), 'done');
  const { page } = await host(t, `<script type="module">import './browser/element.js'</script>${embed()}`);
  await waitForState(page, 'done');
  assert.equal(await activities(page).count(), 5);
});

test('the separate build works where blob: workers are forbidden, and the other says why it cannot', async (t) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:">`;
  await waitForState((await host(t, `${policy}<script src="separate/traceflock.js"></script>${embed()}`)).page, 'done');
  const { page } = await host(t, policy + script + embed());
  await waitForState(page, 'error');
  assert.match(await page.getByRole('alert').innerText(), /security policy/i);
});

test('a saved model is drawn without the engine, as the command draws it', async (t) => {
  const { page, requests } = await host(t, `${script}<traceflock-miner model="model.json"></traceflock-miner>`);
  await waitForState(page, 'done');
  assert.deepEqual([requests, page.workers()], [['/', '/traceflock.js', '/model.json'], []]);
  const lines = await page
    .locator('[data-edge] > path:not(.reach)')
    .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
  const picture = await render(model);
  assert.ok(lines.length > 5 && lines.every((d) => picture.includes(`d="${d}"`)));
  assert.equal(await page.evaluate((saved) => window.Traceflock.render(saved), model), picture);
});

test('the full interface comes with the engine, and a saved model is drawn even where that is missing', async (t) => {
  const tag = '<traceflock-miner ui="full" model="model.json"></traceflock-miner>';
  assert.doesNotMatch(readFileSync(join(site, 'traceflock.js'), 'utf8'), /Add a filter/);
  for (const loader of [script, '<script type="module">import "./browser/element.js"</script>']) {
    const { page } = await host(t, loader + tag);
    await page.getByRole('tab', { name: 'Conformance' }).click();
    await page.getByText('The model is sound').waitFor();
  }
  cpSync(join(site, 'traceflock.js'), join(site, 'alone/traceflock.js'));
  const { page } = await host(t, `<script src="alone/traceflock.js"></script>${tag}`);
  await page.getByRole('alert').getByText('traceflock-engine.js could not be loaded').waitFor();
  await activities(page).first().waitFor();
});

test('the copied embed code draws the model, whatever its names', async (t) => {
  const miner = await openPage(t, pageUrl, { permissions: ['clipboard-read', 'clipboard-write'] });
  await dropLog(miner, upload('names.csv', csvOf([awkwardNames, awkwardNames])));
  await miner.getByRole('button', { name: 'Export' }).click();
  await miner.getByRole('button', { name: 'Copy embed code' }).click();
  await miner.getByText('Copied.').waitFor();
  const { page } = await host(t, await miner.evaluate(() => navigator.clipboard.readText()));
  await waitForState(page, 'done');
  const drawn = await page
    .locator('traceflock-miner')
    .evaluate((element) => element.model.tasks.map((task) => task.label));
  assert.deepEqual(drawn.filter(Boolean).sort(), awkwardNames.toSorted());
});

test('embeds start when seen, share one pool, and give it up when removed', async (t) => {
  const { page } = await host(
    t,
    `${script}<style>traceflock-miner { height: 80px }</style><p style="height: 300vh"></p>${embed('ui="picture"').repeat(6)}`,
  );
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.equal(await page.locator('traceflock-miner[data-state=empty]').count(), 6);
  assert.equal(page.workers().length, 0);

  await page.evaluate(() => scrollTo(0, 1e6));
  await page.locator('traceflock-miner[data-state=done]').nth(5).waitFor();
  assert.ok(page.workers().length <= (await page.evaluate(() => navigator.hardwareConcurrency)) + 2);

  const ended = page.workers().map((worker) => worker.waitForEvent('close'));
  await page.evaluate(() => document.body.replaceChildren());
  await Promise.all(ended);
});

test("an embed takes its host's font and theme, and leaves the wheel to the page", async (t) => {
  const body = '<body style="font-family: Georgia; color-scheme: dark; height: 300vh">';
  const { page } = await host(t, `${body}${script}<traceflock-miner model="model.json"></traceflock-miner>`);
  await waitForState(page, 'done');
  assert.equal(
    await activities(page)
      .first()
      .evaluate((node) => getComputedStyle(node).fontFamily),
    'Georgia',
  );
  assert.equal(
    await page.locator('[data-shape=end] circle').evaluate((node) => getComputedStyle(node).fill),
    'rgb(233, 238, 246)',
  );

  const view = () => page.locator('.canvas > g').getAttribute('transform');
  const before = await view();
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await view(), before);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 100);
  await page.locator(`.canvas > g:not([transform="${before}"])`).waitFor();
});

test("keys that an embed's controls use do not reach the host's shortcuts", async (t) => {
  const { page } = await host(t, `<script>keys = []; onkeydown = (e) => keys.push(e.key)</script>${script}${embed()}`);
  await waitForState(page, 'done');
  await page.locator('.canvas').press('ArrowRight');
  await page.getByRole('slider', { name: 'Detail' }).press('ArrowLeft');
  await page.keyboard.press('Tab');
  assert.deepEqual(await page.evaluate(() => window.keys), ['Tab']);
});

test('a wrong attribute or a missing file is named', async (t) => {
  writeFileSync(join(site, 'cut.json'), readFileSync(join(site, 'model.json')).subarray(0, 200));
  for (const [attributes, cause] of [
    ['src="absent.csv"', /absent\.csv could not be loaded.*404/],
    ['model="cut.json"', /cut off/],
    ['traces="a, b" seed="x"', /seed takes a whole number/],
    ['traces="a, b" miner="alpha"', /alpha/],
  ]) {
    const { page } = await host(t, `${script}<traceflock-miner ${attributes}></traceflock-miner>`);
    await waitForState(page, 'error');
    assert.match(await page.getByRole('alert').innerText(), cause);
  }
});
