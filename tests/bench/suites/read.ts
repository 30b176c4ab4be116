import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { dataPath, root, temporaryFolder } from '../../support/paths.ts';
import { python } from '../../support/python.ts';
import { logName, logsIn, median, table } from '../measure.ts';

export const about = '[XES.gz ...] [--runs N] [--alone]: reading as XES.gz and as CSV, beside pm4js and r4pm';

const script = (name) => join(root, 'tests/bench', name);

/** The peer is kept out of package.json, in a folder that git ignores. */
function findPm4js() {
  const folder = join(root, 'build/peers');
  const path = join(folder, 'node_modules/pm4js');
  if (!existsSync(path)) spawnSync('npm', ['install', '--ignore-scripts', '--prefix', folder, 'pm4js@0.0.28']);
  return existsSync(path) && path;
}

function readers(alone) {
  const node = [process.execPath, script('one-read.js')];
  const found = [{ name: 'Traceflock', command: (path) => [...node, path] }];
  if (alone) return found;
  const pm4js = findPm4js();
  if (spawnSync(python, ['-c', 'import r4pm, polars']).status === 0)
    found.push({ name: 'r4pm', xesOnly: true, command: (path) => [python, script('one_read.py'), path] });
  else console.log('r4pm is skipped: install r4pm[polars], and set PYTHON.\n');
  // One run is enough for the slowest.
  const roomy = [node[0], '--max-old-space-size=8000', node[1]];
  if (pm4js) found.push({ name: 'pm4js', once: true, command: (path) => [...roomy, path, pm4js] });
  else console.log('pm4js is skipped: it could not be installed.\n');
  return found;
}

function measure([program, ...args]) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

export async function run(args) {
  const options = { runs: { type: 'string', default: '3' }, alone: { type: 'boolean' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const usual = ['bpic2012', 'rtfmp'].map((name) => dataPath('logs', `${name}.xes.gz`));
  const folder = temporaryFolder();
  const files = logsIn(positionals.length > 0 ? positionals : usual).flatMap((path) => {
    const csv = join(folder, `${logName(path)}.csv`);
    // In another process, since a child's peak memory starts from its parent's.
    spawnSync(process.execPath, ['--import=tsx', script('xes-to-csv.ts'), path, csv], { stdio: 'inherit', cwd: root });
    return [path, csv];
  });
  const all = readers(values.alone);
  const row = table('file', 'reader    ', 'events', 'seconds', 'CPU s', 'peak MB', 'time / ours', 'memory / ours');
  for (const path of files) {
    let ours;
    for (const { name, command, once } of all.filter(({ xesOnly }) => !xesOnly || !path.endsWith('.csv'))) {
      const runs = Array.from({ length: once ? 1 : Number(values.runs) }, () => measure(command(path)));
      const [seconds, cpu, megabytes] = ['seconds', 'cpu', 'megabytes'].map((key) => median(runs.map((r) => r[key])));
      ours ??= { seconds, megabytes };
      const ratios = [seconds / ours.seconds, megabytes / ours.megabytes].map((ratio) => ratio.toFixed(1));
      row(basename(path), name, runs[0].events, seconds.toFixed(2), cpu.toFixed(2), megabytes.toFixed(0), ...ratios);
    }
  }
}
