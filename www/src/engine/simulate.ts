// Logs from models.
import type { LogFormat, SimulateOptions } from '#core';
import type { Model } from '../model.ts';
import { EventLog, type LogFile } from './event-log.ts';
import { modelOf } from './models.ts';
import { withModelWorker } from './pool.ts';

type Simulating = SimulateOptions & { signal?: AbortSignal };

/** Plays a model out into a log's file. */
export async function simulateFile(given: Model | LogFile, format: LogFormat, { signal, ...options }: Simulating) {
  const model = await modelOf(given, signal);
  return withModelWorker(async (worker) => {
    const log = worker.keep('simulate', model, options);
    const written = Promise.all([log.call('logFile', format), log.call('emptyCases')]);
    log.free();
    const [file, emptyCases] = await written;
    return { file, emptyCases, warnings: 'warnings' in model ? model.warnings : [] };
  }, signal);
}

/** Plays out a mined model, or a file that holds PNML or a saved model. Close the log to free its memory. */
export async function simulate(model: Model | LogFile, options: Simulating = {}): Promise<EventLog> {
  const { file, warnings } = await simulateFile(model, 'xes', options);
  const log = await EventLog.open([new File([file], 'simulated.xes')], {}, { signal: options.signal });
  log.report.warnings.push(...warnings);
  return log;
}
