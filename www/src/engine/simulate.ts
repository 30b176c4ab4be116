// Logs from models.
import type { Model } from '../model.ts';
import type { LogFormat } from './calls/analysis.ts';
import type { SimulateOptions } from './calls/simulate.ts';
import { netOf } from './check.ts';
import { EventLog, type LogFile } from './event-log.ts';
import { withModelWorker } from './pool.ts';

type Simulating = SimulateOptions & { signal?: AbortSignal };

/** Plays a model out into a log's file. */
export async function simulateFile(model: Model | LogFile, format: LogFormat, { signal, ...options }: Simulating) {
  const net = await netOf(model, signal);
  const simulated = await withModelWorker(({ call }) => call('simulate', { net, options, format }), signal);
  return { ...simulated, warnings: net.warnings };
}

/** Plays out a mined model, or a file that holds PNML or a saved model. Close the log to free its memory. */
export async function simulate(model: Model | LogFile, options: Simulating = {}): Promise<EventLog> {
  const { file, warnings } = await simulateFile(model, 'xes', options);
  const log = await EventLog.open([new File([file], 'simulated.xes')], {}, { signal: options.signal });
  log.report.warnings.push(...warnings);
  return log;
}
