// The skeletal miner on logs drawn from random automata.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { bitsPerTrace, randomAutomaton, sample } from '../../support/automata.ts';
import { csvOf } from '../../support/logs.ts';
import { temporaryFolder } from '../../support/paths.ts';
import { table } from '../measure.ts';
import { run as timeLogs } from '../suites/logs.ts';

/** How close the default model of 2,000 traces comes to the automaton that made them, on 10,000 fresh ones. */
export async function recover({ mine, read }, seed) {
  const random = randomLcg(seed);
  const row = table('kind', 'true states', 'mined states', 'true bits', 'mined bits', 'excess');
  for (const deterministic of [true, false]) {
    for (const size of [8, 10, 12, 14, 16, 18, 20]) {
      const truth = randomAutomaton(size, deterministic, random);
      const log = await read({ traces: sample(truth, 2000, random) });
      const { model } = await mine(log, { miner: 'skeletal' });
      const fresh = sample(truth, 10_000, random);
      const [best, found] = [truth, model].map((each) => bitsPerTrace(each, fresh, log.report.activities));
      log.close();
      const kind = deterministic ? 'deterministic' : 'non-deterministic';
      const excess = `${(100 * (found / best - 1)).toFixed(2)}%`;
      row(kind, size, model.states.length - 2, best.toFixed(3), found.toFixed(3), excess);
    }
  }
}

/** Time and memory on logs that grow tenfold. Most of their traces are distinct, so the variants grow as fast. */
export function scale(seed) {
  const random = randomLcg(seed);
  let truth;
  do truth = randomAutomaton(20, false, random);
  while (sample(truth, 200, random).flat().length < 200 * 20);
  const folder = temporaryFolder();
  const paths = [1000, 10_000, 100_000].map((cases) => {
    const path = join(folder, `${cases}-cases.csv`);
    writeFileSync(path, csvOf(sample(truth, cases, random)));
    return path;
  });
  timeLogs([...paths, '--miner', 'skeletal']);
}
