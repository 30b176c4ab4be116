import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { dropLog, openPage, waitForState } from '../support/browser.ts';
import { upload } from '../support/logs.ts';
import { fixturePath, root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';
import { toParquet, toXes, toXlsx } from '../support/write-log.ts';
import { openTab } from '../support/workbench.ts';

const figure = (page, name) => page.locator('.import .figures > div', { has: page.getByText(name, { exact: true }) });
const openReport = (page) => openTab(page, 'Import');

async function answer(page, state) {
  await page.getByRole('button', { name: /^Read (the log|again)$/ }).click();
  await waitForState(page, state);
}

test('the page asks for the encoding, the columns and the order of dates, then reports', async (t) => {
  const page = await openPage(t);
  const rows = [
    'Who;Ward;What;When',
    'Zoë;A;Admit;01/02/2024 09:00',
    'Zoë;A;<b>X-ray</b>;02/01/2024 09:00',
    'Zoë;B;Admit;03/02/2024 09:00',
    'Al;A;Admit;soon',
    'Al;A;Admit;04/02/2024 09:00',
  ];
  await dropLog(page, upload('visits.csv', Buffer.from(rows.join('\n'), 'latin1')), 'mapping');
  const encoding = page.getByRole('combobox', { name: 'Encoding' });
  assert.match(await encoding.innerText(), /windows-1252: .*Zoë/);
  await encoding.selectOption('windows-1252');
  await answer(page, 'mapping');

  await page.getByText('Which column is the case id?').waitFor();
  assert.match(await page.locator('.preview').innerText(), /<b>X-ray<\/b>/);
  await page.getByLabel('Case column').selectOption('Who');
  await page.getByRole('button', { name: 'Combine with another column for: Case' }).click();
  await page.getByLabel('Case column 2').selectOption('Ward');
  await page.getByLabel('Activity column').selectOption('What');
  await answer(page, 'mapping');

  await page.getByText('1 February 2024 (dmy) or 2 January 2024 (mdy)').waitFor();
  await page.getByRole('combobox', { name: 'Order of dates' }).selectOption('dmy');
  await answer(page, 'mapping');

  await page.getByText('1 of 5 rows cannot be read').waitFor();
  await page.getByRole('button', { name: /^Leave out the unreadable rows/ }).click();
  await waitForState(page, 'done');

  await page.getByText('Of 5 rows read, 4 kept and 1 rejected.').waitFor();
  await page.getByRole('button', { name: 'See the import report' }).click();
  assert.match(await figure(page, 'Cases').innerText(), /3/);
  assert.match(await page.locator('.rejections').innerText(), /5\s+When\s+"soon" is not a readable time/);
  assert.match(await page.locator('.import .note').first().innerText(), /2024-01-02 to 2024-02-04/);

  await page.getByRole('combobox', { name: 'Case column 2' }).selectOption('');
  await answer(page, 'done');
  await openReport(page);
  assert.match(await figure(page, 'Cases').innerText(), /2/);
});

const events = ['a', 'b', 'a'].map((activity, minute) => ({ activity, time: 17e14 + minute * 6e7, who: `r${minute}` }));
const log = [{ id: '1', events }];

test('an XES classifier can be chosen after the log has been read', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('log.xes.gz', gzipSync(toXes(log))));
  await openReport(page);
  assert.match(await figure(page, 'Activities').innerText(), /2/);
  await page.getByRole('combobox', { name: 'Classifier' }).selectOption('Name and who');
  await answer(page, 'done');
  await openReport(page);
  assert.match(await figure(page, 'Activities').innerText(), /3/);
});

test('a workbook, a Parquet file and a zip that are dropped together form one log', async (t) => {
  const page = await openPage(t);
  const long = [{ id: '2', events: Array(6000).fill(events[0]) }];
  await dropLog(
    page,
    [
      upload('a', toXlsx(long)),
      upload('b', toParquet(log)),
      upload('c', zipSync({ 'log.xes': Buffer.from(toXes([{ id: '3', events }])) })),
    ],
    'mining',
  );
  await openReport(page);
  assert.match(await figure(page, 'Events').innerText(), /6,006/);
});

test('a cut-off gzip is named as such', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('log.xes.gz', gzipSync(toXes(log)).subarray(0, -20)), 'error');
  assert.match(await page.getByRole('alert').innerText(), /gzip file that is cut off/);
});

test('the worker without XLSX and Parquet reads text, and says what it lacks', async (t) => {
  const site = temporaryFolder();
  cpSync(join(root, 'dist/separate'), site, { recursive: true });
  cpSync(join(site, 'traceflock-worker-text.js'), join(site, 'traceflock-worker.js'));
  const element = '<traceflock-miner ui="full"></traceflock-miner>';
  writeFileSync(join(site, 'index.html'), `<!doctype html><script src="traceflock.js"></script>${element}`);
  const page = await openPage(t, (await serve(t, site)).origin);
  await dropLog(page, upload('log', toXes(log)));
  await dropLog(page, upload('log', toParquet(log)), 'error');
  assert.match(await page.getByRole('alert').innerText(), /built without Parquet/);
});

const fault = (name) => fixturePath('faults', name);

async function savedProject(page) {
  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Project', exact: true }).click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

test('a gzip of several members is read whole', async (t) => {
  const page = await openPage(t);
  await dropLog(page, fault('two-members.csv.gz'));
  assert.match(await page.locator('header').innerText(), /2 cases/);
});

test('an answer shows what it gives, and the header says what was read', async (t) => {
  const page = await openPage(t);
  await dropLog(page, fault('relative-seconds.csv'), 'mapping');
  await page.getByRole('button', { name: /A count of seconds.*30060 is 1 min from it/ }).click();
  await waitForState(page, 'done');
  assert.match(await page.locator('header').innerText(), /Case: case · Activity: activity · Time: timestamp · Zone/);
});

test('a time zone holds for durations, for the times shown and for the days of a filter', async (t) => {
  const page = await openPage(t, undefined, { timezoneId: 'America/Lima' });
  const rows = ['1,a,2024-03-31 00:30', '1,b,2024-03-31 03:30', '2,a,2024-03-30 23:30', '2,b,2024-03-30 23:45'];
  await dropLog(page, upload('log.csv', ['case,activity,time', ...rows].join('\n')));
  await openReport(page);
  await page.getByText('More options').click();
  await page.getByLabel('Time zone').fill('Europe/Berlin');
  await page.getByRole('button', { name: 'Read again' }).click();
  await page.locator('header').getByText('Zone: Europe/Berlin').waitFor();
  await page.getByRole('button', { name: 'Add a filter' }).click();
  await page.getByRole('dialog').getByRole('combobox').first().selectOption('Period');
  await page.getByLabel('First day').fill('2024-03-31');
  await page.getByRole('dialog').getByRole('button', { name: /^Keep/ }).click();
  await page.getByText('Starts from 2024-03-31 and before 2024-04-01').waitFor();
  await openTab(page, 'Cases');
  await page.getByText('1–1 of 1').waitFor();
  assert.match(await page.getByRole('group', { name: 'Cases' }).innerText(), /2 h\s+2\s+2024-03-31 00:30:00/);
});

test('a project saves renamed activities and the events that were kept', async (t) => {
  const page = await openPage(t);
  const file = upload('log.csv', 'case,activity,team\n1,a,x\n1,b,x\n1,c,y\n');
  await dropLog(page, file);
  await openReport(page);
  await page.getByPlaceholder('b', { exact: true }).fill('a');
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByText('3 events · 2 activities').waitFor();
  await openReport(page);
  await page.getByLabel('Keep events by').selectOption('team');
  await page.getByRole('checkbox', { name: /^x/ }).check();
  await page.getByRole('button', { name: 'Keep only these events' }).click();
  await page.getByText('2 events · 1 activity').waitFor();
  await waitForState(page, 'done');
  const project = upload('p.json', JSON.stringify(await savedProject(page)));
  const other = await openPage(t);
  await dropLog(other, [project, file]);
  assert.match(await other.locator('header').innerText(), /2 events · 1 activity/);
});

test('a project is not asked what its own log answers, though a new log is', async (t) => {
  const page = await openPage(t);
  await dropLog(page, fault('case-null.csv'), 'mapping');
  await page.getByRole('button', { name: /^Take the ids as they are/ }).click();
  await waitForState(page, 'done');
  const project = upload('p.json', JSON.stringify({ ...(await savedProject(page)), reading: {} }));
  const text = readFileSync(fault('case-null.csv'), 'utf8');
  await dropLog(await openPage(t), [project, upload('same.csv', text)]);
  await dropLog(await openPage(t), [project, upload('next.csv', text.replace('10:00', '11:00'))], 'mapping');
});

test('a compact embed shows the warnings that bear on its model', async (t) => {
  const site = temporaryFolder();
  cpSync(join(root, 'dist/separate'), site, { recursive: true });
  cpSync(fault('skipped.xes'), join(site, 'log.xes'));
  const element = '<traceflock-miner src="log.xes"></traceflock-miner>';
  writeFileSync(join(site, 'index.html'), `<!doctype html><script src="traceflock.js"></script>${element}`);
  const page = await openPage(t, (await serve(t, site)).origin);
  await page.getByText('3 rows of skipped, withdrawn or aborted work').waitFor();
});
