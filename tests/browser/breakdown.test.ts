import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, waitForState } from '../support/browser.ts';
import { awkwardNames, ordersCsv, upload } from '../support/logs.ts';
import {
  addFilter,
  ask,
  breakdownRows,
  download,
  filterTexts,
  openTab,
  openWorkbench,
  press,
  remains,
  setWorkingHours,
  tableRows,
} from '../support/workbench.ts';

const orders = upload('orders.csv', ordersCsv());
const columns = (rows, ...titles) => rows.map((row) => titles.map((title) => row[title]).join());

async function opened(t, file = orders) {
  const page = await openWorkbench(t);
  await dropLog(page, file);
  await openTab(page, 'Breakdown');
  return page;
}

async function saveAs(page, name) {
  await press(page, 'Save as…');
  await page.getByLabel('Name', { exact: true }).fill(name);
  await press(page, 'Save');
}

test('there are seven tabs, and a view paints the picture of the one that it is opened from', async (t) => {
  const page = await opened(t);
  const tabs = ['Model', 'Map', 'Overview', 'Cases', 'Breakdown', 'Compare', 'Conformance'];
  assert.deepEqual(await page.getByRole('tab').allInnerTexts(), tabs);
  await (await openTab(page, 'Time', 'Model')).getByLabel(/^Causal/).waitFor();
  assert.equal(await page.getByRole('tab', { selected: true }).innerText(), 'Model');
  await (await openTab(page, 'Time', 'Map')).getByLabel(/^Process map/).waitFor();
  assert.equal(await page.getByRole('tab', { selected: true }).innerText(), 'Map');
});

test('a bar, a row, a cell and an arrow between people each keep their cases', async (t) => {
  const page = await opened(t);
  async function assertKeeps(cases, ...filters) {
    await remains(page, `${cases} of 40 cases`);
    assert.deepEqual(await filterTexts(page), filters);
    await press(page, 'Undo');
    await remains(page, 'All cases');
  }
  await page.getByRole('button', { name: /^2024-W02 / }).click();
  await assertKeeps(7, 'Start week is 2024-W02');
  await ask(page, { By: 'amount' });
  await page.getByRole('rowheader', { name: '150 to under 200' }).dblclick({ delay: 60 });
  await assertKeeps(5, 'amount is at least 150 and less than 200');
  await press(page, 'Who does what?');
  await press(page, 'Ann, Check: 10');
  await assertKeeps(10, 'Person is Ann, Activity is Check');
  const people = await openTab(page, 'People');
  await people.locator('[data-edge]', { hasText: 'Bo → Cy: 27 times' }).dispatchEvent('click');
  await press(people, 'Keep these cases');
  await assertKeeps(27, 'Previous person is Bo, Person is Cy');
});

test('a click that follows typing is not lost', async (t) => {
  const page = await opened(t);
  await page.getByRole('spinbutton', { name: 'Target' }).fill('8');
  await page.keyboard.press('Tab');
  await page.getByRole('columnheader', { name: 'Share over 8 h' }).waitFor();
  assert.equal(await page.locator('select:focus').getAttribute('aria-label'), 'Target: unit');
  await page.getByRole('spinbutton', { name: 'Target' }).fill('9');
  await page.getByRole('button', { name: 'Who does what?' }).click({ delay: 100 });
  await page.getByRole('group', { name: 'Matrix' }).waitFor();
});

test('working hours hold in every tab, and each says so', async (t) => {
  const page = await opened(t);
  await addFilter(page, 'Case duration', { 'More than': 8 });
  await remains(page, '18 of 40 cases');
  await setWorkingHours(page);
  // Of those, the ones from Monday to Thursday have nine working hours.
  await remains(page, '11 of 40 cases');
  assert.deepEqual(await filterTexts(page), ['Lasts more than 8 h of working time']);
  await ask(page, { By: 'region' });
  const rows = await breakdownRows(page, 'Case duration in working time, by region');
  assert.deepEqual(columns(rows, 'region', 'Median (working seconds)', 'Total (working seconds)'), [
    'South,32400,356400',
  ]);
  await page.getByRole('cell', { name: '99 h', exact: true }).waitFor();
  await (await openTab(page, 'Overview')).locator('.figures > div', { hasText: 'Median in working time9 h' }).waitFor();
  await (await openTab(page, 'Cases')).getByRole('cell', { name: '+8 h' }).waitFor();
  await (await openTab(page, 'Time')).getByText('Median wait on arcs in working time').waitFor();
  assert.equal(
    columns(await tableRows(page, 'Bottlenecks'), 'Where', 'Median (working seconds)')[0],
    'Check → Pay,28800',
  );
  await openTab(page, 'Map');
  await page.getByRole('combobox', { name: 'Figures' }).selectOption('Total time');
  await page.getByRole('tabpanel').getByText('total working time').waitFor();
  assert.match(
    `${await download(page, 'Export', 'Picture (SVG)')}`,
    /^(?=.*Working time: Mon–Fri 09:00–17:00)(?=.*>88 h<)/s,
  );

  await page.getByRole('button', { name: 'Working time:' }).click();
  await page.getByLabel('Holidays').fill('2024-02-30');
  await press(page, 'Count working time');
  await page.getByRole('alert').getByText('"2024-02-30" is no day').waitFor();
  await press(page, 'Count all time');
  await remains(page, '18 of 40 cases');
});

test('selections are saved, switched and compared by any measure, and a project keeps them', async (t) => {
  const page = await opened(t);
  await addFilter(page, 'Attribute', { Attribute: 'region', 'North 20': true });
  await remains(page, '20 of 40');
  await saveAs(page, 'North');
  await page.getByLabel('Saved selections').selectOption('All cases');
  await remains(page, 'All cases');
  await addFilter(page, 'Attribute', { Attribute: 'region', 'South 20': true });
  await addFilter(page, 'Trim to a stretch', { From: 'Check', To: 'Pay' }, 'Trim the cases');
  await remains(page, '18 of 40 cases (45%) · 36 events');
  await saveAs(page, 'South, from the check');
  await setWorkingHours(page, { days: { Sat: true, Sun: true }, hours: ['00:00', '20:00'] });
  const compare = await openTab(page, 'Compare');
  await compare.getByLabel('The rest').selectOption('Against "North"');
  await ask(page, { Measure: 'Time from one activity to another' });
  await ask(page, { From: 'Check' });
  await compare.getByRole('row', { name: 'Median 20 h 60 min' }).waitFor();
  await compare.getByText('South, from the check vs North').waitFor();

  await press(page, 'Close');
  await page.getByText('has not been saved').waitFor();
  const saved = await download(page, 'Save the project');
  const again = await openWorkbench(t);
  await dropLog(again, [orders, upload('p.json', saved)]);
  assert.deepEqual(JSON.parse(await download(again, 'Export', 'Project')), JSON.parse(saved));
  await again.getByLabel('Saved selections').selectOption('North');
  await again.getByLabel('The rest').selectOption('Against "South, from the check"');
  await again.getByRole('row', { name: 'Median 60 min 20 h' }).waitFor();
});

test('a filter and the model are measures too, and any measure filters and sorts', async (t) => {
  const page = await opened(t);
  await ask(page, { By: 'region' });
  await page.getByRole('combobox', { name: 'Measure' }).selectOption('Passes a filter…');
  const dialog = page.getByRole('dialog');
  for (const [name, value] of Object.entries({ First: 'Enter', Then: 'Check', With: 'the same user' }))
    await dialog.getByRole('combobox', { name, exact: true }).selectOption(value);
  await press(dialog, 'Count these cases');
  const shares = await breakdownRows(page, 'Enter, then Check with the same user, by region');
  assert.deepEqual(columns(shares, 'region', 'Yes', 'Share of yes'), ['North,10,0.5', 'South,0,0']);

  await dropLog(page, upload('strict.pnml', sequenceNet));
  await openTab(page, 'Breakdown');
  await page.getByRole('combobox', { name: 'Measure' }).selectOption('Fits the model');
  assert.deepEqual(columns(await breakdownRows(page, 'model'), 'Yes'), ['18', '18']);

  await addFilter(page, 'Another measure', { Measure: 'Handovers', 'At most': 1 });
  await remains(page, '13 of 40 cases');
  const list = await openTab(page, 'Cases');
  await list.getByLabel('Order').selectOption('By a measure…');
  await ask(page, { Measure: 'amount' });
  await list.getByRole('columnheader', { name: 'amount' }).waitFor();
  assert.deepEqual(columns(await tableRows(page, 'Cases'), 'Case', 'amount').slice(0, 2), ['o39,490', 'o38,480']);
});

const sequenceNet = `<pnml><net id="n"><page id="p">
  <place id="p0"><initialMarking><text>1</text></initialMarking></place>
  ${['Enter', 'Check', 'Pay']
    .map(
      (name, at) => `<transition id="t${at}"><name><text>${name}</text></name></transition>
    <place id="p${at + 1}"/><arc id="i${at}" source="p${at}" target="t${at}"/><arc id="o${at}" source="t${at}" target="p${at + 1}"/>`,
    )
    .join('')}
  </page></net></pnml>`;

test("the example's story is found, and its sentence is a filter", async (t) => {
  const page = await openWorkbench(t);
  await page.getByRole('button', { name: 'Online orders' }).click();
  await waitForState(page, 'done');
  const why = await openTab(page, 'Why');
  const cause = why
    .getByRole('listitem')
    .filter({ hasText: 'Region is Overseas' })
    .filter({ hasText: 'Amount is at least' });
  const [, cases] = /of these (\d+) cases/.exec(await cause.innerText());
  await press(cause, 'Keep these cases');
  await remains(page, `${cases} of 1,200 cases`);
});

test('a list of values says how many are left, and has them all', async (t) => {
  const rows = Array.from({ length: 700 }, (_, id) => `${id},a,P${id}\n${id},b,P${id}`);
  const page = await opened(t, upload('crowd.csv', ['case,activity,user', ...rows].join('\n')));
  await ask(page, { By: 'Person' });
  await page.getByText('These are the first 20 of 700.').waitFor();
  assert.equal((await breakdownRows(page, 'by Person')).length, 700);
  await press(page, 'Who does what?');
  await page.getByText('the busiest 30 of 700 rows').waitFor();
  await press(page, 'Add a filter');
  await page.getByLabel('Kind of filter').selectOption('Attribute');
  await press(page, 'Show more (500 left)');
  await page.getByRole('checkbox', { name: 'P699' }).waitFor();
});

test('a log without times or people, and no case, get a plain reason', async (t) => {
  const page = await opened(t, upload('grouped.txt', '30x a b b c\n12x a c\n'));
  await press(page, 'Which steps are redone?');
  assert.deepEqual(columns(await breakdownRows(page, 'Rework'), 'Activity', 'Cases', 'Total'), [
    'b,30,30',
    'a,42,0',
    'c,42,0',
  ]);
  assert.equal(await page.getByRole('button', { name: /Who|slower|around the clock/ }).count(), 0);
  await (await openTab(page, 'People')).getByText('no attribute that is known to name people').waitFor();
  await addFilter(page, 'Has an activity', { 'a 42': true }, 'Remove these cases');
  await (await openTab(page, 'Breakdown')).getByText('No case is selected.').waitFor();
  await (await openTab(page, 'Why')).getByText('0 of 0 cases').waitFor();
});

test('names stay text in bars, matrices and the map of people', async (t) => {
  const page = await opened(t, upload('names.csv', ordersCsv({ ann: awkwardNames[0], south: '=1+1' })));
  await ask(page, { By: 'Person' });
  await page.locator('.histogram').getByText(awkwardNames[0]).waitFor();
  await ask(page, { 'And by': 'region' });
  await page.getByRole('group', { name: 'Matrix' }).getByText(awkwardNames[0]).waitFor();
  assert.ok(columns(await breakdownRows(page, 'and region'), 'region').includes("'=1+1"));
  await (await openTab(page, 'People')).getByRole('button', { name: awkwardNames[0] }).first().waitFor();
  assert.equal(await page.locator('traceflock-miner img').count(), 0);
});
