// The skeletal miner against Markov chains and ALERGIA, all learning from the same two thirds of the cases.

import { randomLcg } from 'd3-random';
import { bitsPerTrace } from '../../support/automata.ts';
import { askPeer, logName, logsIn, table } from '../measure.ts';

const LOGS = ['sepsis', 'bpic2012', 'bpic2013_cp', 'bpic2013_inc', 'rtfmp', 'helpdesk', 'bpic2015_1f'];
const EPS = [0.0001, 0.005, 0.05, 0.5];

function markovChain(traces, order) {
  const states = [{ label: null }, { label: null }];
  const [numbers, counts, totals] = [new Map(), new Map(), []];
  for (const trace of traces) {
    let from = 0;
    for (let end = 1; end <= trace.length + 1; end++) {
      const context = JSON.stringify(trace.slice(Math.max(0, end - order), end));
      if (end <= trace.length && !numbers.has(context))
        numbers.set(context, states.push({ label: trace[end - 1] }) - 1);
      const to = end <= trace.length ? numbers.get(context) : 1;
      counts.set(`${from} ${to}`, { from, to, count: (counts.get(`${from} ${to}`)?.count ?? 0) + 1 });
      totals[from] = (totals[from] ?? 0) + 1;
      from = to;
    }
  }
  return { states, arcs: [...counts.values()].map((arc) => ({ ...arc, probability: arc.count / totals[arc.from] })) };
}

const alergia = (traces) => askPeer('automata/alergia.py', traces, ...EPS) ?? [];

export async function compareWithPeers({ mine, read }, paths, seed) {
  const logs = paths.length > 0 ? logsIn(paths) : LOGS.flatMap((name) => logsIn([], `logs/${name}.xes.gz`));
  const row = table(
    ...['log', 'best peer    ', 'its size', 'its bits', 'our size for them', 'ratio'],
    ...['peers matched', 'default size', 'default bits', 'our best bits'],
  );
  const [ratios, misses] = [[], new Set()];
  for (const path of logs) {
    const whole = await read(path, { lifecycle: 'all' });
    const { variants, activities } = await whole.inspect();
    whole.close();
    const random = randomLcg(seed);
    const cases = variants.flatMap(({ count, activities }) => Array(count).fill(activities));
    const shuffled = cases.map((trace) => [random(), trace]).sort(([a], [b]) => a - b);
    const training = shuffled.map(([, trace]) => trace);
    const heldOut = training.splice(0, Math.floor(cases.length / 3));
    const measure = (automaton, name) => ({
      name,
      size: automaton.states.length + automaton.arcs.length,
      bits: bitsPerTrace(automaton, heldOut, activities.length),
    });

    const peers = [
      ...[1, 2, 3].map((order) => measure(markovChain(training, order), `Markov ${order}`)),
      ...alergia(training).map((automaton, index) => measure(automaton, `ALERGIA ${EPS[index]}`)),
    ];
    if (peers.length === 3) misses.add('ALERGIA was skipped, as Python lacks aalpy. PYTHON names the interpreter.');
    const log = await read({ traces: training });
    const { model, front } = await mine(log, { miner: 'skeletal' });
    log.close();

    const ours = front.map((automaton) => measure(automaton));
    const [best] = peers.toSorted((a, b) => a.bits - b.bits || a.size - b.size);
    const equal = ours.find(({ bits }) => bits <= best.bits);
    const unmatched = peers.filter(
      (peer) => !ours.some((own) => own.size <= peer.size && own.bits <= 1.005 * peer.bits),
    );
    for (const { name, size, bits } of unmatched)
      misses.add(`Not matched on ${logName(path)}: ${name}, with size ${size} and ${bits.toFixed(3)} bits`);
    if (equal) ratios.push(equal.size / best.size);
    const picked = ours[front.indexOf(model)];
    row(
      ...[logName(path), best.name, best.size, best.bits.toFixed(3)],
      ...(equal ? [equal.size, ratios.at(-1).toFixed(2)] : ['not reached', '-']),
      `${peers.length - unmatched.length} of ${peers.length}`,
      ...[picked.size, picked.bits.toFixed(3), Math.min(...ours.map(({ bits }) => bits)).toFixed(3)],
    );
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nGeometric mean of the ratio, over ${ratios.length} of ${logs.length} logs: ${mean.toFixed(2)}`);
  console.log([...misses].join('\n'));
}
