import { writeFile } from 'node:fs/promises';
import type { Report } from '#core';
import { checkCases } from '../engine/check.ts';
import { readModel } from '../engine/models.ts';
import { warmUp } from '../engine/pool.ts';
import { formatCount, formatScore, formatShare } from '../format.ts';
import { type Command, jsonOption, outputExtension, workersOf, workersOption } from './command.ts';
import { readFiles, readingOptions } from './reading.ts';
import { clearProgress, print, printJson, printTable, showProgress, warn } from './terminal.ts';

const SHOWN_PATTERNS = 10;

export const check: Command = {
  summary: 'Check a log against a PNML file or a saved model',
  operands: ['LOG...', 'MODEL'],
  options: {
    ...jsonOption,
    ...workersOption,
    out: { value: 'FILE', help: 'Write the deviating cases as .csv' },
    ...readingOptions,
  },

  async run(paths, values) {
    const out = values.out as string | undefined;
    const workers = workersOf(values);
    if (out) outputExtension(out, ['.csv'], paths);

    warmUp(1);
    const model = await readModel(paths[paths.length - 1]);
    const started = performance.now();
    const log = await readFiles(paths.slice(0, -1), values);
    const read = performance.now() - started;
    const checked = await checkCases(log, model, { workers, onProgress: (share) => showProgress('Aligning', share) });
    clearProgress();

    const warnings = [...log.report.warnings, ...checked.warnings];
    if (values.json) {
      const { fitness, precision, fScore, sound, cost, cases, deviatingCases, patterns, engine } = checked;
      const { onlyInLog, onlyInModel, flaw } = checked;
      const figures = { fitness, precision, fScore, sound, reason: flaw?.reason ?? null, cost, cases, deviatingCases };
      const milliseconds = { read, ...checked.milliseconds };
      printJson({ ...figures, patterns, onlyInLog, onlyInModel, engine, milliseconds, warnings });
    } else {
      printReport(checked);
      warnings.forEach((warning) => warn(`Warning: ${warning}`));
    }
    if (out) await writeFile(out, await checked.csv());
  },
};

function printReport(report: Report): void {
  const { cases, deviatingCases, cost, sound, flaw, patterns } = report;
  printTable([
    ['Deviating cases', deviatingCases !== null && `${formatCount(deviatingCases)} of ${formatCount(cases)}`],
    ['Deviations', cost !== null && formatCount(cost)],
    ['Fitness', formatScore(report.fitness)],
    ['Precision', formatScore(report.precision)],
    ['F-score', formatScore(report.fScore)],
    ['Sound', flaw ? `no. ${flaw.reason}` : sound ? 'yes' : 'unknown'],
    ['Only in the log', report.onlyInLog.join(', ')],
    ['Only in the model', report.onlyInModel.join(', ')],
  ]);
  if (patterns.length > 0) print('\nCommonest deviations, in cases');
  for (const { kind, activity, cases: affected } of patterns.slice(0, SHOWN_PATTERNS)) {
    print(
      `${formatCount(affected).padStart(9)} ${formatShare(affected / cases).padStart(5)}  ${kind.padEnd(10)}  ${activity}`,
    );
  }
}
