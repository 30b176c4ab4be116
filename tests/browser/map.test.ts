// The Map tab, and the figures and pictures that say what the log has.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dropLog, modelOf, openPage, waitForState } from '../support/browser.ts';
import { awkwardNames, csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { ordering, orders } from '../support/nets.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';
import {
  addFilter,
  download,
  filterTexts,
  openTab,
  openWorkbench,
  press,
  remains,
  tableRows,
} from '../support/workbench.ts';
import { countCalls, holdCall } from '../support/worker-calls.ts';

const march = upload('march.csv', csvOf(diamond));

async function onMap(t, file = march) {
  const page = await openWorkbench(t);
  await dropLog(page, file);
  const tab = await openTab(page, 'Map');
  await tab.locator('[data-node]').first().waitFor();
  return { page, tab };
}

const titles = (tab, kind) => tab.locator(`[data-${kind}] > title`).allTextContents();
const places = (tab) =>
  tab
    .locator('[data-node]')
    .evaluateAll((nodes) =>
      Object.fromEntries(nodes.map((node) => [node.textContent.split(':')[0], node.getAttribute('transform')])),
    );
const clickArc = (tab, name) => tab.locator('[data-edge]', { hasText: name }).first().dispatchEvent('click');

test('the map is there before any model, and a filter on it starts no search', async (t) => {
  const page = await openWorkbench(t);
  const mining = await holdCall(page, 'startSearch');
  await dropLog(page, march, 'mining');
  const tab = await openTab(page, 'Map');
  await tab.getByRole('button', { name: 'b: 80 times in 80 cases' }).waitFor();
  assert.ok((await titles(tab, 'edge')).includes('b → c: 40 times in 40 cases, median wait 1 min'));
  assert.equal(await tab.locator('[data-edge] [stroke-dasharray]').count(), 0);

  await mining.release();
  await page.getByText('Dashed: 1 pair of activities').waitFor();
  const dashed = tab.locator('[data-edge]:has([stroke-dasharray]) > title');
  assert.deepEqual((await dashed.allTextContents()).map((title) => title.slice(0, 5)).sort(), ['b → c', 'c → b']);

  const [searches, before] = [await countCalls(page, 'startSearch'), await places(tab)];
  await clickArc(tab, 'b → c');
  await press(page, 'Remove');
  await remains(page, '60 of 100 cases');
  await tab.getByRole('button', { name: 'b: 40 times' }).waitFor();
  assert.deepEqual(
    [await filterTexts(page), await places(tab), await searches()],
    [['Not: b, then directly c'], before, 0],
  );
});

test('the sliders go from the backbone to everything, and say what they hide', async (t) => {
  const { page, tab } = await onMap(
    t,
    upload('tangled.csv', csvOf([...tangled(), ['a', 'x', 'h'], ['a', 'y', 'x', 'h']])),
  );
  const [activities, paths] = ['Activities', 'Paths'].map((name) => page.getByRole('slider', { name }));
  const before = await places(tab);
  await paths.press('End');
  await tab.getByText(/paths? hidden/).waitFor({ state: 'detached' });
  const all = await titles(tab, 'edge');
  assert.equal(all.length, (await modelOf(page)).paths.length);

  await paths.press('Home');
  await activities.press('ArrowLeft');
  await tab.getByText(/^1 activity hidden, with <1% of the events; \d+ paths hidden, with \d+% of the steps/).waitFor();
  const { y, ...others } = before;
  assert.ok(y);
  assert.deepEqual(await places(tab), others);

  await activities.press('Home');
  await tab.getByRole('button', { name: /^x: / }).waitFor({ state: 'detached' });
  const backbone = await titles(tab, 'edge');
  assert.ok(backbone.every((title) => all.includes(title)));
  for (const name of Object.keys(await places(tab))) {
    assert.ok(name === 'Start' || backbone.some((title) => title.includes(`→ ${name}:`)), name);
    assert.ok(name === 'End' || backbone.some((title) => title.startsWith(`${name} →`)), name);
  }
});

test('one measure colours the map and another is written on it, and a wait leads to its cases', async (t) => {
  const rows = [1, 1, 1, 9, 9].flatMap((hours, id) => [
    `${id},a,2024-03-15T00:00Z`,
    `${id},b,2024-03-15T0${hours}:00Z`,
  ]);
  const { page, tab } = await onMap(t, upload('waits.csv', ['case,activity,time', ...rows].join('\n')));
  await clickArc(tab, 'a → b');
  await page.getByLabel('Colour').selectOption('Cases');
  await page.getByLabel('Figures').selectOption('Total time');
  await tab.getByText('Colour: cases. Figures: total time').waitFor();
  await tab.getByText('21 h', { exact: true }).waitFor();
  await page.getByRole('button', { name: '9 h to 10 h 2 waits' }).click();
  await remains(page, '2 of 5 cases');
  await tab.getByText('18 h', { exact: true }).waitFor();

  const other = await openWorkbench(t);
  await dropLog(other, upload('p.json', await download(page, 'Export', 'Project with its log')));
  await other.getByText('Colour: cases. Figures: total time').waitFor();
});

test('Variants, Compare and Replay can paint the map', async (t) => {
  const { page } = await onMap(t);
  await addFilter(page, 'Has an activity', { 'b 80': true });
  for (const [name, painted] of [
    ['Variants', ':text("Variant 1 is lit")'],
    ['Compare', '[data-node]:has-text("e: 20 times") :text-is("0% vs 100%")'],
    ['Replay', '.dots[d]'],
  ]) {
    const tab = await openTab(page, name);
    await page.getByLabel('Drawn on').selectOption('On the map');
    await tab.getByLabel(/^Process map with/).waitFor();
    await tab.locator(painted).first().waitFor({ state: 'attached' });
  }
});

test('a bottleneck that the sliders hide can be brought back, and events of one time are no rework', async (t) => {
  const rows = ['abc', 'acb', 'abc', 'abcx'].flatMap((trace, id) =>
    [...trace].map((step) => `${id},${step},2024-03-${{ a: 14, x: 29 }[step] ?? 15}T09:00Z`),
  );
  const { page, tab } = await onMap(t, upload('ties.csv', ['case,activity,time', ...rows].join('\n')));
  await page.getByLabel('Miner', { exact: true }).evaluate((select) => {
    select.value = 'skeletal';
    select.dispatchEvent(new Event('change'));
  });
  await tab.getByText('Mostly at the same time').waitFor();
  await page.getByRole('slider', { name: 'Activities' }).press('Home');
  const time = await openTab(page, 'Time');
  await press(time, 'c → x');
  await press(time, 'Show all activities');
  await time.locator('[data-edge].selected', { hasText: 'c → x' }).waitFor({ state: 'attached' });
});

test('a map is embedded without its log or the engine, as it was on screen', async (t) => {
  const page = await openPage(t, undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await dropLog(page, upload('names.csv', csvOf([awkwardNames, awkwardNames, ['rare']])));
  const tab = await openTab(page, 'Map');
  await tab.locator('[data-node]').first().waitFor();
  await page.getByRole('slider', { name: 'Activities' }).press('Home');
  await tab.getByText('1 activity hidden').waitFor();
  await press(page, 'Export');
  await press(page, 'Copy embed code');
  await page.getByText('Copied.').waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  assert.doesNotMatch(code, /case-\d/);
  const site = temporaryFolder();
  cpSync(join(root, 'dist/traceflock.js'), join(site, 'traceflock.js'));
  writeFileSync(join(site, 'index.html'), `<!doctype html><meta charset="utf-8">${code}`);
  const host = await openPage(t, (await serve(t, site)).origin);
  await waitForState(host, 'done');
  assert.deepEqual(await titles(host, 'node'), await titles(tab, 'node'));
});

test("a model's boxes have the log's events, and their deviations lead to their cases", async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, [upload('orders.csv', csvOf(orders)), upload('ordering.pnml', ordering)]);
  const tab = await openTab(page, 'Model');
  await page.getByText('5 of 12 cases (42%) fit the model. It explains 91% of the events.').waitFor();
  await page.getByText('=Bribe · 1 event').waitFor();
  await tab.getByRole('button', { name: 'Approve: 9 times, 3 skipped' }).click();
  await press(page, '3 skipped');
  assert.deepEqual(
    (await tableRows(page, 'Cases')).map((row) => row.Case),
    ['case-5', 'case-6', 'case-7'],
  );

  await openTab(page, 'Model');
  await press(page, 'Remove');
  await remains(page, '3 of 12 cases');
  assert.deepEqual(await filterTexts(page), ['Not: Has Approve']);
});

test('figures say so while the search runs', async (t) => {
  const page = await openWorkbench(t, { effort: 1e6 });
  await dropLog(page, upload('tangled.csv', csvOf(tangled())), 'mining');
  await page.getByText('Still searching, so these figures will change.').waitFor();
  assert.match(`${await download(page, 'Export', 'Picture (SVG)')}`, /The best model so far/);
  await press(page, 'Stop');
  await waitForState(page, 'done');
  assert.equal(await page.getByText(/still searching/i).count(), 0);
});

test("each tab's picture has its own name and a caption, and one for a slide has a slide's shape", async (t) => {
  const steps = Array.from({ length: 30 }, (_, step) => `The step number ${step}`);
  const { page } = await onMap(t, upload('long.csv', csvOf([steps, steps, [steps[0], steps[29]], ['other']])));
  await addFilter(page, 'Has an activity', { 'The step number 0 3': true });
  const names = [];
  page.on('download', (file) => names.push(file.suggestedFilename()));
  for (const name of ['Map', 'Time', 'Model']) {
    await remains(page, '3 of 4 cases');
    await (await openTab(page, name)).locator('.graph:not(.outdated) [data-node]').first().waitFor();
    const picture = `${await download(page, 'Export', 'Picture for a slide (SVG)')}`;
    assert.match(picture, />long\.csv · The .*>3 of 4 cases\. Filters: Has The step number 0</s);
    const [width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(picture).slice(1).map(Number);
    assert.ok(width / height > 1.1 && width / height < 3, `${width} by ${height}`);
    assert.equal(picture.match(/data-shape="activity"/g).length, 30);
    assert.doesNotMatch(picture, /NaN/);
  }
  assert.deepEqual(names, ['long-map-slide.svg', 'long-map-time-slide.svg', 'long-model-slide.svg']);
});

test('suspended time ranks as a wait of its own, and is no service', async (t) => {
  const { page } = await onMap(t, join(root, 'tests/fixtures/faults/suspended.xes'));
  const tab = await openTab(page, 'Time');
  await tab.getByText('a suspended').click();
  await tab.getByText('1 event was suspended').waitFor();
  const rows = await tableRows(page, 'Bottlenecks');
  const total = Object.keys(rows[0]).find((title) => title.startsWith('Total'));
  const seconds = rows.map((row) => [row.Where, Number(row[total])]);
  assert.deepEqual(seconds, [
    ['a suspended', 6 * 86_400 - 300],
    ['Doing a', 600],
  ]);
});
