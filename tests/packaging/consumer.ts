// A project outside the checkout that has installed Traceflock.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvOf, diamond } from '../support/logs.ts';
import { temporaryFolder } from '../support/paths.ts';

// npm tells its scripts where this checkout is, and the consumer must not hear of that.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_(local_)?prefix)/.test(name)),
);

export function consumer(specifier) {
  const folder = temporaryFolder();
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, env, encoding: 'utf8' });
  const write = (name, content) => writeFileSync(join(folder, name), content);
  write('package.json', '{ "private": true, "type": "module" }');
  write('log.csv', csvOf(diamond));
  run('npm', 'install', '--no-audit', '--no-fund', specifier);
  return { folder, run, write };
}

export function assertCommandMines({ folder, run }) {
  const printed = run(join(folder, 'node_modules/.bin/traceflock'), 'mine', 'log.csv', '--effort', '0.1', '--json');
  assert.equal(JSON.parse(printed).fScore, 1);
}
