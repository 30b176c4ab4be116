// The library: the same calls in browsers and Node. Importing it starts nothing.
import type { MineOptions } from '#core';
import { type Checked, type Checking, checkCases } from './engine/check.ts';
import { EventLog, type LogFile, type Reading } from './engine/event-log.ts';
import { modelOf } from './engine/models.ts';
import { type RunOptions, Search } from './engine/search.ts';
import { type Trace, tracesFile } from './engine/traces.ts';
import type { MinedModel, Model } from './model.ts';
import type { ReadOptions } from './read/options.ts';

export type {
  After,
  Alignment,
  AlignmentList,
  AlignmentQuery,
  Bounds,
  Breakdown,
  BreakdownQuery,
  BreakdownRow,
  Calendar,
  CaseMeasure,
  CaseQuery,
  CaseRow,
  Cause,
  CompareQuery,
  Comparison,
  Dimension,
  Dotted,
  Explanation,
  Filter,
  Fit,
  Flow,
  GroupFigures,
  LogSummary,
  MineOptions,
  ModelComparison,
  ModelFigures,
  Outcome,
  Overview,
  Page,
  Part,
  PartFigures,
  Pattern,
  Prediction,
  Progress as MineProgress,
  Relevance,
  Replay,
  Report as CheckReport,
  Rule,
  SimulateOptions,
  Size,
  Spread,
  Surprise,
  Timeline,
  VariantRow,
  WhyQuery,
} from '#core';
export { analyse, type Rows } from './engine/analysis.ts';
export { predict, relevance, surprises } from './engine/automata.ts';
export { compare } from './engine/compare.ts';
export { exportModel, type ModelFormat, render } from './engine/export.ts';
export { readModel } from './engine/models.ts';
export { freshSeed } from './engine/search.ts';
export { simulate } from './engine/simulate.ts';
export type { Automaton, MapView, MinedModel, Model, Net, PetriNet, ProcessMap } from './model.ts';
export { parseModel } from './parse-model.ts';
export type { ReadProgress } from './read/read-log.ts';
export type { Checked, Checking, EventLog, LogFile, ReadOptions, Trace };

/** Reads a log from one file, from several, or from traces. Close it to free its memory. */
export async function read(
  input: LogFile | LogFile[] | { traces: Trace[] },
  { onProgress, signal, ...options }: ReadOptions & Reading = {},
): Promise<EventLog> {
  const files = typeof input === 'object' && 'traces' in input ? [tracesFile(input.traces)] : [input].flat();
  return EventLog.open(files, options, { onProgress, signal });
}

export interface Mined {
  /** The default pick. */
  model: MinedModel;
  /** Every model worth choosing, from simple to detailed. */
  front: MinedModel[];
}

export interface Mining extends RunOptions {
  /** By default one for each core. The models do not depend on it. */
  workers?: number;
  /** Ends the search early and keeps the best so far, where `signal` would discard it. */
  stop?: AbortSignal;
}

/** Searches for models of a log. */
export async function mine(log: EventLog, settings: MineOptions & Mining = {}): Promise<Mined> {
  const { workers, timeLimit, onProgress, signal, stop, ...options } = settings;
  const search = new Search(await log.call('packedVariants'), options, workers);
  try {
    const { models, pick } = await search.run({ timeLimit, onProgress, signal, shouldStop: () => stop?.aborted });
    return { model: models[pick], front: models } as Mined;
  } finally {
    search.close();
  }
}

/** Aligns every case of a log with a mined model, or with a file that holds PNML or a saved model. */
export async function check(log: EventLog, model: Model | LogFile, options: Checking = {}): Promise<Checked> {
  return checkCases(log, await modelOf(model, options.signal), options);
}
