// The page has one current model: the mined one, or one that was opened or kept.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportModel, mine, read } from 'traceflock';
import { dropLog, modelOf, waitForState } from '../support/browser.ts';
import { csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { ordering, orders } from '../support/nets.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { addFilter, download, openTab, openWorkbench, press, remains, tableRows } from '../support/workbench.ts';
import { countCalls, holdCall } from '../support/worker-calls.ts';

const [log, reference] = [upload('orders.csv', csvOf(orders)), upload('ordering.pnml', ordering)];
const knotty = upload('tangled.csv', csvOf(tangled(60)));
const labelsOf = (model) => model.tasks.map(({ label }) => label);

async function switchMiner(page, miner) {
  await page.getByLabel('Miner', { exact: true }).selectOption(miner);
  await waitForState(page, 'done');
}

test('a log that is dropped on a saved model is checked against that model', async (t) => {
  const { model } = await mine(await read({ traces: orders.slice(0, 5) }), { effort: 0.1 });
  const page = await openWorkbench(t);
  const searches = await countCalls(page, 'startSearch');
  await dropLog(page, upload('rules.json', await exportModel(model, 'json')));
  const tab = await openTab(page, 'Conformance');
  await tab.getByText('Drop an event log here to check it').waitFor();
  await dropLog(page, log);
  await tab.getByText('7 of 12').waitFor();
  await tab.getByRole('heading', { name: 'rules.json' }).waitFor();
  assert.equal(await searches(), 0);
});

test('an imported net is what is exported, timed, replayed and filtered by', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, log);
  await dropLog(page, reference);
  await page.getByText('7 of 12').waitFor();
  for (const format of ['Petri net (PNML)', 'BPMN 2.0', 'Graphviz (DOT)', 'Picture (SVG)']) {
    const file = `${await download(page, 'Export', format)}`;
    assert.ok(file.includes('Approve') && !/>=Bribe<|"=Bribe/.test(file), format);
  }
  const saved = await download(page, 'Export', 'Traceflock model (JSON)');
  assert.deepEqual(
    JSON.parse(saved)
      .places.map(({ name }) => name)
      .sort(),
    [...'iopqr'],
  );

  await (await openTab(page, 'Time')).getByLabel(/^Process map/).waitFor();
  assert.equal(`${await download(page, 'Export', 'Petri net (PNML)')}`.match(/<transition /g).length, 4);
  await page.getByRole('combobox', { name: 'Drawn on' }).selectOption('Along the model');
  await page.getByText('parallel branches do not time each other').waitFor();
  const toApprove = (await tableRows(page, 'Bottlenecks')).find((row) => row.Where.endsWith('→ Approve'));
  // Nine cases have the step, each a minute after its order.
  assert.deepEqual([toApprove.Timed, toApprove['Median (seconds)']], ['9', '60']);

  const replay = await openTab(page, 'Replay');
  await press(replay, 'Play');
  await replay.locator('.dots[d*=M]').waitFor({ state: 'attached' });

  await addFilter(page, 'Deviates from the model', {});
  await remains(page, '7 of 12 cases');

  const other = await openWorkbench(t);
  await dropLog(other, [log, upload('saved.json', saved)]);
  await other.getByText('7 of 12').waitFor();
});

test('a kept model is only recounted, and is saved with the project', async (t) => {
  const page = await openWorkbench(t);
  const march = upload('march.csv', csvOf(diamond));
  await dropLog(page, march);
  const mined = await modelOf(page);
  const searches = await countCalls(page, 'startSearch');
  await press(page, 'Keep this model');
  await addFilter(page, 'Has an activity', { 'e 20': true });
  await remains(page, '20 of 100 cases');
  const kept = await modelOf(page);
  assert.deepEqual([labelsOf(kept), kept.layout], [labelsOf(mined), mined.layout]);
  assert.deepEqual(
    kept.tasks.map(({ count }) => count),
    labelsOf(kept).map((label) => (/[bc]/.test(label) ? 0 : 20)),
  );
  assert.equal(await searches(), 0);

  const other = await openWorkbench(t);
  await dropLog(other, [march, upload('p.json', await download(page, 'Export', 'Project'))]);
  await other.getByRole('heading', { name: 'The kept model' }).waitFor();
  assert.deepEqual(await modelOf(other), kept);

  await press(page, 'Close this model');
  await waitForState(page, 'done');
  assert.deepEqual(
    labelsOf(await modelOf(page))
      .filter(Boolean)
      .sort(),
    [...'ade'],
  );
});

test('a filter starts no search until a model is needed, be it for an export', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, upload('march.csv', csvOf(diamond)));
  await openTab(page, 'Overview');
  const searches = await countCalls(page, 'startSearch');
  await addFilter(page, 'Has an activity', { 'e 20': true });
  await remains(page, '20 of 100 cases');
  await (await openTab(page, 'Compare')).getByText('selected vs rest').waitFor();
  await openTab(page, 'Cases');
  assert.equal(await searches(), 0);
  const mining = await holdCall(page, 'startSearch');
  const saving = download(page, 'Export', 'Traceflock model (JSON)');
  await mining.reached();
  await (await openTab(page, 'Map')).locator('[data-node]').first().waitFor();
  await openTab(page, 'Compare');
  await mining.release();
  assert.equal(JSON.parse(await saving).tasks[0].events, 20);
});

for (const [name, file, first, second, options] of [
  ['a tangled log', () => knotty, /^b /, /^e /, {}],
  ['Helpdesk', () => dataPath('logs/helpdesk.xes.gz'), /^Wait /, /^Assign seriousness /, needsData],
]) {
  test(
    `on ${name}, the order of the filters does not matter, and removing them gives the first model`,
    options,
    async (t) => {
      async function visit(order) {
        const page = await openWorkbench(t);
        await dropLog(page, file());
        const opening = await modelOf(page);
        for (const [index, activity] of order.entries()) {
          await press(page, 'Add a filter');
          await page.getByLabel('Kind of filter').selectOption('Has an activity');
          await page.getByRole('dialog').getByRole('checkbox', { name: activity }).check();
          await press(page, 'Keep these cases');
          await page.locator('.filters li').nth(index).waitFor();
          await waitForState(page, 'done');
        }
        const filtered = await modelOf(page);
        for (const left of [1, 0]) {
          await page
            .getByRole('button', { name: /^Remove: / })
            .first()
            .click();
          await page.locator('.filters li').nth(left).waitFor({ state: 'detached' });
        }
        await remains(page, 'All cases');
        assert.notDeepEqual(filtered, opening);
        assert.deepEqual(await modelOf(page), opening);
        return filtered;
      }
      assert.deepEqual(await visit([first, second]), await visit([second, first]));
    },
  );
}

test('a search that is interrupted ends as one that is not', async (t) => {
  const page = await openWorkbench(t, { effort: 0.3 });
  const round = await holdCall(page, 'nextRound');
  await dropLog(page, knotty, 'mining');
  await round.reached();
  await page.getByLabel('Miner', { exact: true }).selectOption('heuristics');
  await round.release();
  await waitForState(page, 'done');
  const searches = await countCalls(page, 'startSearch');
  await switchMiner(page, 'swarm');
  const { model } = await mine(await read({ traces: tangled(60) }), { effort: 0.3 });
  assert.deepEqual({ ...(await modelOf(page)), layout: undefined }, { ...model, layout: undefined });
  assert.equal(await searches(), 0);
});

test('the models, Detail and Keep improving outlast another miner, an Undo, Read again and a refused file', async (t) => {
  const page = await openWorkbench(t, { effort: 0.1 });
  await dropLog(page, knotty);
  const detail = page.getByRole('slider', { name: 'Detail' });
  const picked = await modelOf(page);
  await detail.press('Home');
  await page.waitForFunction(
    (size) => document.querySelector('traceflock-miner').model.petriArcs < size,
    picked.petriArcs,
  );
  const simplest = await modelOf(page);
  async function assertAsBefore() {
    await waitForState(page, 'done');
    await page.getByRole('button', { name: 'Keep improving' }).waitFor();
    assert.deepEqual([await modelOf(page), await detail.inputValue()], [simplest, '0']);
  }

  const improving = await holdCall(page, 'resumeSearch');
  await press(page, 'Keep improving');
  await page.getByLabel('Miner', { exact: true }).selectOption('skeletal');
  await improving.release();
  await waitForState(page, 'done');
  await switchMiner(page, 'swarm');
  await assertAsBefore();

  await addFilter(page, 'Commonest variants', {});
  await remains(page, /^\d+ of 60 cases/);
  await press(page, 'Undo');
  await remains(page, 'All cases');
  await assertAsBefore();

  const searches = await countCalls(page, 'startSearch');
  await openTab(page, 'Import');
  await press(page, 'Read again');
  await page.getByRole('tabpanel', { name: 'Model' }).waitFor();
  await assertAsBefore();
  assert.equal(await searches(), 0);

  await dropLog(page, upload('empty.xes', ''), 'error');
  await press(page, 'Dismiss');
  await assertAsBefore();
});

test('a search that made way for many others can still be improved, as if it had not', async (t) => {
  async function improved(seeds) {
    const page = await openWorkbench(t);
    await dropLog(page, knotty);
    for (const seed of seeds) {
      await page.getByLabel('Seed').fill(`${seed}`);
      await page.getByLabel('Seed').blur();
      await waitForState(page, 'done');
    }
    await press(page, 'Keep improving');
    await waitForState(page, 'done');
    return [await modelOf(page), await page.getByText(/\d candidates tried/).innerText()];
  }
  assert.deepEqual(await improved([2, 3, 4, 5, 1]), await improved([]));
});

test("an example's miner is for that example, and Close leads back to the first screen", async (t) => {
  const page = await openWorkbench(t);
  await press(page, 'Skeletal L1');
  await waitForState(page, 'done');
  await dropLog(page, log);
  assert.equal((await modelOf(page)).kind, 'net');
  await press(page, 'Close');
  await waitForState(page, 'empty');
  await page.getByText('Drop an event log here').waitFor();
});

test('another seed is shown, and gives the same model when it is repeated', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, knotty);
  const planning = await holdCall(page, 'planSearch');
  await press(page, 'Try another seed');
  await planning.reached();
  await planning.release();
  await waitForState(page, 'done');
  const seed = Number(await page.getByLabel('Seed').inputValue());
  assert.notEqual(seed, 1);
  const { model } = await mine(await read({ traces: tangled(60) }), { effort: 0.03, seed });
  assert.deepEqual((await modelOf(page)).tasks, model.tasks);
});
