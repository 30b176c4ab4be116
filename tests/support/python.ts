// The scripts in tests/outside/, which check our results with other people's tools.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './paths.ts';

export const python = process.env.PYTHON ?? 'python3';

/** Options for a test that needs a Python module: `test(name, needsPython('pandas'), body)`. */
export function needsPython(module) {
  const { status } = spawnSync(python, ['-c', `import importlib.util as u; exit(not u.find_spec("${module}"))`]);
  return { skip: status !== 0 && `Python lacks ${module}; install it, and set PYTHON` };
}

/** The JSON on the last line that a script prints. */
export function askPython(script, ...args) {
  const options = { encoding: 'utf8', maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(python, [join(root, 'tests/outside', script), ...args], options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}
