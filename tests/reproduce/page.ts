// The page's tables. Each stands between `<!-- name -->` and `<!-- /name -->`; the text around them is left as it is.
import { realClaims, rediscoveryClaims, reliablyRediscovered, searchClaims, skeletalClaims } from './claims.ts';
import { MINERS, REAL_LOGS, RIVALS, SAMPLES, SECTIONS, STRATEGIES, strategyTitle } from './parts.ts';
import { mean } from './results.ts';

const titles = (miners) => miners.map((miner) => MINERS[miner].title);
const fixed = (value, digits) => value?.toFixed(digits) ?? '–';
const percent = (share) => (share === undefined ? '–' : `${(100 * share).toFixed(1)}%`);
/** "18/20", for a verdict that so many runs had. */
const ofRuns = (row, verdict) => (row.runs ? `${Math.round(row[verdict] * row.runs)}/${row.runs}` : '–');

/** The first `texts` columns hold text, and the others figures. */
function table(head, rows, texts = 1) {
  const rule = head.map((_, index) => (index < texts ? '---' : '--:'));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const claims = (rows) => table(['The paper says', 'The paper preset here', 'Verdict'], rows, 3);

function search(results, models) {
  const cell = ({ fitness, generation }) => `${fixed(fitness, 4)} (${fixed(generation, 0)})`;
  const rows = models.map((model) => [model, ...STRATEGIES.map((miner) => cell(results.get('clean', miner, model)))]);
  const seeds = STRATEGIES.map((miner) =>
    [...new Set(models.map((m) => results.get('clean', miner, m).runs ?? 0))].join(', '),
  );
  return table(['Model', ...STRATEGIES.map(strategyTitle)], [...rows, ['Seeds', ...seeds]]);
}

function rediscovered(results, models, section) {
  const cells = (model) => RIVALS.map((miner) => ofRuns(results.get(section, miner, model), 'rediscovered'));
  const totals = RIVALS.map((miner) => `**${reliablyRediscovered(results, section, miner, models)}**`);
  const rows = [...models.map((model) => [model, ...cells(model)]), ['**Reliably**', ...totals]];
  return table([`Model, ${section} log`, ...titles(RIVALS)], rows);
}

function measures(results, models) {
  const rows = ['clean', 'noisy'].flatMap((section) =>
    RIVALS.map((miner) => {
      const overall = (figure) => mean(models.map((model) => results.get(section, miner, model)[figure]));
      const scores = ['bp', 'br', 'sp', 'sr', 'fScore'].map((figure) => fixed(overall(figure), 3));
      const open = overall('complete') && 1 - overall('complete');
      return [section, MINERS[miner].title, ...scores, percent(overall('sameLanguage')), percent(open)];
    }),
  );
  return table(['Logs', 'Miner', 'BP', 'BR', 'SP', 'SR', 'F-score', 'Same language', 'Left open'], rows, 2);
}

function real(results) {
  const rows = SECTIONS.real.map((miner) => {
    const logs = Object.keys(REAL_LOGS).map((log) => results.get('real', miner, log));
    const cells = logs.map((row) => `${fixed(row.fScore, 3)} (${ofRuns(row, 'sound')})`);
    return [MINERS[miner].title, ...cells, fixed(mean(logs.map(({ fScore }) => fScore)), 3)];
  });
  return table(['Miner', ...Object.values(REAL_LOGS), 'Mean'], rows);
}

/** For each kind of sample, the columns after the size. */
const SKELETAL_COLUMNS = {
  runs: {
    Rediscovered: (row) => ofRuns(row, 'rediscovered'),
    'Fresh cases with a path': (row) => percent(row.produced),
    'Bits above the truth': (row) => fixed(row.bits && row.bits - row.trueBits, 2),
  },
  words: { 'The expected model': (row) => ofRuns(row, 'rediscovered') },
  primes: {
    'All five primes': (row) => ofRuns(row, 'allPrimes'),
    'Chance on primes': (row) => percent(row.onPrimes),
  },
};

function skeletal(results, kind) {
  const kindOf = (sample) => (sample.Runs ? 'runs' : sample.Primes ? 'primes' : 'words');
  const subjects = Object.keys(SAMPLES).filter((subject) => kindOf(SAMPLES[subject]) === kind);
  const rows = subjects.flatMap((subject) =>
    SECTIONS.skeletal.map((miner) => {
      const row = results.get('skeletal', miner, subject);
      const own = Object.values(SKELETAL_COLUMNS[kind]).map((cell) => cell(row));
      return [subject, MINERS[miner].title, fixed(row.states, 1), fixed(row.arcs, 1), ...own];
    }),
  );
  return table(['Sample', 'Search and code', 'States', 'Arcs', ...Object.keys(SKELETAL_COLUMNS[kind])], rows, 2);
}

/** `page` with every table written anew. */
export function filledIn(page, results, models) {
  const tables = {
    'search claims': claims(searchClaims(results, models)),
    search: search(results, models),
    'rediscovery claims': claims(rediscoveryClaims(results, models)),
    clean: rediscovered(results, models, 'clean'),
    noisy: rediscovered(results, models, 'noisy'),
    measures: measures(results, models),
    'real claims': claims(realClaims(results)),
    real: real(results),
    'skeletal claims': claims(skeletalClaims(results)),
    ...Object.fromEntries(Object.keys(SKELETAL_COLUMNS).map((kind) => [kind, skeletal(results, kind)])),
  };
  return Object.entries(tables).reduce((text, [name, content]) => {
    const place = new RegExp(`(<!-- ${name} -->).*?(<!-- /${name} -->)`, 's');
    if (!place.test(text)) throw new Error(`The page has lost the marks around its table "${name}".`);
    return text.replace(place, (_, opening, closing) => `${opening}\n\n${content}\n\n${closing}`);
  }, page);
}
