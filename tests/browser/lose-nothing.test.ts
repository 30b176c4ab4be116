// Files and clicks that must not cost the open analysis, or do more than was meant.
import assert from 'node:assert/strict';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dropLog, giveFiles, modelOf, waitForState } from '../support/browser.ts';
import { csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { temporaryFolder } from '../support/paths.ts';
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

const march = upload('march.csv', csvOf(diamond));
const april = upload('april.csv', csvOf(diamond.slice(50)));

async function filtered(t, file = march) {
  const page = await openWorkbench(t);
  await dropLog(page, file);
  await addFilter(page, 'Has an activity', { 'b 80': true });
  await remains(page, '80 of 100 cases');
  return page;
}

test('a file that is hardly a log gets a message or a question', async (t) => {
  const page = await filtered(t);
  const project = await download(page, 'Export', 'Project');
  for (const [content, state, words, answer] of [
    ['<log xes.version="1.0"></log>', 'error', /has no events/, 'Dismiss'],
    ['<log><record><level>INFO</level></record></log>', 'error', /<record> elements, not an event log/, 'Dismiss'],
    ['milk\neggs\nbread\n', 'error', /not an event log/, 'Dismiss'],
    ['2x milk\n6x eggs\n1x bread\n', 'mapping', /may not be an event log/, 'Cancel'],
    ['id,name\n1,milk\n2,eggs\n', 'mapping', /may not be an event log|Which column/, 'Cancel'],
  ]) {
    await dropLog(page, upload('odd', content), state);
    await page.getByText(words).filter({ visible: true }).waitFor();
    await press(page, answer);
    await remains(page, '80 of 100 cases');
    assert.deepEqual(await download(page, 'Export', 'Project'), project);
  }
});

test('Read again keeps the filters and their history', async (t) => {
  const page = await filtered(t);
  await openTab(page, 'Import');
  await press(page, 'Read again');
  await page.getByRole('tabpanel', { name: 'Model' }).waitFor();
  await remains(page, '80 of 100 cases');
  await press(page, 'Undo');
  await remains(page, 'All cases');
});

test('unsaved filters are asked about before another log, Close or leaving drops them', async (t) => {
  const page = await filtered(t);
  const warnsOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  assert.ok(await warnsOnLeaving());
  await press(page, 'Close');
  await page.getByText('has not been saved').waitFor();
  await press(page, 'Cancel');

  await dropLog(page, april, 'mapping');
  await press(page, 'Open it with these filters');
  await remains(page, '30 of 50 cases');

  await dropLog(page, march, 'mapping');
  assert.equal(JSON.parse(await download(page, 'Save the project')).log.name, 'april.csv');
  assert.ok(!(await warnsOnLeaving()));
  await press(page, 'Open it without filters');
  await remains(page, 'All cases');
  assert.equal((await modelOf(page)).tasks[0].count, 100);
});

test('a project without a model says that it waits for a log, and can be closed', async (t) => {
  const saved = JSON.parse(await download(await filtered(t), 'Export', 'Project'));
  const page = await openWorkbench(t);
  await dropLog(page, upload('p.json', JSON.stringify({ ...saved, front: undefined })));
  await page.getByText('This project is waiting for a log. Open march.csv').waitFor();
  await press(page, 'Close the project');
  await dropLog(page, april);
  assert.deepEqual(await filterTexts(page), []);
});

test("a project's encoding is used only for a file that needs one, and its two forms have two names", async (t) => {
  const text = csvOf([['Prüfen', 'Büro']]);
  const [western, unicode] = [upload('a.csv', Buffer.from(text, 'latin1')), upload('b.csv', text)];
  const page = await openWorkbench(t);
  await dropLog(page, western, 'mapping');
  await page.getByRole('combobox', { name: 'Encoding' }).selectOption('windows-1252');
  await press(page, 'Read the log');
  await waitForState(page, 'done');
  const names = [];
  page.on('download', (file) => names.push(file.suggestedFilename()));
  const project = upload('p.json', await download(page, 'Export', 'Project'));
  const whole = upload('q.json', await download(page, 'Export', 'Project with its log'));
  assert.deepEqual(names, ['a.traceflock.json', 'a-with-log.traceflock.json']);
  for (const files of [[project, unicode], [project, western], [whole]]) {
    await dropLog(page, files);
    assert.deepEqual((await modelOf(page)).tasks.flatMap(({ label }) => label ?? []).sort(), ['Büro', 'Prüfen']);
  }
});

test('a double click removes one variant, or one filter', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  /** Slowly enough for the next button to have taken the first one's place. */
  async function doubleClick(button, between) {
    await button.click();
    await between();
    await button.hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.locator('traceflock-miner').evaluate((element) => element.log.inspect());
  }
  const variants = await openTab(page, 'Variants');
  await doubleClick(variants.getByRole('button', { name: 'Remove' }), () => remains(page, '60 of 100 cases'));
  assert.equal((await filterTexts(page)).length, 1);
  await press(variants, 'Remove');
  await remains(page, '20 of 100 cases');
  await doubleClick(page.getByRole('button', { name: /^Remove: / }).first(), () => remains(page, '60 of 100 cases'));
  assert.equal((await filterTexts(page)).length, 1);
});

test('a smaller model comes into view, wherever the user had zoomed to', async (t) => {
  const page = await openWorkbench(t, { effort: 0.1 });
  await dropLog(page, upload('tangled.csv', csvOf(tangled())));
  const drawn = async (key) => {
    const [before, detail] = [await page.locator('[data-node]').count(), page.getByRole('slider', { name: 'Detail' })];
    await detail.press(key);
    while ((await page.locator('[data-node]').count()) === before) await page.waitForTimeout(20);
  };
  await drawn('Home');
  await drawn('End');
  await page.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 6 });
  await page.locator('[data-shape=end]').press('Enter');
  await drawn('Home');
  const inView = await page.locator('.canvas').evaluate((canvas) => {
    const view = canvas.getBoundingClientRect();
    const boxes = [...canvas.querySelectorAll('[data-node]')].map((node) => node.getBoundingClientRect());
    return boxes.filter(
      (box) => box.bottom > view.top && box.top < view.bottom && box.right > view.left && box.left < view.right,
    );
  });
  assert.ok(inView.length > 0);
});

test('List cases forgets an earlier search', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  await (await openTab(page, 'Cases')).getByLabel('Find a case').fill('case-1');
  await (await openTab(page, 'Model')).getByRole('button', { name: /^e: 20/ }).click();
  await press(page, 'List cases');
  await page.getByText('1–20 of 20').waitFor();
  assert.equal((await tableRows(page, 'Cases')).length, 20);
});

test('with an empty group, there is no filter to add and nothing to compare', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, march);
  await addFilter(page, 'Has an activity', { 'a 100': true });
  const tab = await openTab(page, 'Compare');
  await tab.getByText('No other case is left, so there is nothing to compare.').waitFor();
  await tab.locator('[data-node]').first().waitFor();
  assert.doesNotMatch(await tab.textContent(), /% vs /);

  await press(page, 'Invert: Has a');
  await tab.getByText('No case is selected, so there is nothing to compare.').waitFor();
  assert.doesNotMatch(await tab.textContent(), /% vs /);
  await press(page, 'Add a filter');
  assert.match(await page.getByRole('alert').filter({ hasText: 'left' }).innerText(), /No case is left to filter/);
  assert.equal(await page.locator('dialog').count(), 0);
});

test('a file that has changed on disk is named as such', async (t) => {
  const path = join(temporaryFolder(), 'march.csv');
  writeFileSync(path, csvOf(diamond));
  const page = await filtered(t, path);
  writeFileSync(path, csvOf(diamond.slice(1)));
  utimesSync(path, 1e9, 1e9);
  await openTab(page, 'Import');
  for (const buttons of [['Export', 'Project with its log'], ['Read again']]) {
    for (const name of buttons) await press(page, name);
    await page.getByRole('alert').getByText('march.csv has been changed, moved or deleted').waitFor();
    await press(page, 'Dismiss');
  }
  await remains(page, '80 of 100 cases');
});

test('a damaged model or project is refused with its name and the field', async (t) => {
  const page = await filtered(t);
  const project = JSON.parse(await download(page, 'Export', 'Project'));
  const model = await modelOf(page);
  const damaged = (changes) => ({ ...model, tasks: model.tasks.with(2, { ...model.tasks[2], ...changes }) });
  for (const [saved, message] of [
    [damaged({ context: 5 }), 'tasks[2].context: found the number `5`, expected a text'],
    [damaged({ count: [1] }), 'tasks[2].count: found a list, expected a whole number from 0'],
    [{ ...project, front: { models: [damaged({ context: 5 })], pick: 0 } }, 'front.models[0]: tasks[2].context'],
    [{ ...project, reading: { case: 5 } }, 'reading: The option case takes text'],
    [{ ...project, mapView: { activities: 'x' } }, 'mapView.activities: found the text'],
    [{ ...project, selected: { ...project.selected, cases: [] } }, 'selected.cases: found a list'],
  ]) {
    await giveFiles(page, upload('mine.json', JSON.stringify(saved)));
    await page.getByRole('alert').getByText(`mine.json is damaged: ${message}`).waitFor();
    await press(page, 'Dismiss');
  }
  assert.deepEqual(await modelOf(page), model);
});
