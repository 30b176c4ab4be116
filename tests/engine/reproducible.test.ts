import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { mine, read } from 'traceflock';
import { tangled } from '../support/logs.ts';
import { root } from '../support/paths.ts';

const traces = tangled();
const searches = [
  { miner: 'swarm' },
  { miner: 'swarm', holdOut: true },
  { miner: 'swarm', preset: 'paper' },
  { miner: 'skeletal' },
  { miner: 'skeletal', preset: 'paper' },
  { miner: 'genetic' },
  { miner: 'heuristics' },
];

for (const search of searches) {
  test(`${JSON.stringify(search)} gives the same bytes on 1, 2 and 4 workers, shuffled, and natively`, async () => {
    const options = { ...search, seed: 5, effort: 0.05 };
    const [log, shuffled] = await Promise.all([read({ traces }), read({ traces: traces.toReversed() })]);
    const alone = await mine(log, { ...options, workers: 1 });
    assert.equal(JSON.stringify(await mine(log, { ...options, workers: 2, onProgress() {} })), JSON.stringify(alone));
    assert.equal(JSON.stringify(await mine(shuffled, { ...options, workers: 4 })), JSON.stringify(alone));

    const example = ['run', '--quiet', '--example', 'mine', '--', JSON.stringify(options)];
    const native = execFileSync('cargo', example, { cwd: root, input: traces.join('\n'), encoding: 'utf8' });
    assert.equal(JSON.stringify(JSON.parse(native)), JSON.stringify(alone.model));
  });
}
