// The library's door to the workbench.
import type { Model } from '../model.ts';
import type { CaseQuery, Filter, Rows } from './analysis-types.ts';
import type { LogFormat } from './calls/analysis.ts';
import type { EventLog } from './event-log.ts';

const ALL: Rows = { from: 0, count: 2 ** 31 };

/** Filters a log, and answers questions about what is left. Mining and checking see the filtered log too. */
export function analyse(log: EventLog) {
  return {
    /** Replaces the filters. Gives the size of the whole log, and then what each filter leaves. */
    filter: (filters: Filter[]) => log.call('setFilters', { filters }),
    overview: () => log.call('overview'),
    variants: (rows?: Rows) => log.call('variantRows', { ...ALL, ...rows }),
    cases: (query?: CaseQuery & Partial<Rows>) => log.call('caseRows', { ...ALL, ...query }),
    /** Takes the `case` of a row. */
    timeline: (index: number) => log.call('timeline', { case: index }),
    /** Frequencies and times on a model's nodes and arcs. */
    onModel: (model: Model) => log.call('modelFigures', { model }),
    /** With all other cases, or those of them that pass the filters `within`. */
    compare: (within: Filter[] = []) => log.call('compare', { within }),
    export: (format: LogFormat) => log.call('writeLog', { format }),
  };
}
