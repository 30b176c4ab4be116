import { parseArgs } from 'node:util';
import { dataPath } from '../../support/paths.ts';
import { logName, logsIn, table } from '../measure.ts';

export const about =
  '[LOG ...] [--effort N] [--seeds N]: the mean F-score of the default swarm with each part switched off';

const PARTS = ['copies', 'concurrency', 'guidance', 'flocking', 'screening'];
const LOGS = ['sepsis', 'bpic2012', 'bpic2015_1f'];

export async function run(args) {
  const options = { effort: { type: 'string', default: '0.3' }, seeds: { type: 'string', default: '2' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const { mine, read } = await import('traceflock');
  const paths = logsIn(positionals.length ? positionals : LOGS.map((name) => dataPath('logs', `${name}.xes.gz`)));
  const logs = [];
  for (const path of paths) logs.push(await read(path, { lifecycle: 'all' }));
  const row = table('search', ...paths.map(logName));
  const searches = [
    ['default', {}],
    ...PARTS.map((part) => [`without ${part}`, { without: [part] }]),
    ['fitness weight 0.7', { fitnessWeight: 0.7 }],
    ['Heuristics Miner', { miner: 'heuristics' }],
  ];
  for (const [name, settings] of searches) {
    const cells = [];
    for (const log of logs) {
      const scores = [];
      for (let seed = 1; seed <= values.seeds; seed++)
        scores.push((await mine(log, { ...settings, seed, effort: Number(values.effort) })).model.fScore);
      cells.push(scores.includes(null) ? 'unsound' : (scores.reduce((a, b) => a + b) / scores.length).toFixed(4));
    }
    row(name, ...cells);
  }
  logs.forEach((log) => log.close());
}
