import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './paths.ts';

/** Runs the built command. */
export function traceflock(...args) {
  return spawnSync(process.execPath, [join(root, 'dist/node/cli.js'), ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

/** Runs the built command with --json, and expects it to succeed. */
export function traceflockJson(...args) {
  const { status, stdout, stderr } = traceflock(...args, '--json');
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
