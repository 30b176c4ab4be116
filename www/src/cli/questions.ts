// The subcommands that measure cases: by a dimension, against other cases, and for what sets some apart.
import type { BreakdownQuery, CaseMeasure, Dimension, GroupFigures, Period, Statistic } from '#core';
import { counted, formatCount, formatShare, TIME_UNITS } from '../format.ts';
import { analyse } from '../index.ts';
import type { Project } from '../project.ts';
import { causeCounts, causeText, doubtText, featureText, measureText, outcomeText } from '../words/filters.ts';
import {
  dimensionText,
  figuresOf,
  figureText,
  keyText,
  periodOf,
  PERIODS,
  PLAIN_MEASURES,
  unitOf,
} from '../words/measures.ts';
import { clockText } from '../words/time.ts';
import { type Command, jsonOption, kebab, UsageError, type Values } from './command.ts';
import { jsonOf, openSelected, projectOf, savedFilters, selectingOptions } from './selecting.ts';
import { print, printColumns, printJson } from './terminal.ts';

const SHOWN_ROWS = 50;

const MEASURES = `${Object.keys(PLAIN_MEASURES).map(kebab).join(', ')}, between:A->B, count:ACTIVITY, attribute:NAME or JSON`;
const DIMENSIONS = 'activity, resource, handed-by, variant, start:PERIOD, end:PERIOD, attribute:NAME or JSON';

const measuring = {
  ...jsonOption,
  measure: { value: 'MEASURE', help: `${MEASURES} (default: duration)` },
  target: { value: 'VALUE', help: 'Count the cases over it. A time has a unit: 90s, 30min, 8h or 2d' },
};

function measureOf(text: string): CaseMeasure {
  const [, kind, name] = /^(between|count|attribute):(.+)$/s.exec(text) ?? [];
  const [first, then, more] = name?.split(/\s*->\s*/) ?? [];
  const plain = Object.keys(PLAIN_MEASURES).find((measure) => kebab(measure) === text);
  if (text.startsWith('{')) return jsonOf('measure', text);
  if (kind === 'between' && then && !more) return { between: { first, then } };
  if (plain || (kind && kind !== 'between')) return (plain ?? { [kind]: name }) as CaseMeasure;
  throw new UsageError(`--measure takes ${MEASURES}, not "${text}".`);
}

function dimensionOf(option: string, text: string): Dimension {
  const [, kind, name] = /^(start|end|attribute):(.+)$/s.exec(text) ?? [];
  if (text.startsWith('{')) return jsonOf(option, text);
  if (/^(activity|resource|handed-by|variant)$/.test(text)) return text.replace('-b', 'B') as Dimension;
  if (kind === 'attribute' || PERIODS.includes(name as Period)) return { [kind]: name } as Dimension;
  throw new UsageError(`--${option} takes ${kind ? `a period of ${PERIODS.join(', ')}` : DIMENSIONS}, not "${text}".`);
}

function targetOf(text: string, measure: CaseMeasure): number {
  const [, amount, unit] = /^(-?\d*\.?\d+)\s*(s|min|h|d)?$/.exec(text) ?? [];
  const isTime = unitOf(measure) === 'time';
  if (!amount || isTime !== Boolean(unit))
    throw new UsageError(
      `--target takes ${isTime ? 'a time such as 8h' : 'a number'} for this measure, not "${text}".`,
    );
  return Number(amount) * (isTime ? TIME_UNITS[unit as keyof typeof TIME_UNITS] : 1);
}

/** The project's question, as far as the options do not replace it. */
function questionOf(values: Values, project?: Project): BreakdownQuery & { measure: CaseMeasure } {
  const { measure: named, target, by, across, order } = values as Record<string, string | undefined>;
  const saved = project?.breakdown ?? {};
  const measure = named ? measureOf(named) : (saved.measure ?? 'duration');
  return {
    measure,
    target: target ? targetOf(target, measure) : named ? undefined : saved.target,
    by: by ? dimensionOf('by', by) : saved.by,
    across: across ? dimensionOf('across', across) : by ? undefined : saved.across,
    order: (order as Statistic) ?? (named ? undefined : saved.order),
  };
}

async function open(paths: string[], values: Values, project?: Project) {
  const question = questionOf(values, project);
  const log = await openSelected(paths, values, project);
  const calendar = await log.call('calendar');
  const wording = { log, isWorking: Boolean(calendar) };
  const clock = unitOf(question.measure) === 'time' ? `. ${clockText(calendar)}` : '';
  return { workbench: analyse(log), question, wording, heading: measureText(question.measure, wording) + clock };
}

/** A line for each group, after the `titles` of the columns that name it. */
function printGroups(
  titles: string[],
  groups: [string[], GroupFigures][],
  question: BreakdownQuery,
  isWorking: boolean,
) {
  const figures = figuresOf(question, isWorking);
  const counts = (['unmeasured', 'running'] as const).filter((key) => groups.some(([, group]) => group[key] > 0));
  const lines = groups.map(([names, group]) => [
    ...names,
    ...figures.map(({ statistic, format }) => figureText(group[statistic], format, isWorking)),
    ...counts.map((key) => formatCount(group[key])),
  ]);
  const apart = counts.map((key) => (key === 'running' ? 'Still running' : 'Without a value'));
  printColumns([[...titles, ...figures.map(({ title }) => title), ...apart], ...lines], titles.length);
}

export const breakdown: Command = {
  summary: 'Measure the cases by an attribute, a period, an activity or a person',
  operands: ['LOG...'],
  options: {
    ...measuring,
    by: { value: 'DIMENSION', help: DIMENSIONS },
    across: { value: 'DIMENSION', help: 'A second one' },
    order: {
      choices: ['cases', 'median', 'mean', 'p90', 'total', 'share'],
      help: 'The figure whose largest comes first',
    },
    ...selectingOptions,
  },
  async run(paths, values) {
    const { workbench, question, wording, heading } = await open(paths, values, await projectOf(values));
    const found = await workbench.breakdown({ ...question, count: values.json ? undefined : SHOWN_ROWS });
    const period = periodOf(question.by);
    const flow = period ? await workbench.flow(period) : [];
    if (values.json) return printJson({ ...found, flow });
    const titles = [question.by, question.across].flatMap((dimension) => (dimension ? dimensionText(dimension) : []));
    const rows = found.rows.map((row): [string[], GroupFigures] => [
      [row.key, row.across].slice(0, titles.length).map(keyText),
      row,
    ]);
    print(`${heading}\n`);
    printGroups(
      titles.length > 0 ? titles : [''],
      [...rows, [['All', ''].slice(0, titles.length || 1), found.all]],
      question,
      wording.isWorking,
    );
    if (flow.length > 0) {
      const lines = flow
        .slice(0, SHOWN_ROWS)
        .map(({ key, arrivals, completions, open }) => [key, ...[arrivals, completions, open].map(formatCount)]);
      print('');
      printColumns([['Period', 'Arrivals', 'Completions', 'Open'], ...lines], 1);
    }
    const most = Math.max(found.total, flow.length);
    if (most > SHOWN_ROWS) print(`\n--json lists all ${formatCount(most)} rows.`);
  },
};

export const contrast: Command = {
  summary: 'Set the selected cases against the rest, or against a saved selection',
  operands: ['LOG...'],
  options: {
    ...measuring,
    against: { value: 'NAME', help: 'A selection of the project (default: all other cases)' },
    ...selectingOptions,
  },
  async run(paths, values) {
    const project = await projectOf(values);
    const against = typeof values.against === 'string' ? savedFilters(project, values.against) : undefined;
    const { workbench, question, wording, heading } = await open(paths, values, project);
    const found = await workbench.compare({ against, measure: question.measure, target: question.target });
    if (values.json) return printJson(found);
    const names = [`${values.selection ?? 'Selected'}`, `${values.against ?? 'Rest'}`];
    print(`${heading}\n`);
    printGroups(
      [''],
      found.measured.map((group, index) => [[names[index]], group]),
      question,
      wording.isWorking,
    );
    const lines = found.differences
      .slice(0, SHOWN_ROWS)
      .map(({ feature, figures, z }) => [
        featureText(feature),
        ...figures.map((figure) => figureText(figure, 'median' in feature ? 'number' : 'share', false)),
        Math.abs(z).toFixed(1),
      ]);
    print('');
    printColumns([['Difference', ...names, 'Standard errors'], ...lines], 1);
    if (lines.length < found.differences.length) print(`\n--json lists all ${formatCount(found.differences.length)}.`);
  },
};

export const why: Command = {
  summary: 'Find what sets apart the cases whose measure is over a target',
  operands: ['LOG...'],
  options: { ...measuring, ...selectingOptions },
  async run(paths, values) {
    const { workbench, question, wording } = await open(paths, values, await projectOf(values));
    const [{ measure }, target] = [question, question.target ?? undefined];
    const found = await workbench.why({ measure, target });
    if (values.json) return printJson(found);
    const { cases, matching, causes, restating } = found;
    print(
      `${outcomeText(measure, target, wording)}: ${formatCount(matching)} of ${counted(cases, 'case')} (${formatShare(matching / cases || 0)})`,
    );
    causes.forEach((cause, index) => {
      const doubt = cause.chance ? ` ${doubtText(index)}` : '';
      print(`\n${index + 1}. ${causeText(cause, wording)}\n   ${causeCounts(cause, found)}${doubt}`);
    });
    if (causes.length === 0) print('\nNothing sets these cases apart by more than chance would.');
    if (restating.length > 0) print(`\nLeft out, since they only say the same again: ${restating.join(', ')}.`);
  },
};
