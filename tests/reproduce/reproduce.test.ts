import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, temporaryFolder } from '../support/paths.ts';
import { rediscoveryClaims } from './claims.ts';
import { Results } from './results.ts';

const docs = join(root, 'docs');
const textOf = (...path) => readFileSync(join(...path), 'utf8');

/** Runs without the public data and without Python, into a new folder. */
function reproduce(...args) {
  const out = temporaryFolder();
  const env = { ...process.env, TRACEFLOCK_DATA: out, PYTHON: join(out, 'no-python') };
  const command = ['--import', 'tsx', 'tests/reproduce/run.ts', '--profile', 'dev', '--out', out, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: root, env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return { out, stdout };
}

test('the page and its plots say what the recorded results say', () => {
  const { out } = reproduce('--seeds', '0');
  const plots = ['fitness', 'generations', 'noisy'].map((name) => `reproduction/${name}.svg`);
  for (const file of ['reproduction.md', ...plots]) assert.equal(textOf(out, file), textOf(docs, file));
});

test('a tiny reproduction rewrites its own figures, and keeps those of what it skips', () => {
  const parts = ['--miner', 'paper,pm4py-ilp,skeletal-mdl', '--subject', 'skips,sepsis,L1'];
  const { out, stdout } = reproduce('--seeds', '2', ...parts);
  assert.match(stdout, /Skipped clean, pm4py-ilp.*Python lacks pm4py/);
  assert.match(stdout, /Skipped real, paper.*TRACEFLOCK_DATA/);
  const [before, after] = [docs, out].map((folder) => new Results(join(folder, 'reproduction/results.jsonl')));
  for (const skipped of [
    ['clean', 'pm4py-ilp', 'skips'],
    ['real', 'paper', 'sepsis'],
  ]) {
    assert.ok(before.get(...skipped).runs > 0);
    assert.deepEqual(after.get(...skipped), before.get(...skipped));
  }
  assert.match(textOf(out, 'reproduction.md'), /^\| skips \| \d+\/\d+ \| 2\/2 \|/m);
  assert.match(textOf(out, 'reproduction.md'), /^\| L1 \| Default, MDL \| 7.0 \| 8.0 \| 2\/2 \|/m);
});

test('a verdict follows the figures', () => {
  const models = Array.from({ length: 14 }, (_, index) => `model ${index}`);
  const verdict = (reliable) => {
    const results = new Results(join(temporaryFolder(), 'none'));
    for (const [index, model] of models.entries()) {
      const runs = Array.from({ length: 20 }, (_, seed) => ({ rediscovered: seed < (index < reliable ? 18 : 17) }));
      results.record('clean', 'paper', model, runs);
    }
    return rediscoveryClaims(results, models)
      .slice(0, 2)
      .map((row) => row.at(-1));
  };
  assert.deepEqual(verdict(12), ['Holds', 'Not run']);
  assert.deepEqual(verdict(11), ['**Does not hold**', 'Not run']);
});
