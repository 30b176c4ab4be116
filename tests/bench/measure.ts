// What the suites share.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { dataPath, root } from '../support/paths.ts';
import { python } from '../support/python.ts';

/** The logs that the arguments name, as files or folders. Without any, those at `fallback` among the public data. */
export function logsIn(paths, fallback = 'logs') {
  const given =
    paths.length > 0 ? paths.map((path) => resolve(process.env.INIT_CWD ?? '.', path)) : [dataPath(fallback)];
  return given.flatMap((path) => {
    if (!existsSync(path)) throw new Error(`There is no ${path}. Name a folder of logs: npm run bench -- FOLDER`);
    if (!statSync(path).isDirectory()) return [path];
    const logs = readdirSync(path).filter((file) => /\.(xes|mxml|csv|tsv|xlsx|parquet)(\.gz)?$/i.test(file));
    return logs.sort().map((file) => join(path, file));
  });
}

export const logName = (path) => basename(path).replace(/\.\w+(\.gz)?$/, '');

/** Prints the head of a Markdown table, and returns the function that prints a row. */
export function table(...columns) {
  const widths = columns.map((column, index) => Math.max(column.length, index === 0 ? 18 : 6));
  const row = (...cells) =>
    console.log(
      `| ${cells.map((cell, i) => `${cell}`[i === 0 ? 'padEnd' : 'padStart'](widths[i] ?? 0)).join(' | ')} |`,
    );
  row(...columns);
  row(...widths.map((width, index) => (index === 0 ? '-'.repeat(width) : `${'-'.repeat(width - 1)}:`)));
  return row;
}

/** Resolves to the result of `work` and the seconds that it took. */
export async function timed(work) {
  const started = performance.now();
  return [await work(), (performance.now() - started) / 1000];
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs a peer's script from this folder, with `job` as JSON on its input. Returns the JSON on the last line that it
 * prints, null if Python or the peer is missing, or 'timed out' if the script's own alarm ended it.
 */
export function askPeer(script, job, ...args) {
  const options = { input: JSON.stringify(job), encoding: 'utf8', maxBuffer: 1 << 28 };
  const { error, signal, status, stdout, stderr } = spawnSync(
    python,
    [join(root, 'tests/bench', script), ...args],
    options,
  );
  if (error?.code === 'ENOENT' || (status !== 0 && /ModuleNotFoundError/.test(stderr))) return null;
  if (signal === 'SIGALRM') return 'timed out';
  if (status !== 0) throw new Error(`${script} failed: ${stderr}`);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}
