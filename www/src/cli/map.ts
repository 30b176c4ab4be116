import { writeFile } from 'node:fs/promises';
import { MEASURES } from '../draw/map-diagram.ts';
import { warmUpLayout } from '../engine/pool.ts';
import { formatCount, formatDuration } from '../format.ts';
import { analyse, exportModel, type MapView, type ProcessMap } from '../index.ts';
import { clockText } from '../words/time.ts';
import { type Command, jsonOption, numberOf, type Values } from './command.ts';
import { modelOutput, outputOptions } from './output.ts';
import { openSelected, projectOf, selectingOptions } from './selecting.ts';
import { print, printJson } from './terminal.ts';

const SHOWN_PATHS = 20;

export const map: Command = {
  summary: "Show which activity directly follows which, with the log's own counts and times",
  operands: ['LOG...'],
  options: {
    ...jsonOption,
    ...outputOptions('map'),
    activities: { value: 'SHARE', help: 'How many to draw, from 0 for the backbone to 1 for all' },
    paths: { value: 'SHARE', help: 'The same for the paths' },
    colour: { choices: Object.keys(MEASURES), help: 'What the colours show (default: events)' },
    text: { choices: Object.keys(MEASURES), help: 'What the figures show (default: events)' },
    people: { help: 'Draw a box for each person, in place of each activity' },
    ...selectingOptions,
  },

  async run(paths, values) {
    const [output, view] = [modelOutput('map', values, paths), viewOf(values)];
    if (output) warmUpLayout();
    const workbench = analyse(await openSelected(paths, values, await projectOf(values)));
    const found = await (values.people ? workbench.peopleMap() : workbench.map());
    if (output) await writeFile(output.path, await exportModel({ ...found, view }, output.format, output.rendering));
    if (values.json) printJson(found);
    else printPaths(found);
  },
};

function viewOf(values: Values): MapView {
  const share = (name: string) => numberOf(values, name, 'a share from 0 to 1, such as 0.5', (n) => n >= 0 && n <= 1);
  const { colour, text } = values as MapView;
  return { activities: share('activities'), paths: share('paths'), colour, text };
}

function printPaths({ paths, calendar }: ProcessMap): void {
  if (calendar) print(`${clockText(calendar)}\n`);
  const line = (...[times, cases, wait, name]: string[]) =>
    print(`${times.padStart(10)}${cases.padStart(10)}${wait.padStart(13)}  ${name}`);
  line('Times', 'Cases', 'Median wait', 'Path');
  for (const { from, to, count, cases, wait } of paths.slice(0, SHOWN_PATHS))
    line(
      formatCount(count),
      formatCount(cases),
      formatDuration(wait?.median, Boolean(calendar)),
      `${from ?? '(start)'} → ${to ?? '(end)'}`,
    );
  if (paths.length > SHOWN_PATHS) print(`\n--json lists all ${formatCount(paths.length)} paths.`);
}
