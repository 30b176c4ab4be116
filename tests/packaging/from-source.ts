// These compile the core from scratch, so they run with `npm run test:release` only. They see what is committed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../support/paths.ts';
import { assertCommandMines, consumer } from './consumer.ts';

const output = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: 'utf8' }).trim();

test('installed from a git URL, the command mines a log', () => {
  assertCommandMines(consumer(`git+${pathToFileURL(root)}#${output('git', 'rev-parse', 'HEAD')}`));
});

test('the crate packages, with its example', () => {
  output('cargo', 'package', '--quiet');
  assert.match(output('cargo', 'package', '--list'), /^examples\/mine\.rs$/m);
});
