import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../support/paths.ts';

const built = (name) => readFileSync(join(root, 'dist', name));

for (const [name, limit] of [
  ['traceflock.html', 1_200_000],
  ['traceflock.js', 100_000],
]) {
  test(`${name} is at most ${limit / 1000} kB gzipped`, () => {
    const size = gzipSync(built(name)).length;
    assert.ok(size <= limit, `it has ${size} bytes`);
  });
}

test('the notices credit packages and crates', () => {
  for (const name of ['@dagrejs/dagre', 'd3-zoom', 'serde_json'])
    assert.match(`${built('NOTICES.txt')}`, new RegExp(`^${name} \\d`, 'm'));
});
