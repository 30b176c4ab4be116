import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { dataPath, dataTable, temporaryFolder } from '../../support/paths.ts';
import { askPeer, table, timed } from '../measure.ts';

export const about = '[NAME ...] [--seed N] [--hold-out] [--alone]: the default net against the best of the peers';

/** PM4Py's alignments are too slow for more. */
const SAMPLED_VARIANTS = 100;

/** Among the activities in a tenth of the cases, the least share of events that the alignments match. */
async function leastExplained(traceflock, log, model) {
  const { cases, variants, activities } = await log.inspect();
  const list = await (await traceflock.check(log, model)).alignments();
  const total = (count) => variants.reduce((sum, variant) => sum + variant.count * count(variant.activities), 0);
  const common = activities.filter((name) => total((trace) => Number(trace.includes(name))) >= cases / 10);
  const unmatched = (name) =>
    list.alignments.reduce(
      (sum, a) => sum + a.cases * a.moves.filter((s) => s.kind === 'unexpected' && s.activity === name).length,
      0,
    );
  return Math.min(
    ...common.map((name) => 1 - unmatched(name) / total((trace) => trace.filter((a) => a === name).length)),
  );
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
  const options = { seed: { type: 'string', default: '1' }, 'hold-out': flag, alone: flag };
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
        'extra tasks',
        'arcs',
        'Split Miner arcs',
        "F at peer's size",
        'least explained',
        'first s',
        'passed s',
        'done s',
        'Split Miner s',
        'PM4Py fitness differs',
      );
  for (const peer of peers) {
    const path = dataPath('logs', `${peer.log}.xes.gz`);
    const log = await traceflock.read(path, { lifecycle: 'all' });
    const started = performance.now();
    let first, passed;
    const onProgress = ({ score }) => {
      first ??= (performance.now() - started) / 1000;
      if (score > peer.f_score) passed ??= (performance.now() - started) / 1000;
    };
    const settings = { seed: Number(values.seed), holdOut: Boolean(values['hold-out']), onProgress };
    const [{ model, front }, seconds] = await timed(() => traceflock.mine(log, settings));
    if (values['hold-out']) row(peer.log, model.fitness.toFixed(4), model.heldOutFitness.toFixed(4));
    else {
      const small = front.filter((net) => net.petriArcs <= peer.pnml_arcs);
      row(
        peer.log,
        ...[model.fScore, Number(peer.f_score), model.fitness, model.precision].map((score) => score.toFixed(4)),
        model.tasks.length - 2 - (await log.inspect()).activities.length,
        model.petriArcs,
        baselines.find((other) => other.log === peer.log && other.miner === 'split_default').pnml_arcs,
        Math.max(...small.map((net) => net.fScore)).toFixed(4),
        (await leastExplained(traceflock, log, model)).toFixed(2),
        ...[first, passed, seconds].map((time) => time?.toFixed(2) ?? 'never'),
        ...(values.alone ? ['–', '–'] : await comparePm4py(traceflock, path, log, model)),
      );
    }
    log.close();
  }
}
