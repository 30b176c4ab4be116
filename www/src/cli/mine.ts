import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { warmUp, withWorker } from '../engine/pool.ts';
import { DEFAULT_FITNESS_WEIGHT, DEFAULT_SEED } from '../engine/search.ts';
import { formatCount, formatScore, formatShare } from '../format.ts';
import { exportModel, mine as mineLog, type MinedModel, type MineOptions } from '../index.ts';
import { tradeOffOf } from '../model.ts';
import {
  type Command,
  jsonOption,
  kebab,
  numberOf,
  seedOf,
  seedOption,
  UsageError,
  type Values,
  workersOf,
  workersOption,
} from './command.ts';
import { modelOutput, outputOptions } from './output.ts';
import { readFiles, readingOptions } from './reading.ts';
import { skeletalOptions, skeletalOptionsOf } from './skeletal.ts';
import { clearProgress, printJson, printTable, showProgress, warn } from './terminal.ts';

export const mine: Command = {
  summary: 'Find a model of a log',
  operands: ['LOG...'],
  options: {
    ...jsonOption,
    miner: {
      choices: ['swarm', 'skeletal', 'genetic', 'heuristics'],
      help: 'skeletal finds an automaton, the others a causal net (default: swarm)',
    },
    preset: { choices: ['paper'], help: 'Run the algorithm as it was published' },
    mutation: {
      choices: ['guided', 'random', 'none'],
      help: "The mutation of the swarm's paper preset (default: guided)",
    },
    ...seedOption,
    effort: { value: 'X', help: 'Multiply the budget of work (default: 1)' },
    'time-limit': { value: 'SECONDS', help: 'Stop early with the best so far, as Ctrl+C does' },
    objective: {
      choices: ['description', 'score'],
      help: 'Seek the shortest description of the log, or the best F-score (default: description)',
    },
    'fitness-weight': {
      value: 'W',
      help: `Seek the score, with this weight of fitness between 0 and 1 (default: ${DEFAULT_FITNESS_WEIGHT})`,
    },
    'no-copies': { help: 'Give no activity more than one box' },
    keep: { value: 'ACTIVITY', multiple: true, help: 'It must be in the net (repeatable)' },
    hide: { value: 'ACTIVITY', multiple: true, help: 'Leave it out of the net (repeatable)' },
    'hold-out': { help: 'Mine two thirds of the cases, and measure on the rest too' },
    ...skeletalOptions,
    ...workersOption,
    ...outputOptions('model'),
    front: { value: 'DIR', help: 'Write every model from simple to detailed, in place of an earlier front' },
    ...readingOptions,
  },

  async run(paths, values) {
    const folder = values.front as string | undefined;
    const options = await mineOptionsOf(values);
    const timeLimit = numberOf(values, 'time-limit', 'a number of seconds above 0', (n) => n > 0);
    const workers = workersOf(values);
    const output = modelOutput('model', values, paths);

    warmUp(workers);
    await checkApplicable(options);
    if (folder) await mkdir(folder, { recursive: true });
    const log = await readFiles(paths, values);
    const { warnings } = log.report;
    if (!values.json) warnings.forEach((warning) => warn(`Warning: ${warning}`));

    const stop = new AbortController();
    const interrupt = () => stop.abort();
    process.once('SIGINT', interrupt);
    const { model, front } = await mineLog(log, {
      ...options,
      ...skeletalOptionsOf(values, await log.call('activities')),
      workers,
      timeLimit,
      stop: stop.signal,
      onProgress: process.stderr.isTTY
        ? ({ fraction, score, evaluations }) =>
            showProgress('Mining', fraction, `best ${formatScore(score)} of ${formatCount(evaluations)} candidates`)
        : undefined,
    });
    process.off('SIGINT', interrupt);
    clearProgress();
    if (stop.signal.aborted) {
      warn('Stopped early; this is the best model so far.');
      process.exitCode = 130;
    }

    if (output) await writeFile(output.path, await exportModel(model, output.format, output.rendering));
    const files = folder ? await writeFront(folder, front) : [];
    if (!values.json) return printFigures(model);
    printJson({
      ...figuresOf(model),
      fit: model.fit,
      seed: options.seed ?? DEFAULT_SEED,
      front: front.map((each, i) => ({ ...figuresOf(each), file: files[i] })),
      warnings,
    });
  },
};

/** The core knows which options each miner takes. Its message names them as the library does. */
async function checkApplicable(options: MineOptions): Promise<void> {
  const asFlag = (_: string, name: string) => `--${kebab(name)}`;
  await withWorker('logs', (worker) => worker.call('checkMineOptions', options)).catch((error: Error) => {
    throw error.message.startsWith('`') ? new UsageError(error.message.replace(/`(\w+)`/g, asFlag)) : error;
  });
}

async function mineOptionsOf(values: Values): Promise<MineOptions> {
  return {
    miner: values.miner as MineOptions['miner'],
    preset: values.preset as MineOptions['preset'],
    mutation: values.mutation as MineOptions['mutation'],
    effort: numberOf(values, 'effort', 'a number above 0', (n) => n > 0),
    objective: values.objective as MineOptions['objective'],
    noCopies: Boolean(values['no-copies']),
    keep: values.keep as string[] | undefined,
    hide: values.hide as string[] | undefined,
    fitnessWeight: numberOf(values, 'fitness-weight', 'a number between 0 and 1', (n) => n > 0 && n < 1),
    holdOut: Boolean(values['hold-out']),
    ...skeletalOptionsOf(values),
    seed: await seedOf(values),
  };
}

/** Takes the place of an earlier front of the same kind, whose files would otherwise mix with these. */
async function writeFront(folder: string, front: MinedModel[]): Promise<string[]> {
  const format = front[0].kind === 'net' ? 'pnml' : 'json';
  const names = front.map(
    (model, index) => `${`${index + 1}`.padStart(2, '0')}-size-${tradeOffOf(model).size}.${format}`,
  );
  for (const [index, name] of names.entries())
    await writeFile(join(folder, name), await exportModel(front[index], format));
  const isEarlier = (name: string) => /^\d\d+-size-\d+\.(\w+)$/.exec(name)?.[1] === format && !names.includes(name);
  for (const name of (await readdir(folder)).filter(isEarlier)) await rm(join(folder, name));
  return names.map((name) => join(folder, name));
}

function figuresOf(model: MinedModel): object {
  if (model.kind === 'automaton') {
    const { bitsPerTrace, heldOutBitsPerTrace, casesLeftOut, states, arcs } = model;
    return { bitsPerTrace, heldOutBitsPerTrace, casesLeftOut, states: states.length, arcs: arcs.length };
  }
  const { fitness, precision, fScore, sound, heldOutFitness, tasks, arcs, petriArcs, omitted } = model;
  return {
    fitness,
    precision,
    fScore,
    sound,
    heldOutFitness,
    tasks: tasks.length - 2,
    arcs: arcs.length,
    petriArcs,
    omitted,
  };
}

function printFigures(model: MinedModel): void {
  const { cases = 0, fittingCases, events = 1, explainedEvents, leftOut = [] } = model.fit ?? {};
  const fit: Parameters<typeof printTable>[0] = [
    ['Cases that fit', fittingCases != null && `${formatCount(fittingCases)} of ${formatCount(cases)}`],
    ['Events explained', explainedEvents != null && formatShare(explainedEvents / events)],
    ['Left out', leftOut.map(({ name, events }) => `${name} (${formatCount(events)})`).join(', ')],
  ];
  if (model.kind === 'automaton') {
    return printTable([
      ['Bits per trace', formatScore(model.bitsPerTrace)],
      ['On held-out cases', model.heldOutBitsPerTrace !== null && formatScore(model.heldOutBitsPerTrace)],
      ['States', formatCount(model.states.length)],
      ['Arcs', formatCount(model.arcs.length)],
      ...fit,
    ]);
  }
  printTable([
    ['Fitness', formatScore(model.fitness)],
    ['Precision', formatScore(model.precision)],
    ['F-score', formatScore(model.fScore)],
    ['Held-out fitness', model.heldOutFitness !== null && formatScore(model.heldOutFitness)],
    ['Sound', model.sound ? 'yes' : 'no, so it has no scores'],
    ['Tasks', formatCount(model.tasks.length - 2)],
    ['Arcs', `${formatCount(model.arcs.length)} (${formatCount(model.petriArcs)} as a Petri net)`],
    ...fit,
  ]);
}
