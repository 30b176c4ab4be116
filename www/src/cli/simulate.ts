import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { LogFormat } from '#core';
import { simulateFile } from '../engine/simulate.ts';
import { counted } from '../format.ts';
import { type Command, numberOf, outputExtension, seedOf, seedOption } from './command.ts';
import { warn } from './terminal.ts';

export const simulate: Command = {
  summary: 'Play a PNML file or a saved model out into a log',
  operands: ['MODEL'],
  options: {
    cases: { value: 'N', help: 'The number of cases (default: 1000)' },
    noise: { value: 'SHARE', help: 'The chance that a case gets one swapped, inserted or removed event (default: 0)' },
    ...seedOption,
    out: { value: 'FILE', help: 'Write the log as .csv or .xes (default: CSV on standard output)' },
  },

  async run(paths, values) {
    const out = values.out as string | undefined;
    const format = out === undefined ? 'csv' : (outputExtension(out, ['.csv', '.xes'], paths) as LogFormat);
    const { file, emptyCases, warnings } = await simulateFile(paths[0], format, {
      cases: numberOf(values, 'cases', 'a whole number from 1 to 1000000', (n) => n === n >>> 0 && n >= 1 && n <= 1e6),
      noise: numberOf(values, 'noise', 'a share from 0 to 1, such as 0.1', (n) => n >= 0 && n <= 1),
      seed: await seedOf(values),
    });
    if (format === 'csv' && emptyCases > 0) {
      throw new Error(
        `Other tools would misread the ${counted(emptyCases, 'case')} without events in CSV. Use --out FILE.xes.`,
      );
    }
    warnings.forEach((warning) => warn(`Warning: ${warning}`));
    await (out === undefined ? pipeline(file.stream(), process.stdout) : writeFile(out, file.stream()));
  },
};
