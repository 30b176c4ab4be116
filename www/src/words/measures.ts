// Measures, their figures, and dimensions in words.
import type { BreakdownQuery, CaseMeasure, Dimension, Period, Statistic, Stretch } from '#core';
import { formatDuration, formatNumber, formatShare } from '../format.ts';
import { exactDuration } from './time.ts';

export const PLAIN_MEASURES: Record<CaseMeasure & string, string> = {
  duration: 'Case duration',
  waiting: 'Waiting time',
  service: 'Service time',
  events: 'Events',
  rework: 'Rework (repeats)',
  reworkTime: 'Time lost to rework',
  handovers: 'Handovers',
};

export const PLAIN_DIMENSIONS: Record<Dimension & string, string> = {
  activity: 'Activity',
  resource: 'Person',
  handedBy: 'Previous person',
  variant: 'Variant',
};

export const PERIODS: Period[] = ['day', 'week', 'month', 'quarter', 'year', 'weekday', 'hour'];

/** What a measure's values are. Those of `yes` are 1 or 0, and their mean is a share. */
export type Unit = 'time' | 'count' | 'number' | 'yes';

export function unitOf(measure: CaseMeasure = 'duration'): Unit {
  if (typeof measure === 'string') return ['events', 'rework', 'handovers'].includes(measure) ? 'count' : 'time';
  return 'between' in measure ? 'time' : 'count' in measure ? 'count' : 'passes' in measure ? 'yes' : 'number';
}

export const stretchText = ({ first, then, from, to }: Stretch): string =>
  `from ${from === 'last' ? 'the last ' : ''}${first} to ${to === 'last' ? 'the last ' : ''}${then}`;

export function dimensionText(dimension: Dimension): string {
  if (typeof dimension === 'string') return PLAIN_DIMENSIONS[dimension];
  if ('start' in dimension) return `Start ${dimension.start}`;
  if ('end' in dimension) return `End ${dimension.end}`;
  return 'ranges' in dimension ? dimension.ranges.attribute : dimension.attribute;
}

export const periodOf = (dimension?: Dimension | null): Period | undefined =>
  dimension && typeof dimension === 'object'
    ? 'start' in dimension
      ? dimension.start
      : 'end' in dimension
        ? dimension.end
        : undefined
    : undefined;

/** The name of the group of the cases that have no value. */
export const keyText = (key?: string | null): string => key ?? '(none)';

/** A bound or a target. */
export const exactValue = (value: number, unit: Unit, isWorking: boolean): string =>
  unit === 'time' ? exactDuration(value, isWorking) : `${value}`;

export interface Figure {
  statistic: Statistic;
  title: string;
  format: 'count' | 'share' | 'duration' | 'number';
}

/** The figures that make sense for a query. */
export function figuresOf({ measure, target }: BreakdownQuery, isWorking: boolean): Figure[] {
  const unit = unitOf(measure);
  const format = unit === 'time' ? 'duration' : 'number';
  const cases: Figure = { statistic: 'cases', title: 'Cases', format: 'count' };
  if (unit === 'yes')
    return [
      cases,
      { statistic: 'total', title: 'Yes', format: 'count' },
      { statistic: 'mean', title: 'Share of yes', format: 'share' },
    ];
  const spread = { median: 'Median', mean: 'Mean', p90: '90th percentile', total: 'Total' };
  const figures = Object.entries(spread).map(([statistic, title]) => ({ statistic, title, format }) as Figure);
  if (target != null)
    figures.push({ statistic: 'share', title: `Share over ${exactValue(target, unit, isWorking)}`, format: 'share' });
  return [cases, ...figures];
}

export function figureText(value: number | null | undefined, format: Figure['format'], isWorking: boolean): string {
  if (format === 'duration') return formatDuration(value, isWorking);
  return format === 'share' && value != null ? formatShare(value) : formatNumber(value);
}
