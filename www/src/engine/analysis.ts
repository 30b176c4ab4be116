// The library's door to the workbench.
import type {
  BreakdownQuery,
  BreakdownRow,
  Calendar,
  CaseQuery,
  CompareQuery,
  Filter,
  LogFormat,
  Period,
  WhyQuery,
} from '#core';
import type { Model, ProcessMap } from '../model.ts';
import { type EventLog, withModel } from './event-log.ts';

/** The index of a list's first wanted row, and how many are wanted. */
export interface Rows {
  from: number;
  count: number;
}

const ALL = 2 ** 31;

/** An answer that has just been asked for, with the calendar by which it is measured, if there is one. */
async function withCalendar<Answer>(log: EventLog, asked: Promise<Answer>): Promise<Answer & { calendar?: Calendar }> {
  const [answer, calendar] = await Promise.all([asked, log.call('calendar')]);
  return { ...answer, ...(calendar && { calendar }) };
}

/** With `allCases`, filters only hide and trim. */
export const processMap = (log: EventLog, allCases = false) =>
  withCalendar(log, log.call('map', allCases)) as Promise<ProcessMap>;

export const peopleMap = async (log: EventLog) =>
  ({ ...(await withCalendar(log, log.call('peopleMap'))), people: true }) as ProcessMap;

/** Filters a log, and answers questions about what is left. Mining and checking see the filtered log too. */
export function analyse(log: EventLog) {
  return {
    /** Replaces the filters. Gives the size of the whole log, and then what each filter leaves. */
    filter: (filters: Filter[]) => log.call('setFilters', filters),
    /** Makes every duration count only working hours, until it is given null. Like the next two, it answers as `filter`. */
    calendar: (calendar: Calendar | null) => log.call('adjust', 'calendar', { calendar }),
    /** Says what ends a case. Those with none of these activities are still running. */
    ends: (activities: string[] | null) => log.call('adjust', 'ends', { ends: activities ?? [] }),
    /** Chooses the attribute that says who did an event. */
    resource: (resource: string | null) => log.call('adjust', 'resource', { resource }),
    overview: () => log.call('overview'),
    variants: ({ from = 0, count = ALL }: Partial<Rows> = {}) => log.call('variants', from, Math.min(count, ALL)),
    cases: ({ from = 0, count = ALL, ...query }: CaseQuery & Partial<Rows> = {}) =>
      log.call('cases', query, from, Math.min(count, ALL)),
    /** Takes the `case` of a row. */
    timeline: async (index: number) => (await log.call('timeline', index)) ?? null,
    /** A measure of the cases, by one or two dimensions. */
    breakdown: ({ from = 0, count = ALL, ...query }: BreakdownQuery & Partial<Rows> = {}) =>
      withCalendar(log, log.call('breakdown', query, from, Math.min(count, ALL))),
    /** The filters that, after the present ones, keep the cases of a breakdown's row. */
    filtersOf: ({ by, across, measure }: BreakdownQuery, { group }: BreakdownRow) =>
      log.call('groupFilters', { by, across, measure }, ...group),
    /** Arrivals, completions and open cases. */
    flow: (period: Period) => log.call('flow', period),
    /** What sets apart the cases whose measure is over a target. */
    why: (query: WhyQuery) => withCalendar(log, log.call('why', query)),
    /** Which activity directly follows which. Every call that takes a model takes it. */
    map: () => processMap(log),
    /** Who passes cases to whom, as a map to draw. */
    peopleMap: () => peopleMap(log),
    /** The pairs of activities that the map joins both ways, and that a net has side by side. */
    concurrent: (net: Model) => withModel(log, net, (loaded) => log.call('concurrent', loaded)),
    /** Frequencies and times on a model's nodes and arcs. */
    onModel: (model: Model) => withModel(log, model, (loaded) => log.call('onModel', loaded)),
    /** With all other cases, or as the query says. A list of filters stands for its `within`. */
    compare: (query: CompareQuery | Filter[] = {}) =>
      withCalendar(log, log.call('compare', Array.isArray(query) ? { within: query } : query)),
    export: (format: LogFormat) => log.call('logFile', format),
  };
}
