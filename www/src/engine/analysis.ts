// The library's door to the workbench.
import type { CaseQuery, Filter, LogFormat } from '#core';
import type { Model, ProcessMap } from '../model.ts';
import { type EventLog, withModel } from './event-log.ts';

/** The index of a list's first wanted row, and how many are wanted. */
export interface Rows {
  from: number;
  count: number;
}

const ALL = 2 ** 31;

/** Filters a log, and answers questions about what is left. Mining and checking see the filtered log too. */
export function analyse(log: EventLog) {
  return {
    /** Replaces the filters. Gives the size of the whole log, and then what each filter leaves. */
    filter: (filters: Filter[]) => log.call('setFilters', filters),
    overview: () => log.call('overview'),
    variants: ({ from = 0, count = ALL }: Partial<Rows> = {}) => log.call('variants', from, Math.min(count, ALL)),
    cases: ({ from = 0, count = ALL, ...query }: CaseQuery & Partial<Rows> = {}) =>
      log.call('cases', query, from, Math.min(count, ALL)),
    /** Takes the `case` of a row. */
    timeline: async (index: number) => (await log.call('timeline', index)) ?? null,
    /** Which activity directly follows which. Every call that takes a model takes it. */
    map: () => log.call('map', false) as Promise<ProcessMap>,
    /** The pairs of activities that the map joins both ways, and that a net has side by side. */
    concurrent: (net: Model) => withModel(log, net, (loaded) => log.call('concurrent', loaded)),
    /** Frequencies and times on a model's nodes and arcs. */
    onModel: (model: Model) => withModel(log, model, (loaded) => log.call('onModel', loaded)),
    /** With all other cases, or those of them that pass the filters `within`. */
    compare: (within: Filter[] = []) => log.call('compare', within),
    export: (format: LogFormat) => log.call('logFile', format),
  };
}
