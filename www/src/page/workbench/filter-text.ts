// Filters in words.
import type { Bounds, Filter, Rule, Zone } from '#core';
import { counted, formatTime, TIME_UNITS } from '../../format.ts';
import { arcName, outlineOf } from '../../model.ts';
import type { ImportReport } from '../../read/report.ts';

/** What each kind of rule takes. */
export type Rules = { [One in Rule as keyof One]: One[keyof One] };

export const AMOUNTS = { atLeast: 'at least', over: 'more than', atMost: 'at most', under: 'less than' };
const MOMENTS = { atLeast: 'from', over: 'after', atMost: 'until', under: 'before' };

function range(bounds: Bounds, format: (value: number) => string, words = AMOUNTS): string {
  const given = (Object.keys(words) as (keyof Bounds)[]).filter((key) => bounds[key] != null);
  return given.map((key) => `${words[key]} ${format(bounds[key] as number)}`).join(' and ');
}

/** In the largest unit that needs no rounding, since a bound is exact. */
export function inWholeUnits(duration: number): [amount: number, unit: string] {
  const whole = Object.entries(TIME_UNITS).findLast(([, unit]) => duration >= unit && duration % unit === 0);
  return whole ? [duration / whole[1], whole[0]] : [duration / TIME_UNITS.s, 's'];
}

export const exactDuration = (duration: number): string => inWholeUnits(duration).join(' ');

function some(names: string[], word = 'or'): string {
  return names.length > 3
    ? `${names.slice(0, 2).join(', ')} ${word} ${names.length - 2} others`
    : names.join(` ${word} `);
}

const moments = (bounds: Bounds, zone?: Zone) =>
  range(bounds, (time) => formatTime(time, zone).replace(' 00:00:00', ''), MOMENTS);

const TEXTS: { [Kind in keyof Rules]: (rule: Rules[Kind], log?: ImportReport) => string } = {
  hide: (names) => some(names, 'and'),
  contains: (names) => `Has ${some(names)}`,
  startsWith: (names) => `Starts with ${some(names)}`,
  endsWith: (names) => `Ends with ${some(names)}`,
  variants: (traces) =>
    traces.length === 1 ? `One variant of ${counted(traces[0].length, 'event')}` : counted(traces.length, 'variant'),
  period: ({ start, end }, log) =>
    [start && `Starts ${moments(start, log?.zone)}`, end && `Ends ${moments(end, log?.zone)}`]
      .filter(Boolean)
      .join('. '),
  duration: (bounds) => `Lasts ${range(bounds, exactDuration)}`,
  attribute: ({ name, values }) => `${name} is ${some(values)}`,
  number: ({ name, range: bounds }, log) =>
    `${name} is ${log?.dateAttributes.includes(name) ? moments(bounds) : range(bounds, String)}`,
  followedBy: ({ first, then, directly, wait = {} }) =>
    [`${first}, then ${directly ? 'directly ' : ''}${then}`, range(wait, exactDuration)]
      .filter(Boolean)
      .join(' after '),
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

export function filterText({ rule, invert }: Filter, log?: ImportReport): string {
  const [[kind, settings]] = Object.entries(rule);
  const text = TEXTS[kind as keyof Rules](settings as never, log);
  if (kind === 'hide') return `${invert ? 'Show only' : 'Hide'} ${text}`;
  return invert ? `Not: ${text}` : text;
}
