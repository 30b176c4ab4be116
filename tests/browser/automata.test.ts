import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, openPage, waitForState } from '../support/browser.ts';
import { csvOf, diamond, upload } from '../support/logs.ts';
import { openTab, press } from '../support/workbench.ts';

const traces = [
  ...Array(60).fill(['Order', 'Pack', 'Ship', 'Bill']),
  ...Array(39).fill(['Return', 'Pack', 'Ship', 'Refund']),
  ['Order', 'Pack', 'Lose'],
];

test('an automaton can be simplified, asked and steered', async (t) => {
  const page = await openPage(t);
  await dropLog(page, upload('orders.csv', csvOf(traces)));
  await page.getByRole('combobox', { name: 'Miner' }).selectOption('skeletal');
  await page.getByText('At the start of a case').waitFor();
  const packs = () => page.getByRole('tabpanel').locator('[data-node]', { hasText: 'Pack' }).count();
  const arcs = () => page.locator('[data-edge] > title').count();
  assert.deepEqual([await packs(), await arcs()], [2, 12]);

  await page.getByRole('slider', { name: 'Hide rare arcs' }).fill('4');
  await page.getByText('2 arcs hidden, with <1% of the traffic.').waitFor();
  assert.equal(await arcs(), 10);

  const prefix = page.getByRole('textbox', { name: 'Activities so far' });
  await prefix.fill('return, pack');
  await prefix.press('Enter');
  await page.getByRole('button', { name: 'Ship', exact: true }).and(page.locator('.link')).click();
  await page.getByRole('row', { name: 'Refund 100%' }).waitFor();
  await prefix.fill('Order, Refund');
  await prefix.press('Enter');
  await page.getByText('cannot do "Refund" as step 2').waitFor();

  await openTab(page, 'Surprises');
  const first = page.getByRole('row', { name: /case-99/ });
  assert.match(await first.innerText(), /Order → Pack → Lose\s+3 of 3\s+1 in 61\s+Ship \(98%\)/);
  await press(first, 'case-99');
  await page.getByRole('row', { name: /^Lose · the surprising step/ }).waitFor();
  await page.getByText('1–1 of 1').waitFor();
  await openTab(page, 'Surprises');
  await first.getByRole('button', { name: 'Show' }).click();
  await page.getByText('From the chosen state, Pack').waitFor();

  await page.getByRole('combobox', { name: 'Activity', exact: true }).selectOption('Pack');
  await page.getByRole('button', { name: 'Add rule' }).click();
  await waitForState(page, 'done');
  assert.equal(await packs(), 1);

  // The rule names an activity that the next log lacks.
  await dropLog(page, upload('other.csv', csvOf(diamond)));
  await page.locator('[data-node]', { hasText: /^e:/ }).waitFor();
});
