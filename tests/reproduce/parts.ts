// What is run. A part is one miner in one section, and has a row of results for each of the section's subjects.

export const NOISE = 0.1;

/** A miner is ours, with `options`, or one of PM4Py's, with its name as `peer`. */
export const MINERS = {
  default: { title: 'Default', options: {} },
  paper: { title: 'Paper preset', options: { preset: 'paper' } },
  random: { title: 'Random mutation', options: { preset: 'paper', mutation: 'random' } },
  plain: { title: 'Plain PSO', options: { preset: 'paper', mutation: 'none' } },
  ga: { title: 'GA', options: { preset: 'paper', miner: 'genetic' } },
  genetic: { title: 'Genetic Miner', options: { miner: 'genetic' } },
  heuristics: { title: 'Heuristics Miner', options: { miner: 'heuristics' }, deterministic: true },
  'pm4py-ilp': { title: 'PM4Py ILP', peer: 'ilp', deterministic: true },
  'pm4py-heuristics': { title: 'PM4Py Heuristics', peer: 'heuristics', deterministic: true },
  'pm4py-inductive': { title: 'PM4Py Inductive', peer: 'inductive', deterministic: true },
  'skeletal-paper-bayes': { title: 'Paper, Bayes', options: { miner: 'skeletal', preset: 'paper', code: 'bayes' } },
  'skeletal-paper-mdl': { title: 'Paper, MDL', options: { miner: 'skeletal', preset: 'paper', code: 'mdl' } },
  'skeletal-bayes': { title: 'Default, Bayes', options: { miner: 'skeletal', code: 'bayes' } },
  'skeletal-mdl': { title: 'Default, MDL', options: { miner: 'skeletal', code: 'mdl' } },
};

/** The four searches of section 5.2, which share PSOMiner's fitness. */
export const STRATEGIES = ['paper', 'random', 'plain', 'ga'];

export const strategyTitle = (miner) => (miner === 'paper' ? 'Guided mutation' : MINERS[miner].title);

export const RIVALS = ['default', 'paper', 'genetic', 'heuristics', 'pm4py-ilp', 'pm4py-heuristics', 'pm4py-inductive'];

/** The miners of each section. */
export const SECTIONS = {
  clean: [...new Set([...RIVALS, ...STRATEGIES])],
  noisy: RIVALS,
  real: RIVALS.filter((miner) => miner !== 'pm4py-ilp'),
  skeletal: Object.keys(MINERS).filter((miner) => miner.startsWith('skeletal')),
};

/** By the names of their files among the public data. */
export const REAL_LOGS = {
  sepsis: 'Sepsis',
  bpic2012: 'BPIC2012',
  bpic2013_cp: 'BPIC2013cp',
  bpic2013_inc: 'BPIC2013inc',
};

/** As worker/automata.rs takes them. */
export const SAMPLES = {
  '4 samples': { Runs: 4 },
  '16 samples': { Runs: 16 },
  '160 samples': { Runs: 160 },
  L1: 'L1',
  L2: 'L2',
  'primes of up to 5 bits': { Primes: 5 },
  'primes of up to 8 bits': { Primes: 8 },
};
