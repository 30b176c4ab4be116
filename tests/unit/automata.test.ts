import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { randomLcg } from 'd3-random';
import { exportModel, mine, predict, read, relevance, surprises } from 'traceflock';
import { parsePrefix } from '../../www/src/page/automaton/next.ts';
import { bitsPerTrace, randomAutomaton, sample } from '../support/automata.ts';
import { traceflock, traceflockJson } from '../support/command.ts';
import { awkwardNames, csvOf } from '../support/logs.ts';
import { temporaryFolder } from '../support/paths.ts';

const skeletal = { miner: 'skeletal', effort: 0.1 };
const twoWays = [...Array(60).fill(['a', 'x', 'y', 'b']), ...Array(39).fill(['c > d', 'x', 'y', 'e'])];

async function open(traces) {
  const log = await read({ traces });
  after(() => log.close());
  return log;
}

test('bits per trace agree with an independent forward algorithm, on mined and on fresh cases', async () => {
  const random = randomLcg(3);
  const truth = randomAutomaton(8, false, random);
  const [traces, fresh] = [sample(truth, 200, random), [...sample(truth, 200, random), ['new', 'a']]];
  const [log, other] = [await open(traces), await open(fresh)];
  for (const model of (await mine(log, skeletal)).front) {
    assert.ok(Math.abs(model.bitsPerTrace - bitsPerTrace(model, traces, log.report.activities)) < 1e-9);
    const measured = await relevance(other, model);
    assert.ok(Math.abs(measured.bitsPerTrace - bitsPerTrace(model, fresh, other.report.activities)) < 1e-9);
    assert.ok(measured.casesLeftOut > 0);
  }
});

test('predictions remember the prefix, and surprises name the step that goes astray', async () => {
  const { model } = await mine(await open(twoWays), skeletal);
  assert.deepEqual((await predict(model, { prefix: ['a', 'x', 'y'] })).next, [{ activity: 'b', probability: 1 }]);
  await assert.rejects(predict(model, { prefix: ['a', 'y'] }), /cannot do "y" as step 2/);

  const found = await surprises(await open([...twoWays, ['a', 'x', 'y', 'e'], ['a', 'x']]), model, 3);
  const told = found.map(({ activities, cases, step, bits, expected }) => {
    return [activities.join(''), cases, step, bits?.toFixed(2), expected.next[0].activity];
  });
  assert.deepEqual(told, [
    ['ax', 1, 2, undefined, 'y'],
    ['axye', 1, 3, undefined, 'b'],
    ['c > dxye', 39, 0, Math.log2(99 / 39).toFixed(2), 'a'],
  ]);
  assert.equal(found[2].caseIds.length, 5);
});

test('exports hold every arc with its probability, and names stay text', async () => {
  const traces = [awkwardNames, awkwardNames, awkwardNames, awkwardNames.slice(0, 2)];
  const { model } = await mine(await open(traces), skeletal);
  const pnml = await exportModel(model, 'pnml');
  const weights = [...pnml.matchAll(/key="weight">([^<]*)/g)].map(([, weight]) => Number(weight));
  assert.deepEqual(weights.sort(), [0.25, 0.75, 1, 1, 1, 1]);
  assert.equal(pnml.match(/\$invisible\$/g).length, 2);
  assert.doesNotMatch(pnml, /<img/);
  const dot = await exportModel(model, 'dot');
  assert.equal(dot.match(/ -> /g).length, 6);
  assert.ok(dot.includes('[label="0.750"]') && dot.includes(String.raw`"\"Tom\" &amp; 'Jerry'"`));
});

test('a typed prefix may differ in case and spacing, and names may hold commas', () => {
  const names = ['Pay', 'pay', 'Check, then sign', 'Check', 'ER Triage'];
  assert.deepEqual(parsePrefix(' er triage,Check,then sign , Check, pay, Pay, Lost,', names), [
    ...['ER Triage', 'Check, then sign', 'Check'],
    ...['pay', 'Pay', 'Lost'],
  ]);
  assert.deepEqual(parsePrefix('', names), []);
});

test('the command takes prior knowledge and writes the front', () => {
  const folder = temporaryFolder();
  const [path, front] = [join(folder, 'log.csv'), join(folder, 'front')];
  writeFileSync(path, csvOf(twoWays));
  const run = (...args) => traceflockJson('mine', path, '--miner', 'skeletal', '--effort', '0.1', ...args);
  assert.equal(run('--one-state', 'x', '--one-state', 'y', '--code', 'mdl').states, 8);
  const { states, front: listed } = run('--keep-apart', 'c > d > x', '--one-state', 'y', '--front', front);
  assert.equal(states, 9);
  assert.equal(readdirSync(front).length, listed.length);
  assert.equal(JSON.parse(readFileSync(listed[0].file, 'utf8')).version, 1);

  assert.match(traceflock('mine', path, '--parts', '2').stderr, /--parts needs --miner skeletal/);
  assert.match(traceflock('mine', path, '--miner', 'skeletal', '--keep-apart', 'a>q').stderr, /two activities/);
});
