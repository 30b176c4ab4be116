import { formatCount } from '../format.ts';
import { type Command, jsonOption } from './command.ts';
import { readFiles, readingOptions } from './reading.ts';
import { print, printJson, printTable, warn } from './terminal.ts';

const SHOWN_VARIANTS = 10;
const SHOWN_STEPS = 12;

export const inspect: Command = {
  summary: "Show a log's cases, events, activities and variants",
  operands: ['LOG...'],
  options: { ...jsonOption, ...readingOptions },

  async run(paths, values) {
    const summary = await (await readFiles(paths, values)).inspect();
    if (values.json) return printJson(summary);
    const { cases, events, activities, variants, read, warnings } = summary;
    print(`${read.summary}\n`);
    printTable([
      ['Cases', formatCount(cases)],
      ['Events', formatCount(events)],
      ['Activities', formatCount(activities.length)],
      ['Variants', formatCount(variants.length)],
    ]);
    if (variants.length > 0) print('\nCommonest variants');
    for (const { count, activities: steps } of variants.slice(0, SHOWN_VARIANTS)) {
      const more = steps.length > SHOWN_STEPS ? ` … (${steps.length} events)` : '';
      print(`${formatCount(count).padStart(9)}  ${steps.slice(0, SHOWN_STEPS).join(' → ') || '(no events)'}${more}`);
    }
    warnings.forEach((warning) => warn(`Warning: ${warning}`));
  },
};
