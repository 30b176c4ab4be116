// The logs of the sweep, each with a Petri net to check it against.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from '../../support/paths.ts';
import { distinctTraces, seeded, writeLog } from '../generated-log.ts';
import { logsIn } from '../measure.ts';
import { playOut, pnmlOfTree, randomTree, withNoise } from './process-tree.ts';

const USUAL = ['sequence', 'sequence', 'sequence', 'sequence', 'choice', 'choice', 'parallel', 'loop'];
const BRANCHING = ['sequence', 'sequence', 'sequence', 'choice', 'choice', 'choice', 'choice', 'parallel'];
const CONCURRENT = ['sequence', 'sequence', 'parallel', 'parallel', 'choice'];

/** `count` blocks of `size` activities in a row. More blocks leave the first ones as they are. */
function stages(random, operators, count, size) {
  const stage = (_, index) => randomTree(random, operators, index * size, (index + 1) * size);
  return { operator: 'sequence', parts: Array.from({ length: count }, stage) };
}

/** Each gives a process and its number of cases. `scale` multiplies the one dimension that the input is about. */
const generated = {
  tiny: (random) => ({ tree: stages(random, USUAL, 2, 4), cases: 20 }),
  // Ten times BPIC2012, which has 262,200 rows, 24 activities and 4,366 variants.
  large: (random, scale) => ({ tree: stages(random, USUAL, 4, 6), rows: 2_622_000 * scale, variants: 43_660 * scale }),
  // The same with 50,000 people. It is measured only on request.
  crowd: (random, scale) => ({ ...generated.large(random, scale), resources: 50_000 }),
  wide: (random, scale) => ({ tree: stages(random, BRANCHING, 20 * scale, 25), cases: 2000 }),
  long(random, scale) {
    const again = (trace) => trace.length < 5000 * scale;
    return { tree: { operator: 'loop', parts: [stages(random, USUAL, 5, 6), 30], again }, cases: 100 };
  },
  distinct(random, scale) {
    return { tree: stages(random, CONCURRENT, 2, 20), cases: 20_000 * scale, variants: 20_000 * scale };
  },
};

export const INPUTS = ['tiny', 'real', 'large', 'wide', 'long', 'distinct'];

/** The inputs that come in a second, smaller size too. */
export const SCALABLE = INPUTS.slice(2);

/**
 * The paths of an input's files, of which the generated ones go in `folder`. Undefined if the public data is absent.
 * Any other name is the path of a log, which has no net.
 */
export function prepareInput(name, { folder, seed, scale = 1 }) {
  if (name === 'real') {
    const [log, net] = [dataPath('logs/bpic2012.xes.gz'), dataPath('peer-models/bpic2012.split.pnml')];
    // The net was mined from every row, with none paired.
    return existsSync(log) ? { log, net, reading: { lifecycle: 'all' } } : undefined;
  }
  if (!Object.hasOwn(generated, name)) return { log: logsIn([name])[0], reading: {} };
  const random = seeded(seed);
  const { tree, variants, ...size } = generated[name](random, scale);
  const draw = () => withNoise(random, playOut(random, tree));
  const traces = variants ? distinctTraces(variants, draw) : Array.from({ length: size.cases }, draw);
  const [log, net] = [join(folder, 'log.csv'), join(folder, 'net.pnml')];
  writeLog(random, log, 'csv', traces, size);
  writeFileSync(net, pnmlOfTree(tree));
  return { log, net, reading: {} };
}
