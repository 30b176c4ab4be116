import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, giveFiles, openPage } from '../support/browser.ts';
import { awkwardNames, csvOf, upload } from '../support/logs.ts';
import { deadlocking, ordering, orders, pnmlOf } from '../support/nets.ts';
import { download } from '../support/workbench.ts';

const log = upload('orders.csv', csvOf(orders));

test('a model dropped with a log shows the deviations on the net, by pattern and by case', async (t) => {
  const page = await openPage(t);
  await giveFiles(page, [log, upload('ordering.pnml', ordering)]);
  const tab = page.getByRole('tabpanel', { name: 'Conformance' });
  await tab.getByText('7 of 12').waitFor();
  assert.match(await tab.locator('[data-node]', { hasText: 'Approve' }).first().textContent(), /3 skipped.*−3/s);

  await tab.getByRole('button', { name: 'Skipped: Approve' }).click();
  await tab.locator('.alignment').nth(1).waitFor({ state: 'detached' });
  assert.deepEqual(await tab.locator('.alignment li').allInnerTexts(), ['Order', '− Approve', 'Pay', 'Ship']);
  await tab.getByRole('button', { name: 'Show on the model' }).click();
  await tab.getByText("The case's run").waitFor();

  assert.equal(`${await download(page, 'Save deviating cases (CSV)')}`.trim().split('\n').length, 8);
  assert.match(`${await download(page, 'Export', 'Picture (SVG)')}`, /Petri net with.*>skipped<.*The case's run/s);

  await tab.getByRole('button', { name: 'Close this model' }).click();
  await tab.getByRole('heading', { name: 'The mined model' }).waitFor();
  await tab.getByText(/^\d+ of 12$/).waitFor();
});

test('a model dropped while a log is still being opened does not cancel it', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('dates.csv', 'case,activity,time\n1,Order,03/04/2024\n1,Ship,05/04/2024'), 'mapping');
  await dropLog(page, upload('ordering.pnml', ordering), 'mapping');
  await page.getByLabel('Order of dates').selectOption('dmy');
  await page.getByRole('button', { name: 'Read the log' }).click();
  await page.getByRole('tabpanel', { name: 'Conformance' }).getByText('1 of 1', { exact: true }).waitFor();
});

test('a net alone is drawn with its flaw, and a bad one leaves it open', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('stuck.pnml', deadlocking));
  await page.getByText('The way to the flaw').waitFor();
  assert.match(`${await download(page, 'Export', 'Picture (SVG)')}`, /The way to the flaw/);
  await dropLog(page, upload('cut.pnml', ordering.slice(0, 90)), 'error');
  assert.match(await page.getByRole('alert').innerText(), /cut off/);
  assert.match(await page.locator('.findings').first().innerText(), /stuck.pnml[^]*It can deadlock/);
});

test('names stay text, and the model waits for the next log', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('odd.pnml', pnmlOf([awkwardNames[0], 'i', 'p'], [awkwardNames[1], 'p', 'o'])));
  await giveFiles(page, upload('odd.csv', csvOf([awkwardNames.slice(1)])));
  await page.locator('.alignment').waitFor();
  const steps = await page.locator('.alignment li').allInnerTexts();
  assert.deepEqual(steps, [`− ${awkwardNames[0]}`, awkwardNames[1], `+ ${awkwardNames[2]}`, `+ ${awkwardNames[3]}`]);
  assert.equal(await page.locator('.conformance img').count(), 0);
});
