// `npm run reproduce`: runs the experiments of both papers, and rewrites docs/reproduction.md.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { run } from '../../scripts/tools.js';
import { dataPath, root } from '../support/paths.ts';
import { needsPython } from '../support/python.ts';
import { filledIn } from './page.ts';
import { MINERS, NOISE, REAL_LOGS, SAMPLES, SECTIONS } from './parts.ts';
import { plots } from './plots.ts';
import { Results } from './results.ts';
import { shareOut, startWorker } from './workers.ts';

const HELP = `npm run reproduce -- [options]

Whatever is not run keeps its figures on the page. A list has commas between its names.

  --section LIST   ${Object.keys(SECTIONS).join(', ')}
  --miner LIST     ${Object.keys(MINERS).join(', ')}
  --subject LIST   Reference models, real logs or samples, such as "a7,sepsis,L1"
  --seeds N        Runs seeds 1 to N (default: 20). With 0, the page is only rewritten
  --workers N      Processes (default: one for each core)
  --out FOLDER     Writes everything there, and leaves docs/ as it is
  --profile NAME   The Cargo profile of the native runs (default: quick)`;

const [PAGE, MEANS] = ['reproduction.md', 'reproduction/results.jsonl'];

function wholeNumber(values, name, least) {
  if (/^\d+$/.test(values[name]) && Number(values[name]) >= least) return Number(values[name]);
  throw new Error(`--${name} takes a whole number from ${least}.`);
}

/** The `known` names that an option chooses. */
function chosen(values, name, known) {
  const names = values[name]?.split(',').map((each) => each.trim()) ?? known;
  const unknown = names.find((each) => !known.includes(each));
  if (unknown !== undefined) throw new Error(`There is no ${name} "${unknown}". Choose from: ${known.join(', ')}.`);
  return names;
}

const realPath = (name) => dataPath('logs', `${name}.xes.gz`);

async function realVariants(name) {
  if (!existsSync(join(root, 'dist/node/index.js'))) run('tsx', 'scripts/build.ts');
  const log = await (await import('traceflock')).read(realPath(name), { lifecycle: 'all' });
  const { variants } = await log.inspect();
  log.close();
  return variants;
}

/** The figures of one run. Only a real log comes with its `variants`. */
async function runOnce(worker, { section, miner, subject, seed, variants }) {
  const { peer, options } = MINERS[miner];
  const ours = { options: { ...options, seed } };
  if (section === 'skeletal') return worker.ask({ job: 'automaton', sample: SAMPLES[subject], ...ours });
  const log = { model: subject, seed, noise: section === 'noisy' ? NOISE : 0 };
  const source = peer
    ? { pnml: await worker.askPeer({ peer, variants: variants ?? (await worker.ask({ job: 'log', ...log })) }) }
    : ours;
  return worker.ask(variants ? { job: 'score', variants, source } : { job: 'rediscover', ...log, source });
}

/** Runs one miner on some subjects of a section. Each run's figures go to `folder`, and each subject's to `record`. */
async function runPart(workers, { section, miner, subjects, seeds }, folder, record) {
  const started = performance.now();
  for (const subject of subjects) {
    const variants = section === 'real' ? await realVariants(subject) : undefined;
    const length = variants && MINERS[miner].deterministic ? 1 : seeds;
    const jobs = Array.from({ length }, (_, index) => ({ section, miner, subject, seed: index + 1, variants }));
    const runs = await shareOut(workers, jobs, runOnce);
    record(section, miner, subject, runs);
    const lines = runs.map((figures, index) => `${JSON.stringify({ seed: index + 1, ...figures })}\n`);
    writeFileSync(join(folder, `${section}.${miner}.${subject.replaceAll(' ', '-')}.jsonl`), lines.join(''));
  }
  console.log(`Ran ${section}, ${miner} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

async function reproduce(values) {
  const [seeds, workerCount] = [wholeNumber(values, 'seeds', 0), wholeNumber(values, 'workers', 1)];
  const sections = chosen(values, 'section', Object.keys(SECTIONS));
  const miners = chosen(values, 'miner', Object.keys(MINERS));
  const out = values.out === undefined ? join(root, 'docs') : resolve(process.env.INIT_CWD ?? '.', values.out);
  const rawFolder = values.out === undefined ? join(root, 'build/reproduce') : join(out, 'runs');
  [join(out, 'reproduction'), rawFolder].forEach((folder) => mkdirSync(folder, { recursive: true }));
  const latest = (file) => [join(out, file), join(root, 'docs', file)].find(existsSync) ?? join(out, file);
  const results = new Results(latest(MEANS));

  run('cargo', 'build', '--example', 'reproduce', '--profile', values.profile, '--target-dir', 'target');
  const program = join(root, 'target', values.profile === 'dev' ? 'debug' : values.profile, 'examples/reproduce');
  const workers = Array.from({ length: workerCount }, () => startWorker(program));
  try {
    const models = await workers[0].ask({ job: 'models' });
    const subjectsOf = { clean: models, noisy: models, real: Object.keys(REAL_LOGS), skeletal: Object.keys(SAMPLES) };
    const wanted = chosen(values, 'subject', [...new Set(Object.values(subjectsOf).flat())]);
    const parts = sections.flatMap((section) => {
      const subjects = subjectsOf[section].filter((subject) => wanted.includes(subject));
      const own = SECTIONS[section].filter((miner) => miners.includes(miner) && subjects.length > 0);
      return own.map((miner) => ({ section, miner, subjects, seeds }));
    });
    if (parts.length === 0) throw new Error('No section has these miners and subjects together.');
    const write = () => {
      results.save(join(out, MEANS));
      writeFileSync(join(out, PAGE), filledIn(readFileSync(latest(PAGE), 'utf8'), results, models));
      for (const [name, picture] of plots(results, models)) writeFileSync(join(out, 'reproduction', name), picture);
    };
    // An interrupted run loses only the subject in hand.
    const record = (...row) => {
      results.record(...row);
      write();
    };
    for (const part of seeds > 0 ? parts : []) {
      const absent = part.section === 'real' && part.subjects.map(realPath).find((path) => !existsSync(path));
      const lack = absent
        ? `there is no ${absent}; set TRACEFLOCK_DATA`
        : MINERS[part.miner].peer && needsPython('pm4py').skip;
      if (lack) console.log(`Skipped ${part.section}, ${part.miner}, which keeps its earlier figures: ${lack}`);
      else await runPart(workers, part, rawFolder, record);
    }
    write();
    console.log(`Wrote ${join(out, PAGE)}`);
  } finally {
    workers.forEach((worker) => worker.end());
  }
}

try {
  const text = (fallback) => ({ type: 'string', ...(fallback && { default: fallback }) });
  const { values } = parseArgs({
    options: {
      section: text(),
      miner: text(),
      subject: text(),
      seeds: text('20'),
      workers: text(`${availableParallelism()}`),
      out: text(),
      profile: text('quick'),
      help: { type: 'boolean' },
    },
  });
  if (values.help) console.log(HELP);
  else await reproduce(values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
