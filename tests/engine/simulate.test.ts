import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, mine, read, simulate } from 'traceflock';
import { ordering } from '../support/nets.ts';

const reference = new Blob([ordering]);

test('a model is rediscovered from its own noisy log', async () => {
  const log = await simulate(reference, { cases: 300, noise: 0.05 });
  const { cases, variants } = await log.inspect();
  assert.ok(cases === 300 && variants.length > 3);
  const { model } = await mine(log, { miner: 'heuristics' });
  const { fScore, sameLanguage } = await compare(reference, model, { log });
  assert.deepEqual([fScore, sameLanguage], [1, true]);
  log.close();
});

test('an automaton plays out with its probabilities, empty cases included', async () => {
  const traces = [
    { count: 900, activities: ['a', 'b'] },
    { count: 100, activities: [] },
  ];
  const { model } = await mine(await read({ traces }), { miner: 'skeletal', effort: 0.1 });
  const [common, rare] = (await (await simulate(model, { cases: 2000 })).inspect()).variants;
  assert.deepEqual([common.activities, rare.activities, common.count + rare.count], [['a', 'b'], [], 2000]);
  assert.ok(rare.count > 160 && rare.count < 240, `${rare.count}`);
});

test('a wrong or misspelt option is an error, and a signal cancels', async () => {
  await assert.rejects(simulate(reference, { noise: 10 }), /share from 0 to 1/);
  await assert.rejects(simulate(reference, { traces: 10 }), /unknown field `traces`/);
  await assert.rejects(compare(reference, reference, { logs: [] }), /no option "logs"/);
  const signal = AbortSignal.abort();
  await assert.rejects(simulate(reference, { signal }), { name: 'AbortError' });
  await assert.rejects(compare(reference, reference, { signal }), { name: 'AbortError' });
});
