// The papers' claims, each with our figures and the verdict that follows from them.
import { MINERS, REAL_LOGS, STRATEGIES, strategyTitle } from './parts.ts';
import { mean } from './results.ts';

/** A result is reliable if this share of the seeds has it. */
const RELIABLE = 0.9;
/** The share of the chance of five-bit numbers that must fall on primes to be "quite accurate". */
const ACCURATE = 0.9;

/** What stands in for the paper's Heuristics and ILP miners. */
const PAPERS_RIVALS = ['heuristics', 'pm4py-heuristics', 'pm4py-ilp'];
const CODES = { 'skeletal-paper-bayes': 'Bayesian', 'skeletal-paper-mdl': 'MDL' };

const percent = (share) => `${Math.round(100 * share)}%`;
/** Figures are compared as the tables show them. */
const rounded = (value, digits) => Number(value.toFixed(digits));

class NotRun extends Error {}

/** A row of a table of claims. `judge` gives our figures and a verdict, which is true, false or a text. */
function claim(words, judge) {
  try {
    const [figures, verdict] = judge();
    return [words, figures, verdict === true ? 'Holds' : verdict || '**Does not hold**'];
  } catch (error) {
    if (!(error instanceof NotRun)) throw error;
    return [words, '–', 'Not run'];
  }
}

function rowsOf(results, section) {
  return (miner, subject) => {
    const row = results.get(section, miner, subject);
    if (!row.runs) throw new NotRun();
    return row;
  };
}

/** On how many of the `models` the `miner` is reliably right. */
export const reliablyRediscovered = (results, section, miner, models) =>
  models.filter((model) => results.get(section, miner, model).rediscovered >= RELIABLE).length;

export function searchClaims(results, models) {
  const row = rowsOf(results, 'clean');
  const fitness = (miner, model) => rounded(row(miner, model).fitness, 4);
  const overall = (miner, figure) => mean(models.map((model) => row(miner, model)[figure]));
  const isLeast = (figure, digits, miner, others) => {
    const figures = [miner, ...others].map((each) => rounded(overall(each, figure), digits));
    const named = others.map((other, index) => `${strategyTitle(other)} ${figures[index + 1].toFixed(digits)}`);
    return [
      `${figures[0].toFixed(digits)}; ${named.join(', ')}`,
      figures.slice(1).every((other) => figures[0] < other),
    ];
  };
  const count = (test) => models.filter(test).length;
  return [
    claim('Guided mutation is the fittest alone on 12 logs, and shares the lead on the other 2', () => {
      const lead = (model) =>
        fitness('paper', model) - Math.max(...STRATEGIES.slice(1).map((miner) => fitness(miner, model)));
      const [alone, shared, behind] = [1, 0, -1].map((sign) => count((model) => Math.sign(lead(model)) === sign));
      return [`Alone on ${alone}, shares on ${shared}, behind on ${behind}`, alone >= 12 && behind === 0];
    }),
    claim('Guided mutation needs fewer generations than random mutation and the GA', () =>
      isLeast('generation', 0, 'paper', ['random', 'ga']),
    ),
    claim('Random mutation is less fit than the GA on most logs (9)', () => {
      const lead = (model) => Math.sign(fitness('random', model) - fitness('ga', model));
      const [less, more] = [-1, 1].map((sign) => count((model) => lead(model) === sign));
      return [`Less fit on ${less}, fitter on ${more}`, less > models.length / 2];
    }),
    claim('Random mutation needs fewer generations than the GA', () => isLeast('generation', 0, 'random', ['ga'])),
    claim('Plain PSO is the least fit', () => isLeast('fitness', 4, 'plain', ['paper', 'random', 'ga'])),
    claim('Plain PSO stalls after the fewest generations', () =>
      isLeast('generation', 0, 'plain', ['paper', 'random', 'ga']),
    ),
  ];
}

export function rediscoveryClaims(results, models) {
  const [clean, noisy] = ['clean', 'noisy'].map((section) => rowsOf(results, section));
  const found = (miner) => models.filter((model) => clean(miner, model).rediscovered >= RELIABLE).length;
  return [
    claim('PSOMiner finds the exact model on 12 of 14 clean logs', () => [`${found('paper')}`, found('paper') >= 12]),
    claim('That is more than the Heuristics Miner (10) and the Hybrid ILP Miner (8) find', () => [
      PAPERS_RIVALS.map((miner) => `${MINERS[miner].title} ${found(miner)}`).join(', '),
      PAPERS_RIVALS.every((miner) => found('paper') > found(miner)),
    ]),
    claim('It is more than ETM finds (2)', () => ['ETM is quoted, not rerun', 'Not checked']),
    claim('It misses a7, whose input sets overlap', () => {
      const { rediscovered } = clean('paper', 'a7');
      return [`Found with ${percent(rediscovered)} of the seeds`, rediscovered < RELIABLE];
    }),
    claim('With noise, its F-score beats theirs on 13 of 14 logs', () => {
      const score = (miner, model) => rounded(noisy(miner, model).fScore ?? 0, 3);
      const lead = (model) => score('paper', model) - Math.max(...PAPERS_RIVALS.map((miner) => score(miner, model)));
      const [ahead, level, behind] = [1, 0, -1].map((sign) => models.filter((m) => Math.sign(lead(m)) === sign).length);
      return [`Ahead on ${ahead}, level on ${level}, behind on ${behind}`, ahead >= 13];
    }),
  ];
}

export function realClaims(results) {
  const row = rowsOf(results, 'real');
  return [
    claim("PSOMiner's mean F-score is 0.825, against ETM's 0.703", () => {
      const rows = Object.keys(REAL_LOGS).map((log) => row('paper', log));
      const unscored = Object.values(REAL_LOGS).filter((_, index) => rows[index].fScore === undefined);
      const sound = `${percent(mean(rows.map(({ sound }) => sound)))} of its nets are sound`;
      return unscored.length > 0
        ? [`${sound}; none has a score on ${unscored.join(', ')}`, '**Not reproduced**']
        : [`${mean(rows.map(({ fScore }) => fScore)).toFixed(3)}; ${sound}`, 'Not comparable'];
    }),
  ];
}

export function skeletalClaims(results) {
  const row = rowsOf(results, 'skeletal');
  const both = (subject, figure, format = percent) =>
    Object.keys(CODES)
      .map((miner) => format(row(miner, subject)[figure]))
      .join(' and ');
  const verdict = (subject, holds = ({ rediscovered }) => rediscovered >= RELIABLE) => {
    const codes = Object.keys(CODES).filter((miner) => holds(row(miner, subject)));
    return codes.length === 1 ? `Holds under the ${CODES[codes[0]]} code only` : codes.length > 0;
  };
  const rediscovered = (subject) => () => [`With ${both(subject, 'rediscovered')} of the seeds`, verdict(subject)];
  const primes = (subject) => () => [
    `All five have a path with ${both(subject, 'allPrimes')} of the seeds, ` +
      `and take ${both(subject, 'onPrimes', (share) => `${(100 * share).toFixed(1)}%`)} of the chance`,
    verdict(subject, ({ allPrimes, onPrimes }) => allPrimes >= RELIABLE && onPrimes >= ACCURATE),
  ];
  return [
    claim('A small sample is enough to rediscover a non-deterministic automaton: 16 runs', rediscovered('16 samples')),
    claim('The same, with 160 runs', rediscovered('160 samples')),
    claim("L1 gives KTAIL's model, which we read as the branches ABC and BAC", rediscovered('L1')),
    claim('L2 gives no overfitted model, which we read as one state for each activity', () => [
      `With ${both('L2', 'rediscovered')} of the seeds; ${both('L2', 'states', (states) => states.toFixed(1))} states`,
      verdict('L2'),
    ]),
    claim('That model beats those of RNET, MARKOV and KTAIL', () => ['They are not rerun', 'Not checked']),
    claim('500 primes predict the five-bit ones quite accurately: up to 5 bits', primes('primes of up to 5 bits')),
    claim('The same, with up to 8 bits', primes('primes of up to 8 bits')),
  ];
}
