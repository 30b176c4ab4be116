import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findProgram } from '../../scripts/tools.js';
import { traceflock, traceflockJson } from '../support/command.ts';
import { awkwardNames, badFiles, csvOf, diamond, tangled } from '../support/logs.ts';
import { temporaryFolder } from '../support/paths.ts';

const folder = temporaryFolder();
const at = (name) => join(folder, name);
const written = (name, content) => (writeFileSync(at(name), content), at(name));
const log = written('diamond.csv', csvOf(diamond));
const quick = ['--effort', '0.1'];

function assertFails(args, status, message) {
  const result = traceflock(...args);
  assert.deepEqual([result.status, result.stdout], [status, ''], result.stderr);
  assert.match(result.stderr, message);
  assert.doesNotMatch(result.stderr, /\n\s+at /);
}

test('inspect counts a log', () => {
  const { cases, events, activities, variants } = traceflockJson('inspect', log);
  assert.deepEqual([cases, events, activities.join('')], [100, 380, 'abcde']);
  assert.deepEqual(variants.at(-1), { count: 20, activities: ['a', 'e', 'd'] });
  assert.match(traceflock('inspect', log).stdout, /Cases +100\n.*20 {2}a → e → d/s);
});

test('map prints the paths, and draws them as asked', () => {
  const { activities, paths } = traceflockJson('map', log);
  assert.deepEqual(activities.map(({ name, events, cases }) => `${name} ${events} ${cases}`).slice(-2), [
    'c 80 80',
    'e 20 20',
  ]);
  const [first, last] = [paths.find(({ from }) => from === null), paths.find(({ from }) => from === 'e')];
  assert.deepEqual([first.to, first.count, first.wait], ['a', 100, null]);
  assert.deepEqual([last.to, last.cases, last.wait], ['d', 20, { median: 6e4, mean: 6e4, total: 12e5 }]);
  assert.match(
    traceflock('map', log, '--out', at('map.svg'), '--activities', '0', '--text', 'total').stdout,
    /20 +20 +1 min {2}e → d/,
  );
  assert.match(readFileSync(at('map.svg'), 'utf8'), />40 min<.*>diamond\.csv<.*>100 cases<.*activit(y|ies) hidden/s);
  traceflockJson('map', log, '--out', at('map.json'));
  assert.equal(traceflockJson('check', log, at('map.json')).deviatingCases, 0);
});

test('mine prints the scores and writes each format', () => {
  for (const [format, opening] of Object.entries({ pnml: /<pnml/, dot: /^digraph/, svg: /^<svg/, json: /"layout"/ })) {
    const { fitness, precision, fScore, sound } = traceflockJson('mine', log, ...quick, '--out', at(`net.${format}`));
    assert.deepEqual([fitness, precision, fScore, sound], [1, 1, 1, true]);
    assert.match(readFileSync(at(`net.${format}`), 'utf8'), opening);
  }
});

test("mine takes the user's knowledge and objective", () => {
  const omitted = (...args) => traceflockJson('mine', log, ...quick, ...args).omitted;
  assert.deepEqual(omitted('--hide', 'b', '--hide', 'e', '--keep', 'c', '--no-copies'), ['b', 'e']);
  assert.deepEqual(omitted('--objective', 'score'), []);
  assertFails(['mine', log, '--hide', 'q'], 1, /no activity "q"/);
  assertFails(['mine', log, '--objective', 'description', '--fitness-weight', '0.7'], 2, /needs --objective score/);
});

test('a random seed is told, and can be repeated', () => {
  const input = written('seeded.csv', csvOf(tangled(40)));
  const [first, second] = [0, 1].map(() => traceflock('mine', input, ...quick, '--seed', 'random', '--json'));
  const { seed } = JSON.parse(first.stdout);
  assert.match(first.stderr, new RegExp(`--seed ${seed}\\.`));
  assert.notEqual(JSON.parse(second.stdout).seed, seed);
  assert.equal(traceflock('mine', input, ...quick, '--seed', `${seed}`, '--json').stdout, first.stdout);
});

test('an option of another miner is named as the command spells it', () => {
  assertFails(
    ['mine', log, '--miner', 'skeletal', '--fitness-weight', '0.7'],
    2,
    /--fitness-weight needs --miner swarm/,
  );
  assertFails(['mine', log, '--keep-apart', 'a>b'], 2, /--keep-apart needs --miner skeletal/);
});

test('--front writes nets as PNML and automata as JSON', () => {
  const input = written('tangled.csv', csvOf(tangled()));
  for (const [miner, extension] of [
    ['swarm', '.pnml'],
    ['skeletal', '.json'],
  ]) {
    mkdirSync(at(miner));
    written(`${miner}/99-size-9${extension}`, 'an earlier front');
    const { front } = traceflockJson('mine', input, ...quick, '--miner', miner, '--front', at(miner));
    assert.ok(front.length > 1 && front.every(({ file }) => file.endsWith(extension)));
    assert.deepEqual(
      readdirSync(at(miner)).map((file) => join(at(miner), file)),
      front.map(({ file }) => file),
    );
  }
});

test('Graphviz shows the names in our DOT unchanged', { skip: !findProgram('dot') && 'Graphviz is absent' }, () => {
  traceflockJson('mine', written('names.csv', csvOf([awkwardNames, awkwardNames])), ...quick, '--out', at('names.dot'));
  const { objects } = JSON.parse(execFileSync('dot', ['-Tjson', at('names.dot')], { encoding: 'utf8' }));
  const texts = objects.flatMap((node) => node._ldraw_ ?? []).map((step) => step.text);
  for (const name of awkwardNames) assert.ok(texts.includes(name), name);
});

test('a file that is no log is named for what it is', () => {
  for (const [name, content, cause] of badFiles)
    assertFails(['mine', written(`x-${name.length}.xes`, content)], 1, cause);
  assertFails(['inspect', at('missing.xes')], 1, /no file .*missing\.xes/);
  assertFails(['inspect', folder], 1, /is a folder/);
});

test('a wrong call is refused before any work', () => {
  assertFails([], 2, /inspect, map, .*mine/);
  assertFails(['mine'], 2, /Expected LOG/);
  assertFails(['mine', log, '--sead', '1'], 2, /no option --sead/);
  assertFails(['mine', log, '--seed', '1.5'], 2, /--seed takes a whole number/);
  assertFails(['mine', log, '--seed', '--json'], 2, /--seed needs a value/);
  assertFails(['mine', log, '--miner', 'alpha'], 2, /swarm, skeletal/);
  assertFails(['mine', log, '--out', at('model.png')], 2, /\.pnml/);
  assertFails(['mine', log, '--out', at('absent/model.pnml')], 1, /no folder/);
});

test('--out never overwrites the log', () => {
  const input = written('log.json', csvOf(diamond));
  assertFails(['mine', input, '--out', input], 2, /would overwrite/);
});

test("a log's text cannot steer the terminal", () => {
  const { stdout } = traceflock('inspect', written('escape.csv', csvOf([['a\x1b[2J', 'b'], ['b']])));
  assert.ok(stdout.includes('[2J') && !stdout.includes('\x1b'));
});
