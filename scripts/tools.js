// Finds and runs the programs that the build and the tests need.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

/** Outside the checkout, so that every clone shares one wasm-bindgen. */
export const toolCache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'traceflock');

export const toolPath = [join(toolCache, 'bin'), resolve('node_modules/.bin'), process.env.PATH].join(delimiter);

/** Runs a program, and ends this process if it fails. @param {string} program @param {string[]} args */
export function run(program, ...args) {
  const env = { ...process.env, PATH: toolPath };
  const { status, error } = spawnSync(program, args, {
    stdio: ['ignore', 2, 2],
    env,
    shell: process.platform === 'win32',
  });
  if (status === 0) return;
  console.error(
    error ? `${program} is needed, but could not be run: ${error.message}` : `Failed: ${program} ${args.join(' ')}`,
  );
  process.exit(status ?? 1);
}

/** The first of these programs that is on the PATH. @param {string[]} names */
export function findProgram(...names) {
  return names.flatMap((name) => toolPath.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  const path = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!path) throw new Error('The browser tests need Chromium. Put it on the PATH, or set CHROMIUM to its path.');
  return path;
}
