import { readFileSync } from 'node:fs';
import { dataPath } from './paths.ts';

/** The public logs and models whose optimal alignment cost is known from other tools. */
export function knownCosts() {
  const [, ...lines] = readFileSync(dataPath('peer-models/costs.tsv'), 'utf8').trim().split('\n');
  return lines
    .map((line) => line.split('\t'))
    .map(([log, model, cost]) => ({ log: dataPath(log), model: dataPath(model), cost: Number(cost) }));
}
