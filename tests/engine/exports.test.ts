import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { analyse, exportModel, mine, read } from 'traceflock';
import { awkwardNames, diamond, tangled } from '../support/logs.ts';
import { dataPath, needsData, temporaryFolder } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';

async function opened(t, input, options) {
  const log = await read(input, options);
  t.after(() => log.close());
  return log;
}

async function timelines(log) {
  const { rows } = await analyse(log).cases();
  const all = await Promise.all(rows.map(async (row) => [row.id, await analyse(log).timeline(row.case)]));
  // XES needs keys of its own to pair a start with its end.
  for (const event of all.flatMap(([, { events }]) => events))
    event.attributes = event.attributes.filter(([name]) => !name.includes(':'));
  return all;
}

const table = `case,activity,start,end,ward,note
007,"Tom & ""Jerry"" <b>",2024-01-01T09:00:00.000002Z,2024-01-01T12:00:00Z,North,"two\nlines"
007,検査,2024-01-01T10:00:00Z,2024-01-01T12:30:00Z,North,
007,検査,2024-01-01T10:10:00Z,2024-01-01T10:20:00Z,North,a;b
007,hidden,2024-01-01T13:00:00Z,2024-01-01T13:00:00Z,North,
7,検査,2024-01-02T09:00:00+02:00,2024-01-02T09:00:00+02:00,South,-3
8,other,2024-01-02T09:00:00Z,2024-01-02T09:30:00Z,South,x
`;

for (const format of ['csv', 'xes']) {
  test(`a filtered log reads back from ${format} as it was`, async (t) => {
    const log = await opened(t, new Blob([table]));
    await analyse(log).filter([{ rule: { hide: ['hidden'] } }, { rule: { contains: ['検査'] } }]);
    const expected = await timelines(log);
    assert.deepEqual(
      expected.map(([id, { events }]) => [id, events.length]),
      [
        ['007', 3],
        ['7', 1],
      ],
    );
    assert.deepEqual(await timelines(await opened(t, await analyse(log).export(format))), expected);
  });

  test(`Sepsis reads back from ${format} with the same figures`, needsData, async (t) => {
    const log = await opened(t, dataPath('logs/sepsis.xes.gz'));
    const again = await opened(t, await analyse(log).export(format));
    assert.deepEqual(await analyse(again).overview(), await analyse(log).overview());
    assert.equal(await again.call('fingerprint'), await log.call('fingerprint'));
  });
}

test('the hash that projects store never changes', async (t) => {
  assert.equal(
    await (await opened(t, new Blob([table]))).call('fingerprint'),
    '738e2fdc71fef7e2db841aeb0f722f7ae3d3659cf2d51939353ffbba9bd0c5cc',
  );
});

test(
  'PM4Py reads our XES, and finds the same fitness with the BPMN as with the PNML',
  needsPython('pm4py'),
  async (t) => {
    const traces = [...diamond, ['a', 'b', 'd'], ['c', 'a']].map((trace, id) => [
      ...trace,
      ...awkwardNames.slice(1, 3),
      ...tangled((id % 7) + 1).at(-1),
    ]);
    const log = await opened(t, { traces });
    const { model } = await mine(log, { effort: 0.03, objective: 'score' });
    const files = ['xes', 'pnml', 'bpmn'].map((format) => join(temporaryFolder(), `export.${format}`));
    writeFileSync(files[0], await (await analyse(log).export('xes')).text());
    writeFileSync(files[1], await exportModel(model, 'pnml'));
    writeFileSync(files[2], await exportModel(model, 'bpmn'));
    const found = askPython('read_exports.py', ...files);
    assert.deepEqual(found.traces, traces);
    assert.ok(model.fitness < 1);
    for (const fitness of [found.pnml, found.bpmn]) assert.ok(Math.abs(fitness - model.fitness) < 1e-9, `${fitness}`);
  },
);

const hasGraphviz = spawnSync('dot', ['-V']).status === 0;

test('Graphviz reads our DOT', { skip: !hasGraphviz && 'Graphviz is not installed' }, async (t) => {
  const log = await opened(t, { traces: [awkwardNames] });
  for (const miner of ['swarm', 'skeletal']) {
    const input = await exportModel((await mine(log, { miner, effort: 0.03 })).model, 'dot');
    const { status, stdout, stderr } = spawnSync('dot', ['-Tjson'], { input, encoding: 'utf8' });
    assert.equal(status, 0, stderr);
    const drawn = JSON.parse(stdout).objects.flatMap((node) => node._ldraw_?.flatMap(({ text }) => text ?? []) ?? []);
    assert.deepEqual(
      awkwardNames.filter((name) => !drawn.includes(name)),
      [],
    );
  }
});
