import axe from 'axe-core';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, giveFiles, modelOf } from '../support/browser.ts';
import { awkwardNames, csvOf, diamond, ordersCsv, tangled, upload } from '../support/logs.ts';
import { addFilter, download, openTab, openWorkbench, press, remains, tableRows } from '../support/workbench.ts';

const march = upload('march.csv', csvOf(diamond));
const TABS = ['Model', 'Map', 'Overview', 'Variants', 'Cases', 'Time', 'Breakdown', 'Compare', 'Replay'];

/** The page with the 80 cases that have b. */
async function filtered(t, options) {
  const page = await openWorkbench(t, options);
  await dropLog(page, march);
  await addFilter(page, 'Has an activity', { 'b 80': true });
  await remains(page, '80 of 100 cases');
  return page;
}

test('filters stack, invert and undo, and an empty selection is no error', async (t) => {
  const page = await filtered(t);
  const model = await modelOf(page);
  assert.deepEqual(model.tasks.flatMap(({ label }) => label ?? []).sort(), ['a', 'b', 'c', 'd']);
  await addFilter(page, 'Case duration', { 'More than': 1 });
  await remains(page, '0 of 100 cases (0%)');
  await page.getByText('No case is left').waitFor();
  for (const tab of TABS) await openTab(page, tab);
  await press(page, 'Undo');
  await remains(page, '80 of 100 cases');
  assert.deepEqual(await modelOf(page), model);
  await press(page, 'Invert: Has b');
  await remains(page, '20 of 100 cases');
  await press(page, 'Remove: Not: Has b');
  await remains(page, 'All cases');
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('each kind of filter can be put together in the dialog, and is edited from its own values', async (t) => {
  const rows = [...Array(10).keys()].flatMap((id) =>
    (id < 7 ? ['a', 'b'] : ['b']).map(
      (step, hour) => `${id},${step},2024-03-1${id}T2${2 + hour}:59:59Z,${id < 2 ? 'North' : 'South'},${20 + id}`,
    ),
  );
  const page = await openWorkbench(t);
  await dropLog(page, upload('wards.csv', ['case,activity,timestamp,ward,age', ...rows].join('\n')));
  for (const [kind, fields, left] of [
    ['Starts with an activity', { 'b 3': true }, 3],
    ['Ends with an activity', { 'b 10': true }, 10],
    ['Attribute', { Attribute: 'ward', 'North 2': true }, 2],
    ['Attribute', { Attribute: 'age', 'At least': 22, 'At most': 25 }, 4],
    ['Period', { 'First day': '2024-03-11', 'Last day': '2024-03-15', 'Cases that': 'lie wholly in it' }, 5],
    ['Commonest variants', { 'Number of variants': 1 }, 7],
    ['Deviates from the model', {}, 0],
  ]) {
    await addFilter(page, kind, fields);
    await remains(page, new RegExp(`^${left} of 10 cases`));
    if (!/variants|Deviates/.test(kind)) {
      const filters = async () => JSON.parse(await download(page, 'Export', 'Project')).filters;
      const before = await filters();
      await page.getByRole('button', { name: /^Edit: / }).click();
      await press(page, 'Remove these cases');
      await remains(page, new RegExp(`^${10 - left} of 10 cases`));
      assert.deepEqual(await filters(), [{ ...before[0], invert: true }]);
      await press(page, 'Undo');
    }
    await press(page, 'Undo');
    await remains(page, 'All cases');
  }
});

test('an edited filter keeps its place and its sense, and offers what it had removed', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  await addFilter(page, 'Has an activity', { 'e 20': true }, 'Remove these cases');
  await remains(page, '80 of 100 cases');
  await addFilter(page, 'Case duration', { 'At most': 90, 'At most: unit': 'minutes' });
  await press(page, 'Edit: Not: Has e');
  await page.getByRole('checkbox', { name: 'e 20' }).uncheck();
  await page.getByRole('checkbox', { name: 'b 80' }).check();
  await page.getByRole('searchbox').press('Enter');
  await remains(page, '20 of 100 cases');
  assert.deepEqual(await page.locator('.filters li > span').allInnerTexts(), ['Not: Has b', 'Lasts at most 90 min']);
  await press(page, 'Edit: Lasts at most 90 min');
  await page.getByLabel('At most', { exact: true }).fill('1');
  await press(page, 'Keep these cases');
  await page.getByText('Lasts at most 1 min').waitFor();
});

test('bottlenecks are pairs of activities, and along the model tell their copies apart', async (t) => {
  const page = await openWorkbench(t);
  const traces = ['amnx', 'bmny'].flatMap((trace) => Array(50).fill([...trace]));
  await dropLog(page, upload('copies.csv', csvOf(traces)));
  await page.getByLabel('Miner', { exact: true }).selectOption('skeletal');
  await page.getByText('At the start of a case').waitFor();
  await openTab(page, 'Time');
  const places = async () => (await tableRows(page, 'Bottlenecks')).map((row) => `${row.Where}: ${row.Timed}`).sort();
  assert.deepEqual(await places(), ['a → m: 50', 'b → m: 50', 'm → n: 100', 'n → x: 50', 'n → y: 50']);
  await page.getByLabel('Drawn on').selectOption('Along the model');
  await page.getByText('parallel branches do not time each other').waitFor();
  const along = await places();
  assert.ok(along.length === 6 && along.includes('m 1 → n 1: 50') && along.includes('m 2 → n 2: 50'), `${along}`);
});

test('a very long case is shown a part at a time', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, upload('long.csv', csvOf([[...'ab'.repeat(225)]])));
  const tab = await openTab(page, 'Cases');
  await press(tab, 'Show more (250 left)');
  await press(tab, 'Show more (50 left)');
  assert.equal(await tab.locator('.timeline tbody tr').count(), 450);
});

test('a table of many rows is saved whole', async (t) => {
  const ids = Array.from({ length: 20_001 }, (_, id) => `${id}`);
  const page = await openWorkbench(t);
  await dropLog(page, upload('many.csv', ['case,activity', ...ids.map((id) => `${id},a\n${id},b`)].join('\n')));
  await (await openTab(page, 'Cases')).getByLabel('Order').selectOption('file');
  assert.equal((await tableRows(page, 'Cases')).map((row) => row.Case).join(), ids.join());
});

test('a clicked task or gateway leads to its cases', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  const model = await openTab(page, 'Model');
  await model.locator('[data-shape=and]').first().click();
  await page
    .locator('[data-panel=details]')
    .getByRole('row', { name: /→.* 80/ })
    .first()
    .waitFor();
  await model.getByRole('button', { name: 'e: 20 times' }).click();
  await page.getByRole('heading', { name: 'e', exact: true }).waitFor();
  await press(page, 'List cases');
  const ids = (await tableRows(page, 'Cases')).map((row) => row.Case);
  assert.deepEqual(
    ids,
    [...Array(20).keys()].map((index) => `case-${80 + index}`),
  );
  await openTab(page, 'Model');
  await press(page, 'Remove');
  await remains(page, '80 of 100 cases');
});

test('replay moves dots, and pictures and models hold no case id', async (t) => {
  const page = await filtered(t);
  const replay = await openTab(page, 'Replay');
  await press(replay, 'Play');
  const before = await replay.locator('.dots[d*=M]').getAttribute('d');
  await replay.locator(`.dots[d*=M]:not([d="${before}"])`).waitFor({ state: 'attached' });
  await (await openTab(page, 'Time')).getByText('Median wait on arcs').waitFor();
  for (const format of [
    'Picture (SVG)',
    'Petri net (PNML)',
    'BPMN 2.0',
    'Graphviz (DOT)',
    'Traceflock model (JSON)',
    'Project',
  ]) {
    assert.doesNotMatch(`${await download(page, 'Export', format)}`, /case-\d/);
  }
});

test('names stay text in every view and table', async (t) => {
  const names = [...awkwardNames, '=1+1'];
  const page = await openWorkbench(t);
  await dropLog(page, upload('names.csv', csvOf([names, names])));
  for (const tab of ['Variants', 'Cases', 'Time', 'Overview']) {
    await (await openTab(page, tab)).locator('li, th').getByText(names[0]).first().waitFor();
  }
  assert.equal(await page.locator('traceflock-miner img').count(), 0);
  const saved = (await tableRows(page, 'Activities')).map((row) => row.Activity);
  assert.deepEqual(saved.sort(), [...awkwardNames, "'=1+1"].sort());
});

test('a log without times lacks the views of time', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, upload('untimed.csv', 'case,activity\n1,a\n1,b\n2,a\n'));
  await (await openTab(page, 'Cases')).getByRole('heading', { name: 'Case 1' }).waitFor();
  await openTab(page, 'Map');
  assert.deepEqual(await page.locator('.views > :visible').allInnerTexts(), ['Counts', 'People']);
});

test('a project reopens as it was, and applies to a newer log', async (t) => {
  const first = await filtered(t);
  await openTab(first, 'Compare');
  const [plain, whole] = [
    await download(first, 'Export', 'Project'),
    await download(first, 'Export', 'Project with its log'),
  ];
  const project = upload('p.json', plain);
  const april = upload('april.csv', csvOf(diamond.slice(50)));

  for (const drops of [[upload('p.json', whole)], [project, march], [march, project], [[march, project]]]) {
    const page = await openWorkbench(t);
    for (const files of drops) await dropLog(page, files);
    await remains(page, '80 of 100 cases');
    assert.deepEqual(await modelOf(page), await modelOf(first));
    assert.deepEqual(JSON.parse(await download(page, 'Export', 'Project')), JSON.parse(plain));
  }
  await dropLog(first, [april, project]);
  await remains(first, '30 of 50 cases');
  await openTab(first, 'Model');
  await remains(first, '30 of 50 cases');
  assert.equal((await modelOf(first)).tasks[0].count, 30);
  await dropLog(first, [upload('other.csv', csvOf([['x', 'y']])), project]);
  await first.getByText('The filters ask for "b", which this log does not have.').waitFor();
});

test('a project is mined again if corrected attributes change its cases', async (t) => {
  const wards = (...names) =>
    upload(
      'wards.csv',
      ['case,activity,ward', ...names.map((ward, id) => `${id},a,${ward}\n${id},b,${ward}`)].join('\n'),
    );
  const page = await openWorkbench(t);
  await dropLog(page, wards('North', 'South', 'South'));
  await addFilter(page, 'Attribute', { 'North 1': true });
  await remains(page, '1 of 3 cases');
  await dropLog(page, [wards('North', 'North', 'South'), upload('p.json', await download(page, 'Export', 'Project'))]);
  await remains(page, '2 of 3 cases');
  assert.equal((await modelOf(page)).tasks[0].count, 2);
});

test('a project saved during a search holds no finished models', async (t) => {
  const page = await openWorkbench(t, { effort: 1e6 });
  await dropLog(page, upload('tangled.csv', csvOf(tangled(40))), 'mining');
  await page.locator('[data-node]').first().waitFor();
  assert.equal(JSON.parse(await download(page, 'Export', 'Project')).front, undefined);
});

test('a damaged or newer project is named as such, and changes nothing', async (t) => {
  const page = await filtered(t);
  const saved = `${await download(page, 'Export', 'Project with its log')}`;
  const changed = (changes) => JSON.stringify({ ...JSON.parse(saved), ...changes });
  for (const [text, message] of [
    [saved.slice(0, -50), /cut off/],
    [changed({ version: 2 }), /newer Traceflock/],
    [changed({ filters: [{ rule: { nonsense: 1 } }] }), /damaged.*nonsense/],
    [changed({ options: { seed: 'x' } }), /damaged/],
    [changed({ reading: { colour: 'red' } }), /damaged.*colour/],
    [changed({ front: { models: [{}], pick: 0 } }), /damaged/],
    [changed({ log: { name: 'x', hash: '', files: [{ name: 'x', gzip: 'AAAA' }] } }), /damaged.*unpacked/],
  ]) {
    await giveFiles(page, upload('p.json', text));
    await page.getByRole('alert').filter({ hasText: message }).waitFor();
    await press(page, 'Dismiss');
  }
  await remains(page, '80 of 100 cases');
  assert.equal(`${await download(page, 'Export', 'Project with its log')}`, saved);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 600],
]) {
  test(`axe-core finds nothing serious: ${colorScheme}, ${width} pixels wide`, async (t) => {
    const page = await filtered(t, { colorScheme, viewport: { width, height: 900 } });
    await page.evaluate(axe.source);
    async function check(view) {
      const { violations, passes } = await page.evaluate('axe.run()');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}, ${id}: ${html}`)),
        [],
      );
      assert.ok(passes.some(({ id }) => id === 'button-name'));
    }
    for (const name of TABS) {
      const tab = await openTab(page, name);
      await tab.locator('tbody tr, [data-node]').first().waitFor();
      if (name === 'Model') await tab.getByRole('button', { name: 'a: 80 times' }).press('Enter');
      await check(name);
    }
    await dropLog(page, upload('orders.csv', ordersCsv()), 'mapping');
    await press(page, 'Open it without filters');
    await remains(page, 'All cases');
    await (await openTab(page, 'People')).locator('[data-node]').first().waitFor();
    await check('People');
    await (await openTab(page, 'Why')).getByRole('heading').first().waitFor();
    await check('Why');
    await openTab(page, 'Breakdown');
    await press(page, 'Who does what?');
    await page.getByRole('group', { name: 'Matrix' }).waitFor();
    await check('matrix');
    for (const name of ['Add a filter', 'Time around the clock', 'Say what ends a case…']) {
      await press(page, name);
      await page.getByRole('dialog').waitFor();
      await check(name);
      await press(page, 'Cancel');
    }
  });
}
