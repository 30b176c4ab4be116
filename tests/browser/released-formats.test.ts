// The files in fixtures/format-1 were saved by commit 187587d, and must never be written anew.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { check, exportModel, parseModel, read } from 'traceflock';
import { dropLog, modelOf, waitForState } from '../support/browser.ts';
import { fixturePath } from '../support/paths.ts';
import { download, filterTexts, openTab, openWorkbench } from '../support/workbench.ts';

const at = (name) => fixturePath('format-1', name);
const saved = (name) => JSON.parse(readFileSync(at(name), 'utf8'));

/** Later releases may add fields. */
function assertHolds(actual, expected, path = '') {
  if (typeof expected !== 'object' || expected === null) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const [key, value] of Object.entries(expected)) assertHolds(actual?.[key], value, `${path}.${key}`);
}

/** Beside its log, a model gets the log's own counts, and with them another layout. */
const recounted = (saved) =>
  JSON.parse(JSON.stringify(saved, (key, value) => (key === 'count' || key === 'layout' ? undefined : value)));

for (const name of ['net.json', 'automaton.json']) {
  test(`${name} opens whole, on the page and in the library`, async (t) => {
    const page = await openWorkbench(t);
    await dropLog(page, at(name));
    assertHolds(await modelOf(page), saved(name));
    // Its counts are those of its alignments, and are not shown as facts.
    assert.equal(await page.getByText("not on the log's own events").count(), Number(saved(name).fitness < 1));
    assertHolds(JSON.parse(await exportModel(parseModel(saved(name)), 'json')), saved(name));
    const { fitness } = await check(await read(at('repairs.csv')), at(name));
    assert.ok(Math.abs(fitness - (saved(name).fitness ?? 1)) < 1e-9, `${fitness}`);
  });
}

test('a project with every kind of filter opens whole', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, [at('net.traceflock.json'), at('repairs.csv')]);
  await page.getByText('The project is as it was saved.').waitFor();
  await page.getByRole('tabpanel', { name: 'Compare' }).getByText('selected vs rest').waitFor();
  assert.deepEqual(await page.locator('.filters strong').allInnerTexts(), '40 30 29 27 25 18 5 5'.split(' '));
  assert.equal((await filterTexts(page))[6], 'Is aligned through Repair 2');
  const project = recounted(saved('net.traceflock.json'));
  assertHolds(JSON.parse(await download(page, 'Export', 'Project')), project);
  await openTab(page, 'Model');
  await waitForState(page, 'done');
  assertHolds(await modelOf(page), project.front.models[project.front.pick]);
});

test('a project with its log, rules and Detail opens whole', async (t) => {
  const page = await openWorkbench(t);
  await dropLog(page, at('automaton.traceflock.json'));
  await page.getByText('Test is one state').waitFor();
  assertHolds(await modelOf(page), recounted(saved('automaton.json')));
  const project = recounted(saved('automaton.traceflock.json'));
  assertHolds(JSON.parse(await download(page, 'Export', 'Project')), { ...project, log: { hash: project.log.hash } });
});
