// The logs that a worker holds.
import { type Log, Workbench } from '#core';
import type { ReadOptions } from '../../read/options.ts';
import type { ReadProgress } from '../../read/read-log.ts';
import type { CallContext, Source } from '../protocol.ts';

export type { ReadProgress };

/** The input of every call about one log. `EventLog.call` fills it in. */
export interface AboutLog {
  log: number;
}

export interface LogSummary {
  cases: number;
  events: number;
  activities: string[];
  /** The commonest first. */
  variants: { count: number; activities: string[] }[];
}

/** A log that is still being read has an entry without a value. */
const logs = new Map<number, Log | undefined>();

export function heldLog(handle: number): Log {
  const log = logs.get(handle);
  if (!log) throw new DOMException('The log has been closed.', 'AbortError');
  return log;
}

const workbenches = new Map<number, Workbench>();

/** A held log with its filters. */
export function workbenchOf(handle: number): Workbench {
  const workbench = workbenches.get(handle) ?? new Workbench(heldLog(handle));
  workbenches.set(handle, workbench);
  return workbench;
}

export const logCalls = {
  async openLog(input: AboutLog & { sources: Source[]; options: ReadOptions }, context: CallContext<ReadProgress>) {
    logs.set(input.log, undefined);
    const files = await Promise.all(input.sources.map(context.open));
    // Most workers never read a log, and start sooner without the readers.
    const { readLog } = await import('../../read/read-log.ts');
    const { log, report } = await readLog(files, input.options, (progress) => {
      if (!logs.has(input.log)) throw new DOMException('Reading was cancelled.', 'AbortError');
      context.progress(progress);
    });
    if (logs.has(input.log)) logs.set(input.log, log);
    else log.free();
    return report;
  },

  closeLog({ log }: AboutLog): void {
    logs.get(log)?.free();
    logs.delete(log);
    workbenches.get(log)?.free();
    workbenches.delete(log);
  },

  summary: ({ log }: AboutLog): LogSummary => heldLog(log).summary(),

  /** The bytes that miners and checkers take, of what the filters leave. */
  variants: ({ log }: AboutLog): Uint8Array => workbenches.get(log)?.packedVariants() ?? heldLog(log).variants(),

  /** The sorted activities of those variants. */
  activities: ({ log }: AboutLog): string[] => (workbenches.get(log) ?? heldLog(log)).activities(),
};
