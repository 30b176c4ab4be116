// On the public logs, the map and the default model have the figures that pandas finds in the file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { analyse, mine, read, render } from 'traceflock';
import { dataPath, needsData } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';

const needs = { skip: needsData.skip || needsPython('pandas').skip };
const sum = (values) => values.reduce((sum, value) => sum + value, 0);
const assertClose = (found, expected, what) =>
  assert.ok(Math.abs(found - expected) <= 1e-9 * Math.abs(expected), `${what}: ${found} is not ${expected}`);

/** Holds every box of the model, and unless `pairs` is false every path of the map, to the file. */
async function checked(t, path, { lifecycle, pairs = true, effort = 0.3, objective = undefined }) {
  const file = askPython('directly_follows.py', dataPath(path), lifecycle);
  const log = await read(dataPath(path), { lifecycle });
  t.after(() => log.close());
  const workbench = analyse(log);
  const map = await workbench.map();
  const activities = map.activities.map(({ name, events, cases }) => [name, { events, cases }]);
  assert.deepEqual(Object.fromEntries(activities), file.activities);
  const inner = map.paths.filter(({ from, to }) => from !== null && to !== null);
  assert.ok(map.paths.every((path) => inner.includes(path) === (path.wait !== null)));
  if (pairs) assert.equal(inner.length, Object.keys(file.pairs).length);
  for (const { from, to, count, cases, wait } of pairs ? inner : []) {
    const expected = file.pairs[`${from} → ${to}`];
    assert.deepEqual([count, cases], [expected.count, expected.cases]);
    assertClose(wait.median / 1000, expected.median, `${from} → ${to}`);
    assertClose(wait.total / 1000, expected.total, `${from} → ${to}`);
  }

  const { model } = await mine(log, { effort, objective });
  const copiesOf = (name) => model.tasks.filter(({ label }) => label === name);
  for (const [name, { events }] of Object.entries(file.activities)) {
    const leftOut = model.fit.leftOut.find((activity) => activity.name === name);
    assert.equal(leftOut?.events ?? sum(copiesOf(name).map((task) => task.events)), events, name);
  }
  const onModel = await workbench.onModel(model);
  /** The figures of the arcs between two activities, over all their copies. */
  const between = (from, to) =>
    onModel.arcs.filter(
      (_, arc) =>
        `${[model.arcs[arc].from, model.arcs[arc].to].map((task) => model.tasks[task].label)}` === `${[from, to]}`,
    );
  return { file, workbench, map, model, onModel, copiesOf, between };
}

test('Procure-to-Pay: ten invoices skip their release, and each amendment has its own waits', needs, async (t) => {
  const { file, model, copiesOf, between } = await checked(t, 'formats/xes/Procure-to-Pay.xes.gz', {
    lifecycle: 'pair',
    // The default net draws these ten as a path of their own, so that nothing is skipped.
    objective: 'score',
  });
  const release = "Release Supplier's Invoice";
  const unreleased = file.activities['Pay invoice'].events - file.activities[release].events;
  assert.equal(unreleased, 10);
  assert.equal(sum(copiesOf(release).map(({ skipped }) => skipped)), unreleased);
  assert.match(await render(model), />\d+ skipped</);

  const [amend, analyze] = ['Amend Request for Quotation Requester', 'Analyze Request for Quotation'];
  const [{ time }] = between(amend, analyze);
  const expected = file.pairs[`${amend} → ${analyze}`];
  assert.deepEqual([time.count, time.median / 1000], [expected.count, expected.median]);
  assert.deepEqual(
    [expected.count, expected.median, file.pairs[`${amend} Manager → ${analyze}`].count],
    [514, 261_300, 49],
  );
});

test('BPIC2012: no arc reads as a loan that was activated without approval', needs, async (t) => {
  await checked(t, 'logs/bpic2012.xes.gz', { lifecycle: 'all', effort: 0.1 });
  const { traces, activities } = askPython('directly_follows.py', dataPath('logs/bpic2012.xes.gz'));
  assert.ok(traces.every((trace) => trace.includes('A_APPROVED') || !trace.includes('A_ACTIVATED')));

  const log = await read(dataPath('logs/bpic2012.xes.gz'));
  t.after(() => log.close());
  const { model } = await mine(log);
  const approvals = [...model.tasks.keys()].filter((task) => model.tasks[task].label === 'A_APPROVED');
  assert.equal(sum(approvals.map((task) => model.tasks[task].events)), activities.A_APPROVED.events);
  const joins = (from, to) => model.arcs.some((arc) => arc.from === from && arc.to === to);
  const isChoice = (from, to, task) => model.tasks[from].outputs.some((one) => one.includes(to) && one.includes(task));
  const bypasses = model.arcs.filter(({ from, to }) =>
    approvals.some((task) => isChoice(from, to, task) && joins(task, to)),
  );
  assert.ok(
    bypasses.every(({ count }) => count === 0),
    JSON.stringify(bypasses),
  );
});

test('Sepsis: a box, its panel, its list and its filter give one number', needs, async (t) => {
  const { file, workbench, model, onModel } = await checked(t, 'logs/sepsis.xes.gz', { lifecycle: 'all', effort: 1 });
  const single = [...model.tasks.keys()].filter(
    (task) => model.tasks[task].label && model.tasks[task].context === null,
  );
  const isInLoop = (task) => {
    const reached = new Set(model.tasks[task].outputs.flat());
    for (const next of reached) model.tasks[next].outputs.flat().forEach((other) => reached.add(other));
    return reached.has(task);
  };
  assert.ok(single.filter((task) => !isInLoop(task)).length > 3);
  for (const { from, to, count } of model.arcs.filter(({ from, to }) => single.includes(from) && single.includes(to)))
    assert.ok(count >= file.pairs[`${model.tasks[from].label} → ${model.tasks[to].label}`].count);
  for (const task of single) {
    const [{ label }, part] = [model.tasks[task], { nodes: [task] }];
    const { events, cases } = file.activities[label];
    assert.deepEqual([onModel.nodes[task].count, onModel.nodes[task].cases], [events, cases], label);
    const skipping = await workbench.cases({ through: [model, { ...part, how: 'skipped' }], count: 0 });
    // In a loop, a case can do a step in one round and skip it in another.
    if (!isInLoop(task)) assert.ok(skipping.total <= file.cases - cases, label);
    assert.equal((await workbench.cases({ through: [model, part], count: 0 })).total, cases);
    await workbench.filter([{ rule: { passes: { model, part } }, invert: true }]);
    assert.ok((await workbench.overview()).activities.every(({ name }) => name !== label));
    await workbench.filter([]);
  }
  assert.deepEqual(
    [file.activities['Release A'].events, file.activities['Admission IC']],
    [671, { events: 117, cases: 110 }],
  );
});

test('Helpdesk: the wait before Closed has its share of all time, whatever the model', needs, async (t) => {
  const { file, workbench, map } = await checked(t, 'logs/helpdesk.xes.gz', { lifecycle: 'all' });
  const { nodes, arcs } = await workbench.onModel(map);
  const closing = arcs[map.paths.findIndex(({ from, to }) => from === 'Resolve ticket' && to === 'Closed')];
  const expected = file.pairs['Resolve ticket → Closed'];
  const share = expected.total / sum(Object.values(file.pairs).map(({ total }) => total));
  assert.deepEqual([closing.time.count, Math.round(100 * share)], [4558, 72]);
  assertClose(closing.delay / sum([...nodes, ...arcs].map(({ delay }) => delay)), share, 'the share');
});

test("Production: a case's first event waits for nothing", needs, async (t) => {
  // Its activities overlap, so their pairs depend on how ties are broken. It has one that is called Start.
  const { file, map, model, onModel } = await checked(t, 'formats/xes/Production.xes.gz', {
    lifecycle: 'pair',
    pairs: false,
  });
  assert.ok(Object.entries(file.pairs).every(([pair, { total }]) => !pair.startsWith('Start → ') || total === 0));
  const first = model.arcs.flatMap(({ from }, arc) =>
    from === 0 || model.tasks[from].label === 'Start' ? onModel.arcs[arc] : [],
  );
  assert.ok(first.length > 1 && first.every(({ time }) => !time?.total));
  assert.ok(map.paths.every(({ from, wait }) => from !== 'Start' || wait.total === 0));
});
