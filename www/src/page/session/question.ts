// What is measured and drawn, as far as the user has not chosen.
import type { BreakdownQuery, CaseMeasure, Period, Statistic } from '#core';
import { TIME_UNITS } from '../../format.ts';
import { figuresOf, unitOf } from '../../words/measures.ts';
import type { State } from './state.ts';

export type Asked = BreakdownQuery & { measure: CaseMeasure };

/** The period of which the log has a readable number. */
export function usualPeriod({ log }: State): Period {
  const [first, last] = log?.report.period ?? [0, 0];
  const days = (last - first) / TIME_UNITS.d;
  return days < 2 ? 'hour' : days < 30 ? 'day' : days < 120 ? 'week' : days < 2000 ? 'month' : 'quarter';
}

export function questionOf(state: State): Asked {
  const { measure, by } = state.question ?? {};
  return state.log?.report.period
    ? { ...state.question, measure: measure ?? 'duration', by: by ?? { start: usualPeriod(state) } }
    : { ...state.question, measure: measure ?? 'events', by: by ?? 'activity' };
}

export function statisticOf(state: State): Statistic {
  const question = questionOf(state);
  const usual = ({ time: 'median', number: 'median', count: 'total', yes: 'mean' } as const)[unitOf(question.measure)];
  const isOffered = (wanted?: Statistic) => figuresOf(question, false).some(({ statistic }) => statistic === wanted);
  return [state.statistic, 'share' as const].find(isOffered) ?? usual;
}
