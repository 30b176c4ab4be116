import { formatScore } from '../format.ts';
import { compare as compareModels, type ModelComparison } from '../index.ts';
import { type Command, jsonOption } from './command.ts';
import { readFiles, readingOptions } from './reading.ts';
import { printJson, printTable, warn } from './terminal.ts';

export const compare: Command = {
  summary: 'Compare a mined model with a reference, by behaviour, structure and language',
  operands: ['REFERENCE', 'MINED', '[LOG...]'],
  options: { ...jsonOption, ...readingOptions },

  async run([reference, mined, ...paths], values) {
    const log = paths.length > 0 ? await readFiles(paths, values) : undefined;
    const compared = await compareModels(reference, mined, { log });
    const warnings = [...(log?.report.warnings ?? []), ...compared.warnings];
    if (values.json) return printJson({ ...compared, warnings });
    printTable([
      ['Behavioural precision', formatScore(compared.behaviouralPrecision)],
      ['Behavioural recall', formatScore(compared.behaviouralRecall)],
      ['Structural precision', formatScore(compared.structuralPrecision)],
      ['Structural recall', formatScore(compared.structuralRecall)],
      ['F-score', formatScore(compared.fScore)],
      ['Same language', verdict(compared, { reference, mined })],
    ]);
    warnings.forEach((warning) => warn(`Warning: ${warning}`));
  },
};

function verdict({ sameLanguage, difference }: ModelComparison, files: { reference: string; mined: string }): string {
  if (!difference) return sameLanguage ? 'yes' : 'unknown';
  return `no. Only ${files[difference.onlyIn]} allows ${difference.trace.join(' → ') || 'a case without events'}`;
}
