// What the user does before a worker has answered.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, giveFiles, modelOf, waitForState } from '../support/browser.ts';
import { csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { addFilter, download, openTab, openWorkbench, press, remains } from '../support/workbench.ts';
import { holdCall } from '../support/worker-calls.ts';

const march = upload('march.csv', csvOf(diamond));
const other = upload('other.csv', csvOf([['x', 'b'], ['y']]));
const labelsOf = (model) => model.tasks.flatMap(({ label }) => label ?? []).sort();

async function opened(t) {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  return page;
}

async function comparedActivities(page) {
  const tab = await openTab(page, 'Compare');
  await tab.getByText('selected vs rest').waitFor();
  return (await tab.locator('[data-shape=activity] > title').allTextContents()).map((title) => title[0]).sort();
}

test('changes of filters that come before the first is answered all take effect, in order', async (t) => {
  const page = await opened(t);
  const adding = await holdCall(page, 'setFilters');
  const variants = await openTab(page, 'Variants');
  await press(variants, 'Remove');
  await variants.getByRole('button', { name: '2', exact: true }).click();
  await press(variants, 'Remove');
  await adding.release();
  await remains(page, '20 of 100 cases');

  const changing = await holdCall(page, 'setFilters');
  await page
    .getByRole('button', { name: /^Remove: / })
    .first()
    .click();
  await page
    .getByRole('button', { name: /^Invert: / })
    .last()
    .click();
  await changing.release();
  await remains(page, '40 of 100 cases');

  const undoing = await holdCall(page, 'setFilters');
  await page.getByRole('button', { name: 'Undo' }).click({ clickCount: 4 });
  await undoing.release();
  await remains(page, 'All cases');
});

test('Compare has a finished model of both groups, however early the filter came', async (t) => {
  const page = await openWorkbench(t);
  const mining = await holdCall(page, 'startSearch');
  await dropLog(page, march, 'mining');
  await mining.reached();
  await addFilter(page, 'Has an activity', { 'b 80': true });
  await page.locator('.remains', { hasText: '80 of 100 cases' }).waitFor();
  await mining.release();
  assert.deepEqual(await comparedActivities(page), [...'abcde']);

  await addFilter(page, 'Hide activities', { 'c 80': true }, 'Hide these');
  await page.locator('[data-panel=compare] [data-shape=activity]', { hasText: /^c/ }).waitFor({ state: 'detached' });
  assert.deepEqual(await comparedActivities(page), [...'abde']);

  await dropLog(page, [other, upload('p.json', await download(page, 'Export', 'Project'))]);
  await remains(page, '1 of 2 cases');
  assert.deepEqual(await comparedActivities(page), [...'bxy']);
});

test("a filter's late answer does not cancel the opening of another log", async (t) => {
  const page = await opened(t);
  const filtering = await holdCall(page, 'setFilters');
  await addFilter(page, 'Has an activity', { 'e 20': true });
  await dropLog(page, upload('dates.csv', 'case,activity,time\n1,a,03/04/2024\n1,b,05/04/2024'), 'mapping');
  await filtering.release();
  await page.locator('traceflock-miner').evaluate((element) => element.log.inspect());
  await page.getByRole('button', { name: 'Cancel' }).click({ timeout: 5000 });
  await remains(page, '20 of 100 cases');
  assert.deepEqual(labelsOf(await modelOf(page)), [...'ade']);
});

test('a search that gave way to a bad file goes on afterwards', async (t) => {
  const page = await openWorkbench(t);
  const mining = await holdCall(page, 'startSearch');
  await dropLog(page, march, 'mining');
  await dropLog(page, upload('empty.xes', ''), 'error');
  await mining.release();
  await press(page, 'Dismiss');
  await waitForState(page, 'done');
  assert.equal((await modelOf(page))?.fScore, 1);
});

test('models that were being improved when a bad file came are kept', async (t) => {
  const page = await opened(t);
  const before = await modelOf(page);
  const improving = await holdCall(page, 'resumeSearch');
  await press(page, 'Keep improving');
  await dropLog(page, upload('empty.xes', ''), 'error');
  await improving.release();
  await holdCall(page, 'startSearch');
  await press(page, 'Dismiss');
  await waitForState(page, 'done');
  assert.deepEqual(await modelOf(page), before);
});

test('Stop counts even before the search has begun', async (t) => {
  const page = await openWorkbench(t, { effort: 1e6 });
  const starting = await holdCall(page, 'planSearch');
  await dropLog(page, upload('tangled.csv', csvOf(tangled(40))), 'mining');
  await press(page, 'Stop');
  await starting.release();
  await waitForState(page, 'done');
  assert.ok((await modelOf(page)).sound);
});

test('the dialog of one log does not stay open for the next', async (t) => {
  const page = await opened(t);
  await press(page, 'Add a filter');
  await page.getByRole('dialog').waitFor();
  await dropLog(page, other);
  assert.equal(await page.locator('dialog').count(), 0);
});

test('an element that is removed just after a drop opens nothing', async (t) => {
  const page = await openWorkbench(t);
  const started = await page.locator('traceflock-miner').evaluate(async (element, csv) => {
    const calls = [];
    Worker.prototype.postMessage = ({ name }) => calls.push(name);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([csv], 'late.csv'));
    element.shadowRoot.querySelector('.app').dispatchEvent(new DragEvent('drop', { dataTransfer }));
    element.remove();
    // A second element's log is sent to a worker no sooner than the first one's would be.
    await dataTransfer.files[0].text();
    void document.body.appendChild(document.createElement('traceflock-miner')).open(dataTransfer.files[0]);
    while (!calls.includes('openLog')) await new Promise((resolve) => setTimeout(resolve, 50));
    return calls.filter((name) => name === 'openLog').length;
  }, csvOf(diamond));
  assert.equal(started, 1);
});

test('a project that is cancelled while it is being checked is not opened', async (t) => {
  const page = await opened(t);
  const project = upload('p.json', await download(page, 'Export', 'Project with its log'));
  await dropLog(page, other);
  const checking = await holdCall(page, 'readProject');
  await giveFiles(page, project);
  await checking.reached();
  await press(page, 'Cancel');
  await checking.release();
  // The same worker writes this file, after it has checked the project.
  await download(page, 'Export', 'Petri net (PNML)');
  await waitForState(page, 'done');
  assert.deepEqual(labelsOf(await modelOf(page)), [...'bxy']);
});
