// Questions about a held log. All are about what its filters leave.
import { checkSettings, csvTable, type Log, Workbench } from '#core';
import type { Model } from '../../model.ts';
import { checkOptions, type ReadOptions } from '../../read/options.ts';
import type * as Types from '../analysis-types.ts';
import { type AboutLog, heldLog, workbenchOf } from './log.ts';
import type { MineOptions } from './mine.ts';

type About<Input> = AboutLog & Input;

/** By default those in force. */
type UnderFilters = About<{ filters?: Types.Filter[] }>;

const filtersInForce = new WeakMap<Log, Types.Filter[]>();

const filtersOf = (log: number): Types.Filter[] => filtersInForce.get(heldLog(log)) ?? [];

/** Asks about the cases that `filters` leave, whichever filters the log has now. */
export function underFilters<T>(log: number, filters: Types.Filter[], ask: (cases: Workbench) => T): T {
  if (JSON.stringify(filters) === JSON.stringify(filtersOf(log))) return ask(workbenchOf(log));
  const cases = new Workbench(heldLog(log));
  try {
    cases.setFilters(filters);
    return ask(cases);
  } finally {
    cases.free();
  }
}

export type LogFormat = 'csv' | 'xes';

/** The file of the selected `cases`. It is written in parts, so that the core never holds all of it. */
export function logFile(cases: Workbench, format: LogFormat): Blob {
  const parts: Blob[] = [];
  cases.writeLog(format, (part: Uint8Array<ArrayBuffer>) => parts.push(new Blob([part])));
  return new Blob(parts);
}

export const analysisCalls = {
  /** Replaces the filters. Returns the size of the whole log, and then what each filter leaves. */
  setFilters({ log, filters }: About<{ filters: Types.Filter[] }>): Types.Outcome[] {
    workbenchOf(log).setFilters(filters);
    filtersInForce.set(heldLog(log), filters);
    return workbenchOf(log).outcomes();
  },

  filters: ({ log }: AboutLog): Types.Filter[] => filtersOf(log),

  /** What `variants` and `activities` would give under other filters. */
  variantsUnder: ({ log, filters }: About<{ filters: Types.Filter[] }>) =>
    underFilters(log, filters, (cases) => ({ variants: cases.packedVariants(), activities: cases.activities() })),

  overview: ({ log, filters = filtersOf(log) }: UnderFilters): Types.Overview =>
    underFilters(log, filters, (cases) => cases.overview()),

  attributes: ({ log }: AboutLog): { name: string; numeric: boolean }[] => workbenchOf(log).attributes(),

  attributeValues: (
    input: UnderFilters & { name: string; search: string; limit: number },
  ): [value: string, cases: number][] =>
    underFilters(input.log, input.filters ?? filtersOf(input.log), (cases) =>
      cases.values(input.name, input.search, input.limit),
    ),

  variantRows: ({ log, from, count }: About<Types.Rows>): Types.Page<Types.VariantRow> =>
    workbenchOf(log).variants(from, count),

  caseRows: ({ log, from, count, ...query }: About<Types.Rows & Types.CaseQuery>): Types.Page<Types.CaseRow> =>
    workbenchOf(log).cases(query, from, count),

  timeline: (input: About<{ case: number }>): Types.Timeline | null => workbenchOf(input.log).timeline(input.case),

  dotted: ({ log, ...grid }: About<{ width: number; height: number; relative: boolean }>): Types.Dotted | null =>
    workbenchOf(log).dotted(grid),

  /** With the other cases that pass the filters `within`. */
  compare: ({ log, within }: About<{ within: Types.Filter[] }>): Types.Comparison => workbenchOf(log).compare(within),

  /** Given `within`, of the cases that `compare` compares with. */
  modelFigures: ({ log, model, within }: About<{ model: Model; within?: Types.Filter[] }>): Types.ModelFigures =>
    workbenchOf(log).figures(model, within),

  way: ({
    log,
    model,
    variant,
  }: About<{ model: Model; variant: number }>): [Required<Types.Part>, fits: boolean] | null =>
    workbenchOf(log).way(model, variant),

  replay: ({ log, model, events }: About<{ model: Model; events: number }>): Types.Replay =>
    workbenchOf(log).replay(model, events),

  fingerprint: ({ log }: AboutLog): string => workbenchOf(log).fingerprint(),

  /** Fails if any of them is not understood. */
  checkSettings(input: { reading: ReadOptions; filters: Types.Filter[]; options: MineOptions }): void {
    checkOptions(input.reading);
    checkSettings(input.filters, input.options);
  },

  writeLog: ({ log, format }: About<{ format: LogFormat }>): Blob => logFile(workbenchOf(log), format),

  writeTable: ({ rows }: { rows: string[][] }): Blob => new Blob([csvTable(rows)]),
};
