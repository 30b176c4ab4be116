// The library: the same calls in browsers and Node. Importing it starts nothing.
import type { MineOptions } from './engine/calls/mine.ts';
import { type Checked, type Checking, checkNet, netOf } from './engine/check.ts';
import { EventLog, type LogFile, type Reading } from './engine/event-log.ts';
import { type RunOptions, Search } from './engine/search.ts';
import { type Trace, tracesFile } from './engine/traces.ts';
import type { Model } from './model.ts';
import type { ReadOptions } from './read/options.ts';

export { analyse } from './engine/analysis.ts';
export type * from './engine/analysis-types.ts';
export { predict, relevance, surprises } from './engine/automata.ts';
export type { After, Prediction, Relevance, Surprise } from './engine/calls/automata.ts';
export type { ModelComparison } from './engine/calls/compare.ts';
export type { LogSummary, ReadProgress } from './engine/calls/log.ts';
export type { MineOptions, MineProgress } from './engine/calls/mine.ts';
export type { SimulateOptions } from './engine/calls/simulate.ts';
export type { Alignment, AlignmentList, AlignmentQuery, CheckReport, NamedNet, Pattern } from './engine/check-types.ts';
export { compare } from './engine/compare.ts';
export { exportModel, type ModelFormat, render } from './engine/export.ts';
export { simulate } from './engine/simulate.ts';
export { type Automaton, type Model, type Net, parseModel } from './model.ts';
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
  model: Model;
  /** Every model worth choosing, from simple to detailed. */
  front: Model[];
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
  const search = new Search(await log.call('variants'), options, workers);
  const stopSearch = () => search.stop();
  try {
    const running = search.run({ timeLimit, onProgress, signal });
    if (stop?.aborted) stopSearch();
    stop?.addEventListener('abort', stopSearch);
    const { models, pick } = await running;
    return { model: models[pick], front: models };
  } finally {
    stop?.removeEventListener('abort', stopSearch);
    search.close();
  }
}

/** Aligns every case of a log with a mined model, or with a file that holds PNML or a saved model. */
export async function check(log: EventLog, model: Model | LogFile, options: Checking = {}): Promise<Checked> {
  return checkNet(log, await netOf(model, options.signal), options);
}
