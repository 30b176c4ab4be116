import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { analyse, check, exportModel, mine, read } from 'traceflock';
import { csvOf, diamond, tangled } from '../support/logs.ts';
import { deadlocking, ordering, orders, pnmlOf } from '../support/nets.ts';
import { knownCosts } from '../support/pairs.ts';
import { dataPath, needsData } from '../support/paths.ts';

async function opened(t, source) {
  const log = await read(Array.isArray(source) ? new Blob([csvOf(source)]) : source, { lifecycle: 'all' });
  t.after(() => log.close());
  return log;
}

const checked = async (t, traces, model, options) => check(await opened(t, traces), new Blob([model]), options);

/** Twelve optional activities in any order: too many markings for the kernel. */
const wide = pnmlOf(
  [null, 'i', 'ABCDEFGHIJKL'],
  [null, 'MNOPQRSTUVWX', 'o'],
  ...[...'abcdefghjklm'].flatMap((label, n) => [label, null].map((l) => [l, 'ABCDEFGHIJKL'[n], 'MNOPQRSTUVWX'[n]])),
);

test('a check gives the figures, the patterns and their places', async (t) => {
  const result = await checked(t, orders, ordering);
  assert.deepEqual([result.cost, result.deviatingCases, result.sound, result.precision], [9, 7, true, 1]);
  assert.ok(Math.abs(result.fitness - (1 - (3 / 7 + 4 / 8 + 2 / 9) / 12)) < 1e-12);
  assert.deepEqual(
    result.patterns.map(({ kind, activity, cases }) => `${kind} ${activity} ${cases}`),
    ['skipped Approve 3', 'moved Pay 2', 'unexpected =Bribe 1', 'repeated Pay 1'],
  );
  assert.deepEqual(result.usage[1], { fired: 12, skipped: 3 });
  const bribe = result.strays.find(({ activity }) => activity === '=Bribe');
  assert.equal(result.model.places[bribe.place].name, 'q');
  assert.deepEqual([result.onlyInLog, result.onlyInModel], [['=Bribe'], []]);
});

test('alignments are listed by pattern and by case, and saved as a safe table', async (t) => {
  const result = await checked(t, orders, ordering);
  const ids = async (query) => (await result.alignments(query)).alignments.map((alignment) => alignment.ids);
  assert.deepEqual(await ids({ count: 2 }), [
    ['case-5', 'case-6', 'case-7'],
    ['case-8', 'case-9'],
  ]);
  assert.deepEqual(await ids({ kind: 'repeated', activity: 'Pay' }), [['case-10']]);
  assert.deepEqual((await ids({ search: 'case-1' }))[0], ['case-1']);
  const rows = (await result.csv()).trim().split('\r\n');
  assert.equal(rows.length, 1 + 7);
  assert.equal(rows[1], 'case-5,1,1,0.8571,Approve,,Order → [skipped: Approve] → Pay → Ship');
  assert.match(rows[7], /^case-11,1,1,0.8889,,'=Bribe,/);
});

test('a result keeps its cases when the filters change afterwards', async (t) => {
  const log = await opened(t, orders);
  const approved = [{ rule: { contains: ['Approve'] } }];
  for (const [before, after] of [
    [[], approved],
    [approved, [{ rule: { hide: ['Pay'] } }]],
  ]) {
    await analyse(log).filter(before);
    const result = await check(log, new Blob([ordering]));
    const cases = () => Promise.all([result.csv(), result.alignments()]);
    const expected = await cases();
    assert.equal(expected[0].trim().split('\r\n').length, 1 + result.deviatingCases);
    await analyse(log).filter(after);
    assert.deepEqual(await cases(), expected);
  }
});

test('each kind of flaw is explained in words', async (t) => {
  const log = await opened(t, orders);
  for (const [model, reason, hasFitness] of [
    [deadlocking, /deadlock: after "Order" → "Approve", .* stuck in q \(before "Ship"\)/, false],
    [pnmlOf(['Order', 'i', 'o'], ['Pay', 'i', 'op']), /after "Pay", a token is left behind in p/, true],
    [pnmlOf(['Order', 'i', 'o'], ['Pay', 'p', 'o']), /no run reaches "Pay"/, true],
    [pnmlOf(['Order', 'i', 'o'], ['Pay', 'i', 'p'], ['Ship', 'p', 'p']), /after "Pay", it can go on for ever/, true],
    [
      pnmlOf(['Order', 'i', 'p'], ['Pay', 'p', 'pq'], ['Ship', 'pq', 'p'], [null, 'p', 'o']),
      /unbounded: .*repeating "Pay" piles up tokens in q/,
      true,
    ],
  ]) {
    const result = await check(log, new Blob([model]));
    assert.match(result.flaw.reason, reason);
    assert.deepEqual([result.sound, result.fScore, result.fitness !== null], [false, null, hasFitness]);
    assert.match(result.warnings[0], hasFitness ? /sound models only/ : /no case can be aligned/);
  }
});

test('names that nearly match are pointed out', async (t) => {
  const { warnings, onlyInModel } = await checked(t, orders, ordering.replace('Approve', 'approve_'));
  assert.deepEqual(onlyInModel, ['approve_']);
  assert.match(warnings[0], /"approve_" for "Approve"/);
});

test('a model in another encoding gives the same result', async (t) => {
  const text = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>${pnmlOf(['Prüfen', 'i', 'o'])}`;
  for (const bytes of [Buffer.from(text('ISO-8859-1'), 'latin1'), Buffer.from(`\ufeff${text('UTF-16')}`, 'utf16le')])
    assert.equal((await checked(t, [['Prüfen']], bytes)).cost, 0);
});

test('a mined model scores the same as an object, as JSON and as PNML', async (t) => {
  const log = await opened(t, tangled(40));
  const { model } = await mine(log, { effort: 0.02 });
  for (const form of [
    model,
    new Blob([await exportModel(model, 'json')]),
    new Blob([await exportModel(model, 'pnml')]),
  ]) {
    const { fitness, precision } = await check(log, form);
    assert.deepEqual([fitness, precision], [model.fitness, model.precision]);
  }
});

test('an automaton can be the model', async (t) => {
  const { model } = await mine(await opened(t, diamond), { miner: 'skeletal', effort: 0.05 });
  const { cost, sound } = await check(await opened(t, [...diamond, ['a', 'd']]), model);
  assert.deepEqual([cost, sound], [1, true]);
});

test('the number of workers changes nothing, and a check can be cancelled', async (t) => {
  const log = await opened(t, tangled(700));
  const results = [];
  for (const workers of [1, 3]) {
    const shares = [];
    const result = await check(log, new Blob([wide]), { workers, onProgress: (share) => shares.push(share) });
    assert.ok(shares.length > 1 && shares.at(-1) === 1 && result.engine === 'search' && result.precision > 0);
    results.push([JSON.stringify({ ...result, milliseconds: null }), await result.csv()]);
  }
  assert.deepEqual(results[0], results[1]);
  const stop = new AbortController();
  const cancelled = check(log, new Blob([wide]), { signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(cancelled, { name: 'AbortError' });
  assert.equal((await checked(t, orders, ordering)).cost, 9);
});

test('every known cost is reproduced', needsData, async (t) => {
  const logs = new Map();
  for (const { log, model, cost } of knownCosts()) {
    if (!logs.has(log)) logs.set(log, await opened(t, log));
    assert.equal((await check(logs.get(log), model)).cost, cost, model);
  }
  const sepsis = await check(logs.get(dataPath('logs/sepsis.xes.gz')), dataPath('peer-models/sepsis.split.pnml'));
  assert.deepEqual([sepsis.fitness.toFixed(4), sepsis.precision.toFixed(4)], ['0.7286', '0.7692']);
});

test('a net with over 300,000 markings is aligned exactly', needsData, async (t) => {
  for (const [noise, cost] of [
    ['00', 0],
    ['10', 360],
  ]) {
    const result = await check(
      await opened(t, dataPath(`synthetic/a42f0n${noise}.xes.gz`)),
      dataPath('synthetic/a42.pnml'),
    );
    assert.deepEqual([result.cost, result.sound, result.engine], [cost, true, 'search']);
  }
});

test('every public PNML file loads and gets a verdict', needsData, async (t) => {
  const log = await opened(t, orders);
  const files = readdirSync(dataPath(), { recursive: true }).filter((file) => file.endsWith('.pnml'));
  assert.ok(files.length > 0);
  for (const file of files) assert.equal(typeof (await check(log, dataPath(file))).sound, 'boolean', file);
});
