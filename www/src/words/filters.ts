// Filters in words, and the measures and causes that hold them.
import type { Bounds, CaseMeasure, Cause, Explanation, Feature, Filter, Rule, Zone } from '#core';
import { counted, formatCount, formatShare, formatTime } from '../format.ts';
import { arcName, outlineOf } from '../model.ts';
import type { ImportReport } from '../read/report.ts';
import { dimensionText, exactValue, keyText, PLAIN_MEASURES, stretchText, type Unit, unitOf } from './measures.ts';

/** What a filter's words depend on: the log, and whether durations are working time. */
export interface Wording {
  log?: { report: ImportReport };
  isWorking: boolean;
}

/** What each kind of rule takes. */
export type Rules = { [One in Rule as keyof One]: One[keyof One] };

export const AMOUNTS = { atLeast: 'at least', over: 'more than', atMost: 'at most', under: 'less than' };
const MOMENTS = { atLeast: 'from', over: 'after', atMost: 'until', under: 'before' };

function range(bounds: Bounds, format: (value: number) => string, words = AMOUNTS): string {
  const given = (Object.keys(words) as (keyof Bounds)[]).filter((key) => bounds[key] != null);
  return given.map((key) => `${words[key]} ${format(bounds[key] as number)}`).join(' and ');
}

function amounts(bounds: Bounds, unit: Unit, { isWorking }: Wording): string {
  const text = range(bounds, (value) => exactValue(value, unit, isWorking));
  return text && unit === 'time' && isWorking ? `${text} of working time` : text;
}

function some(names: string[], word = 'or'): string {
  return names.length > 3
    ? `${names.slice(0, 2).join(', ')} ${word} ${names.length - 2} others`
    : names.join(` ${word} `);
}

const moments = (bounds: Bounds, zone?: Zone) =>
  range(bounds, (time) => formatTime(time, zone).replace(' 00:00:00', ''), MOMENTS);

const TEXTS: { [Kind in keyof Rules]: (rule: Rules[Kind], wording: Wording) => string } = {
  hide: (names) => some(names, 'and'),
  trim: (stretch) => stretchText(stretch),
  contains: (names) => `Has ${some(names)}`,
  startsWith: (names) => `Starts with ${some(names)}`,
  endsWith: (names) => `Ends with ${some(names)}`,
  variants: (traces) =>
    traces.length === 1 ? `One variant of ${counted(traces[0].length, 'event')}` : counted(traces.length, 'variant'),
  period: ({ start, end }, { log }) =>
    [start && `Starts ${moments(start, log?.report.zone)}`, end && `Ends ${moments(end, log?.report.zone)}`]
      .filter(Boolean)
      .join('. '),
  duration: (bounds, wording) => `Lasts ${amounts(bounds, 'time', wording)}`,
  attribute: ({ name, values }) => `${name} is ${some(values)}`,
  number: ({ name, range: bounds }, { log }) =>
    `${name} is ${log?.report.dateAttributes.includes(name) ? moments(bounds) : range(bounds, String)}`,
  measure: ({ of, range: bounds }, wording) =>
    `${measureText(of, wording)} is ${amounts(bounds, unitOf(of), wording) || 'known'}`,
  group: (groups) => groups.map(({ by, key }) => `${dimensionText(by)} is ${keyText(key)}`).join(', '),
  ended: (hasEnded) => (hasEnded ? 'Has ended' : 'Is still running'),
  followedBy({ first, then, directly, wait = {}, same, different }, wording) {
    const after = amounts(wait, 'time', wording);
    return [
      `${first}, then ${directly ? 'directly ' : ''}${then}`,
      after && `after ${after}`,
      same && `with the same ${same}`,
      different && `with a different ${different}`,
    ]
      .filter(Boolean)
      .join(' ');
  },
  deviates: () => 'Deviates from the model of that moment',
  passes({ model, part: { nodes = [], arcs = [], how = 'happens' } }) {
    const { steps, arcs: all } = outlineOf(model);
    const verb = {
      happens: 'Passes',
      aligned: 'Is aligned through',
      skipped: 'Skips',
      supposed: 'Deviates at',
      outOfPlace: 'Has out of place:',
    }[how];
    return `${verb} ${some([...nodes.map((node) => steps[node].name), ...arcs.map((arc) => arcName(steps, all[arc]))])}`;
  },
};

export function filterText({ rule, invert }: Filter, wording: Wording): string {
  const [[kind, settings]] = Object.entries(rule);
  const text = TEXTS[kind as keyof Rules](settings as never, wording);
  if (kind === 'hide') return `${invert ? 'Show only' : 'Hide'} ${text}`;
  if (kind === 'deviates' && invert) return text.replace('Deviates from', 'Fits');
  if (kind === 'trim') return `${invert ? 'Has no stretch' : 'Trim'} ${text}`;
  return invert ? `Not: ${text}` : text;
}

export const filtersText = (filters: Filter[], wording: Wording): string =>
  filters.map((filter) => filterText(filter, wording)).join('; ');

export function measureText(measure: CaseMeasure = 'duration', wording: Wording): string {
  if (typeof measure === 'string') return PLAIN_MEASURES[measure];
  if ('between' in measure) return `Time ${stretchText(measure.between)}`;
  if ('count' in measure) return `Number of ${measure.count}`;
  return 'passes' in measure ? filtersText(measure.passes, wording) || 'Any case' : measure.attribute;
}

export function featureText(feature: Feature): string {
  if ('activity' in feature) return `Has ${feature.activity}`;
  return 'value' in feature ? feature.value.join(' is ') : `Median ${feature.median}`;
}

/** That a measure is over a target, as a filter. */
export const outcomeFilter = (of: CaseMeasure, target = 0): Filter => ({
  rule: { measure: { of, range: { over: target } } },
});

export const outcomeText = (measure: CaseMeasure, target: number | undefined, wording: Wording): string =>
  unitOf(measure) === 'yes' ? measureText(measure, wording) : filterText(outcomeFilter(measure, target), wording);

/** The rate of the outcome where a cause's conditions hold, and elsewhere. */
export const ratesOf = ({ cases, matching }: Cause, all: Explanation): [number, number] => [
  matching / cases,
  (all.matching - matching) / (all.cases - cases),
];

/** A cause's conditions as one clause. */
export function causeText({ filters }: Cause, wording: Wording): string {
  const clause = (filter: Filter) =>
    'contains' in filter.rule
      ? `the case ${filter.invert ? 'lacks' : 'has'} ${filter.rule.contains[0]}`
      : filterText(filter, wording);
  return `Where ${filters.map(clause).join(' and ')}`;
}

/** A finding after the first is judged on the cases that the earlier ones leave. */
export const doubtText = (index: number): string =>
  index === 0 ? 'This might be chance.' : 'What this adds to the findings above might be chance.';

export function causeCounts(cause: Cause, all: Explanation): string {
  const [own, others] = ratesOf(cause, all).map(formatShare);
  return (
    `It happens in ${formatCount(cause.matching)} of these ${counted(cause.cases, 'case')} (${own}), against ` +
    `${formatCount(all.matching - cause.matching)} of the other ${formatCount(all.cases - cause.cases)} (${others}).`
  );
}
