import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { dataPath, dataTable, temporaryFolder } from '../../support/paths.ts';
import { askPeer, table, timed } from '../measure.ts';

export const about =
  '[NAME ...] [--seed N] [--objective score] [--hold-out] [--alone]: the default net against the best of the peers';

/** PM4Py's alignments are too slow for more. */
const SAMPLED_VARIANTS = 100;

/** The alignments' cost for each event, the copies, the most boxes of one activity, and the common ones left out. */
async function believability(traceflock, log, model) {
  const { cases, events, variants } = await log.inspect();
  const labels = model.tasks.flatMap((task) => task.label ?? []);
  const casesWith = (name) => variants.reduce((sum, v) => sum + (v.activities.includes(name) ? v.count : 0), 0);
  return [
    ((await traceflock.check(log, model)).cost / events).toFixed(4),
    labels.length - new Set(labels).size,
    Math.max(...labels.map((label) => labels.filter((other) => other === label).length)),
    model.omitted.filter((name) => casesWith(name) >= 0.02 * cases).length,
  ];
}

/** The time of PM4Py's Split Miner, and how far its fitness for our net is from ours. */
async function comparePm4py(traceflock, path, log, model) {
  const { variants } = await log.inspect();
  const every = Math.max(1, Math.floor(variants.length / SAMPLED_VARIANTS));
  const traces = variants
    .filter((_, index) => index % every === 0)
    .slice(0, SAMPLED_VARIANTS)
    .map((v) => v.activities);
  const file = join(temporaryFolder(), 'net.pnml');
  writeFileSync(file, await traceflock.exportModel(model, 'pnml'));
  const answer = askPeer('discover_peer.py', { log: path, model: file, traces });
  if (!answer) return ['–', '–'];
  const sample = await traceflock.read({ traces });
  const { fitness } = await traceflock.check(sample, model);
  sample.close();
  return [answer.seconds.toFixed(2), Math.abs(fitness - answer.fitness).toFixed(6)];
}

export async function run(args) {
  const flag = { type: 'boolean' };
  const options = {
    seed: { type: 'string', default: '1' },
    objective: { type: 'string' },
    'hold-out': flag,
    alone: flag,
  };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const traceflock = await import('traceflock');
  const baselines = dataTable('baselines.tsv');
  const peers = baselines.filter((peer) => peer.best_peer && (!positionals.length || positionals.includes(peer.log)));
  const row = values['hold-out']
    ? table('log', 'fitness', 'held out')
    : table(
        'log',
        'F-score',
        'best peer',
        'fitness',
        'precision',
        'Inductive precision',
        'deviation rate',
        'copies',
        'most boxes',
        'common left out',
        'arcs',
        'first s',
        'done s',
        'Split Miner s',
        'PM4Py fitness differs',
      );
  for (const peer of peers) {
    const path = dataPath('logs', `${peer.log}.xes.gz`);
    const log = await traceflock.read(path, { lifecycle: 'all' });
    const started = performance.now();
    let first;
    const onProgress = () => {
      first ??= (performance.now() - started) / 1000;
    };
    const settings = {
      seed: Number(values.seed),
      objective: values.objective,
      holdOut: Boolean(values['hold-out']),
      onProgress,
    };
    const [{ model }, seconds] = await timed(() => traceflock.mine(log, settings));
    if (values['hold-out']) row(peer.log, model.fitness.toFixed(4), model.heldOutFitness.toFixed(4));
    else {
      row(
        peer.log,
        ...[model.fScore, Number(peer.f_score), model.fitness, model.precision].map((score) => score.toFixed(4)),
        baselines.find((other) => other.log === peer.log && other.miner.startsWith('inductive')).precision,
        ...(await believability(traceflock, log, model)),
        model.arcs.length,
        ...[first, seconds].map((time) => time.toFixed(2)),
        ...(values.alone ? ['–', '–'] : await comparePm4py(traceflock, path, log, model)),
      );
    }
    log.close();
  }
}
