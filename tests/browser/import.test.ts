import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { dropLog, openPage, waitForState } from '../support/browser.ts';
import { upload } from '../support/logs.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';
import { toParquet, toXes, toXlsx } from '../support/write-log.ts';

const figure = (page, name) => page.locator('.import .figures > div', { has: page.getByText(name, { exact: true }) });
const openReport = (page) => page.getByRole('tab', { name: 'Import' }).click();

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
  await answer(page, 'done');

  await page.getByText('1 of 5 rows could not be read').waitFor();
  await page.getByRole('button', { name: 'See the import report' }).click();
  assert.match(await figure(page, 'Cases').innerText(), /3/);
  assert.match(await page.locator('.rejections').innerText(), /5\s+When\s+"soon" is not a readable time/);
  assert.match(await page.locator('.import .note').innerText(), /2024-01-02 to 2024-02-04/);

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
      upload('c', zipSync({ 'log.xes': Buffer.from(toXes(log)) })),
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
