import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportModel, mine, parseModel, read, render } from 'traceflock';
import { DEFAULT_FITNESS_WEIGHT, DEFAULT_SEED } from '../../www/src/engine/search.ts';
import { awkwardNames, csvOf, diamond, tangled } from '../support/logs.ts';

const endless = { effort: 20, workers: 2 };
const quick = { effort: 0.1, workers: 2 };

test('a Blob and traces give the same log', async () => {
  const [fromBlob, fromTraces] = await Promise.all([read(new Blob([csvOf(diamond)])), read({ traces: diamond })]);
  const { cases, events, variants } = await fromBlob.inspect();
  assert.deepEqual([cases, events], [100, 380]);
  assert.deepEqual((await fromTraces.inspect()).variants, variants);
});

test('an error that quotes the words of a crash leaves other logs open', async () => {
  const log = await read({ traces: diamond });
  await assert.rejects(read(new File([], 'recursion in the call stack.csv')), { name: 'ReadError' });
  assert.equal((await log.inspect()).cases, 100);
});

test('progress streams the best model, and stopping keeps it', async () => {
  const stop = new AbortController();
  let streamed;
  const onProgress = (_, model) => model && ((streamed = model), stop.abort());
  const { model } = await mine(await read({ traces: tangled() }), { ...endless, onProgress, stop: stop.signal });
  assert.equal(streamed.kind, 'net');
  assert.ok(model.sound && model.fScore > 0.5);
});

test('a time limit ends the search with a model', async () => {
  assert.ok((await mine(await read({ traces: tangled() }), { ...endless, timeLimit: 0.05 })).model.sound);
});

test('cancelling one search leaves another on the same workers unharmed', async () => {
  const log = await read({ traces: tangled() });
  const expected = await mine(log, quick);
  const cancel = new AbortController();
  const cancelled = mine(log, { ...endless, signal: cancel.signal, onProgress: () => cancel.abort() });
  const other = mine(log, quick);
  await assert.rejects(cancelled, { name: 'AbortError' });
  assert.deepEqual(await other, expected);
});

test('reading can be cancelled, and a closed log says so', async () => {
  await assert.rejects(read({ traces: diamond }, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  const log = await read({ traces: diamond });
  log.close();
  await assert.rejects(log.inspect(), /closed|cancelled/);
});

test('a panic is a readable error, and the next log works', async () => {
  // One activity, one event, and one variant whose events lie outside the log.
  const damaged = { call: async () => Uint8Array.of(1, 1, 97, 1, 0, 1, 0, 9, 1, 0) };
  await assert.rejects(mine(damaged, quick), /Traceflock's core failed: panicked at src.log.variants\.rs/);
  assert.equal((await mine(await read({ traces: diamond }), quick)).model.fScore, 1);
});

test("the defaults that users are shown are the core's", async () => {
  const log = await read({ traces: tangled() });
  assert.deepEqual(
    await mine(log, { ...quick, fitnessWeight: DEFAULT_FITNESS_WEIGHT, seed: DEFAULT_SEED }),
    await mine(log, { ...quick, objective: 'score' }),
  );
});

test('wrong options are named', async () => {
  const log = await read({ traces: diamond });
  await assert.rejects(mine(log, { sead: 2 }), /unknown field `sead`/);
  await assert.rejects(mine(log, { miner: 'alpha' }), /`alpha`.*`swarm`/);
  await assert.rejects(mine(log, { code: 'mdl' }), /`code` needs `miner` skeletal/);
  await assert.rejects(mine(log, { miner: 'skeletal', fitnessWeight: 0.7 }), /`fitnessWeight` needs `miner` swarm/);
  await assert.rejects(mine(log, { objective: 'description', fitnessWeight: 0.7 }), /needs `objective` score/);
  await assert.rejects(mine(log, { workers: 0 }), /number of workers/);
  await assert.rejects(mine(log, { timeLimit: -1 }), /time limit/);
  await assert.rejects(mine(log, { effort: -1 }), /effort/);
  await assert.rejects(mine(log, { fitnessWeight: 7 }), /weight/);
  await assert.rejects(mine(await read({ traces: [[]] })), /no events/);
});

for (const miner of ['swarm', 'skeletal']) {
  test(`a saved model of the ${miner} miner draws the same picture, with its names as text`, async () => {
    const { model } = await mine(await read({ traces: [{ count: 20, activities: awkwardNames }] }), {
      ...quick,
      miner,
    });
    const saved = parseModel(await exportModel(model, 'json'));
    const picture = await render(model);
    assert.equal(await render(saved), picture);
    assert.equal(await render({ ...saved, layout: { ...saved.layout, nodes: [] } }), picture);
    assert.match(picture, /&lt;img src=x onerror=alert\(1\)&gt;/);
    assert.match(picture, /検査 🩺/);
    assert.doesNotMatch(picture, /<img|<\/script|light-dark|NaN/);
  });
}

test('a damaged, foreign or newer saved model is refused', async () => {
  const { model } = await mine(await read({ traces: diamond }), quick);
  assert.throws(() => parseModel(JSON.stringify(model).slice(0, 90)), /cut off/);
  assert.throws(() => parseModel('{"name": "x"}'), /not a model/);
  assert.throws(() => parseModel({ ...model, version: 2 }), /newer Traceflock/);
  assert.throws(() => parseModel({ ...model, arcs: model.arcs.slice(1) }), /damaged/);
  assert.throws(() => parseModel({ ...model, tasks: model.tasks.slice(1) }), /damaged/);
  assert.throws(() => parseModel({ ...model, fitness: 'high' }), /damaged: fitness: expected a number/);
  const odd = { ...model, tasks: model.tasks.with(2, { ...model.tasks[2], context: 5 }) };
  assert.throws(() => parseModel(odd), /damaged: tasks\[2\]\.context: expected a text/);
  await assert.rejects(render(odd), /damaged: tasks\[2\]\.context/);
  await assert.rejects(exportModel(odd, 'pnml'), /damaged: tasks\[2\]\.context/);
});
