import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dropLog, modelOf, waitForState } from '../support/browser.ts';
import { awkwardNames, badFiles, csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { openWorkbench } from '../support/workbench.ts';

const diamondFile = upload('diamond.csv', csvOf(diamond));
const shapes = (page, shape) => page.locator(`[data-panel=model] [data-shape=${shape}]`);

const openWithEffort = (t, effort) => openWorkbench(t, { effort });

async function switchMiner(page, miner) {
  await page.getByLabel('Miner', { exact: true }).selectOption(miner);
  await waitForState(page, 'done');
}

test('the user chooses what to look for, and hides an activity', async (t) => {
  const page = await openWithEffort(t, 0.1);
  await dropLog(page, diamondFile);
  const weight = page.getByRole('slider', { name: 'Fitness against precision' });
  assert.equal(await weight.count(), 0);
  await page.getByLabel('Look for', { exact: true }).selectOption('score');
  await weight.waitFor();
  await page.getByLabel('Activity to keep or hide').selectOption('e');
  await page.getByRole('button', { name: 'Hide', exact: true }).click();
  await waitForState(page, 'done');
  assert.deepEqual((await modelOf(page)).omitted, ['e']);
  await page.getByRole('button', { name: 'Keep', exact: true }).click();
  await page.getByRole('button', { name: 'Remove the rule: e is in the model' }).waitFor();
  await waitForState(page, 'done');
  assert.deepEqual((await modelOf(page)).omitted, []);
});

test('a dropped log gives a causal net and then an automaton, with no request', async (t) => {
  const page = await openWithEffort(t, 0.1);
  const requests = [];
  page.context().on('request', (request) => request.url().startsWith('blob:') || requests.push(request.url()));
  await page.locator('.dropzone').evaluate((zone, csv) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([csv], 'diamond.csv'));
    zone.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, csvOf(diamond));
  await waitForState(page, 'done');
  assert.equal(await shapes(page, 'activity').count(), 5);
  assert.ok((await shapes(page, 'and').count()) >= 2);
  assert.match(await page.locator('[data-panel=scores]').innerText(), /F-score\s+1\.000/);

  await switchMiner(page, 'skeletal');
  assert.equal(await shapes(page, 'activity').count(), (await modelOf(page)).states.length - 2);
  assert.match(await page.locator('[data-panel=model] .canvas').textContent(), /20%/);
  assert.deepEqual(requests, []);
});

for (const name of ['sepsis', 'bpic2012', 'bpic2013_cp', 'bpic2013_inc']) {
  test(`${name} is drawn by both miners`, needsData, async (t) => {
    const page = await openWithEffort(t, 0.02);
    await dropLog(page, dataPath('logs', `${name}.xes.gz`));
    assert.ok((await modelOf(page)).sound && (await shapes(page, 'activity').count()) > 2);
    await switchMiner(page, 'skeletal');
    assert.equal(await shapes(page, 'activity').count(), (await modelOf(page)).states.length - 2);
  });
}

test('each example is mined', async (t) => {
  for (const name of ['Online orders', 'Emergency ward', 'Loan applications']) {
    const page = await openWithEffort(t, 0.1);
    await page.getByRole('button', { name }).click();
    await waitForState(page, 'done');
    assert.ok((await modelOf(page)).fitness > 0.95, name);
  }
});

test("the papers' examples open with their own miners, and give the papers' models", async (t) => {
  for (const [name, kind, labels] of [
    ['PSOMiner figure 1', 'net', 'ABCDEFGHIJK'],
    ['Skeletal L1', 'automaton', 'AABBC'],
  ]) {
    const page = await openWithEffort(t, 1);
    await page.getByRole('button', { name }).click();
    await waitForState(page, 'done');
    const model = await modelOf(page);
    const found = (model.tasks ?? model.states).flatMap(({ label }) => label ?? []);
    assert.deepEqual([model.kind, found.sort().join('')], [kind, labels]);
  }
});

test('Stop keeps the best so far, and Keep improving goes on from it', async (t) => {
  const page = await openWithEffort(t, 20);
  await dropLog(page, upload('tangled.csv', csvOf(tangled())), 'mining');
  await shapes(page, 'activity').first().waitFor();
  const tried = async () => {
    await page.getByRole('button', { name: 'Stop' }).click();
    await waitForState(page, 'done');
    return parseInt(
      (await page.getByText('candidates tried', { exact: false }).last().innerText()).replaceAll(',', ''),
    );
  };
  const before = await tried();
  assert.ok((await modelOf(page)).sound);
  await page.getByRole('button', { name: 'Keep improving' }).click();
  assert.ok((await tried()) > before);
});

test('the Detail slider moves along the front, and hold-out is reported', async (t) => {
  const page = await openWithEffort(t, 0.1);
  await dropLog(page, upload('tangled.csv', csvOf(tangled())));
  const sizeAt = async (key) => {
    const slider = page.getByRole('slider', { name: 'Detail' });
    const before = await slider.inputValue();
    const drawn = await page.evaluateHandle(() => [
      new Promise((resolve) => addEventListener('traceflock-model', resolve)),
    ]);
    await slider.press(key);
    if ((await slider.inputValue()) !== before) await drawn.evaluate(([promise]) => promise);
    return (await modelOf(page)).petriArcs;
  };
  assert.ok((await sizeAt('Home')) < (await sizeAt('End')));

  await page.getByLabel('Hold out').check();
  await waitForState(page, 'done');
  assert.match(await page.locator('[data-panel=scores]').innerText(), /held-out cases: [01]\.\d{3}/);
});

test('a bad file is named for what it is, loses nothing, and the next log works', async (t) => {
  const page = await openWithEffort(t, 0.1);
  await dropLog(page, diamondFile);
  for (const [, content, cause] of badFiles) {
    await dropLog(page, upload('log.xes', content), 'error');
    assert.match(await page.getByRole('alert').innerText(), cause);
    assert.equal(await shapes(page, 'activity').count(), 5);
  }
  await dropLog(page, upload('names.csv', csvOf([awkwardNames, awkwardNames])));
  const text = await page.locator('[data-panel=model] .canvas').textContent();
  for (const name of awkwardNames) assert.ok(text.includes(name), name);
  assert.equal(await page.locator('img').count(), 0);
});

test('a dead worker is a readable error, and the next log works without a reload', async (t) => {
  const page = await openWithEffort(t, 0.1);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.name !== 'nextRound') return postMessage.call(this, request);
      Worker.prototype.postMessage = postMessage;
      this.terminate();
      this.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }));
    };
  });
  await dropLog(page, diamondFile, 'error');
  assert.match(await page.getByRole('alert').innerText(), /worker stopped: out of memory/);
  await dropLog(page, diamondFile);
  assert.equal((await modelOf(page)).fScore, 1);
});

test('an exported model opens again, and its steps can be reached by keyboard', async (t) => {
  const page = await openWithEffort(t, 0.1);
  await dropLog(page, diamondFile);
  const mined = await modelOf(page);
  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Traceflock model' }).click(),
  ]);
  assert.equal(download.suggestedFilename(), 'diamond-model.json');

  await page.reload();
  await dropLog(page, upload('saved.json', readFileSync(await download.path())));
  assert.deepEqual(await modelOf(page), mined);
  await page.locator('.canvas').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  assert.equal(await page.locator('.selected > title').textContent(), 'a: 100 times');
});

test('a dense model draws only its commoner arcs, and the others of a chosen step', async (t) => {
  const states = Array.from({ length: 52 }, (_, state) => ({ label: state < 2 ? null : `s${state}`, count: 1 }));
  const inner = [...states.keys()].slice(2);
  const pairs = [[0, 2], [51, 1], ...inner.flatMap((from) => inner.map((to) => [from, to]))];
  const arcs = pairs.map(([from, to], arc) => ({ from, to, count: pairs.length - arc, probability: 0.02 }));
  const page = await openWorkbench(t);
  await dropLog(page, upload('dense.json', JSON.stringify({ kind: 'automaton', version: 1, states, arcs })));
  const drawn = await page.locator('[data-edge] > title').count();
  assert.ok(drawn < 600);
  await page.getByText(`${(arcs.length - drawn).toLocaleString('en-US')} rarest arcs not drawn`).waitFor();
  await page.locator('[data-node="40"]').press('Enter');
  assert.equal(await page.locator('.touching > title').count(), 99);
});
