// What the default net promises on public logs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { check, mine, read } from 'traceflock';
import { dataPath, dataTable, needsData } from '../support/paths.ts';

/** The activities that some task starts in different branches. */
function concurrentPairs({ tasks }) {
  const first = (id) =>
    tasks[id].label
      ? [tasks[id].label]
      : tasks[id].outputs
          .flat()
          .filter((next) => next !== id)
          .flatMap(first);
  const pairs = tasks.flatMap(({ outputs }) =>
    outputs.flatMap((one) =>
      outputs.flatMap((other) =>
        one.filter((a) => !other.includes(a)).flatMap((a) => other.filter((b) => !one.includes(b)).map((b) => [a, b])),
      ),
    ),
  );
  return new Set(pairs.flatMap(([a, b]) => first(a).flatMap((x) => first(b).map((y) => `${x}|${y}`))));
}

for (const [name, concurrent] of [
  ['sepsis', ['CRP|Leucocytes', 'CRP|LacticAcid']],
  ['bpic2012', ['A_APPROVED|A_REGISTERED', 'A_APPROVED|A_ACTIVATED', 'A_REGISTERED|O_ACCEPTED']],
  ['helpdesk', []],
]) {
  test(`the default net of ${name} deviates little, has few copies and shows its concurrency`, needsData, async () => {
    const log = await read(dataPath('logs', `${name}.xes.gz`), { lifecycle: 'all' });
    const [{ model }, { events }] = [await mine(log), await log.inspect()];
    assert.ok((await check(log, model)).cost <= 0.05 * events);
    const inductive = dataTable('baselines.tsv').find((row) => row.log === name && row.miner.startsWith('inductive'));
    assert.ok(model.precision >= Number(inductive.precision));
    const labels = model.tasks.flatMap((task) => task.label ?? []);
    const activities = new Set(labels).size;
    assert.ok(labels.length - activities <= Math.max(4, activities / 3));
    const pairs = concurrentPairs(model);
    assert.deepEqual(
      concurrent.filter((pair) => !pairs.has(pair)),
      [],
    );
  });
}

test('a noisy contest log gives a net as precise as the true one, with few deviations', needsData, async () => {
  const logOf = (kind) => {
    const text = gunzipSync(readFileSync(dataPath(`pdc2025/111111.${kind}.txt.gz`))).toString();
    return read({
      traces: text
        .trim()
        .split('\n')
        .map((line) => line.split(', ').filter(Boolean)),
    });
  };
  const [{ model }, clean] = [await mine(await logOf('noisy')), await logOf('clean')];
  const [mined, truth] = [await check(clean, model), await check(clean, dataPath('pdc2025/111111.pnml'))];
  assert.ok(mined.cost < 0.02 * (await clean.inspect()).events, `${mined.cost}`);
  assert.ok(mined.precision >= truth.precision, `${mined.precision}, ${truth.precision}`);
});
