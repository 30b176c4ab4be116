// Runs a conformance check on the pool: each worker takes the next part of the log until none is left.
import type { AlignmentList, AlignmentQuery, Report } from '#core';
import { abortable } from '../latest.ts';
import { bare, type Model } from '../model.ts';
import type { TimedCheck } from './calls/check.ts';
import type { EventLog } from './event-log.ts';
import { lease, workerCount } from './pool.ts';
import type { Remote } from './remote.ts';

export interface Checking {
  /** By default one for each core. The result does not depend on it. */
  workers?: number;
  /** Called with the share of the log that is aligned. */
  onProgress?(fraction: number): void;
  /** Cancels the check: the promise fails with the signal's reason. */
  signal?: AbortSignal;
}

export interface Checked extends Report {
  /** What the busiest worker took to explore the net and align its share of the log. */
  milliseconds: { align: number };
  /** The alignments, with their cases. The log must still be open. */
  alignments(query?: AlignmentQuery): Promise<AlignmentList>;
  /** A table of the deviating cases. The log must still be open. */
  csv(): Promise<string>;
  /** The net, with the events on each transition. The log must still be open. */
  countedNet(): Promise<Model>;
}

/** Without a log, only the model is checked. */
export async function checkCases(log: EventLog | undefined, model: Model, options: Checking = {}): Promise<Checked> {
  const workers = workerCount(options.workers);
  const cases = log?.keep('casesToCheck');
  const endings: (() => void)[] = [];
  try {
    const variants = await cases?.call('packedVariants');
    const start = () => {
      options.signal?.throwIfAborted();
      const { worker, release } = lease(endings.length);
      const share = worker.keep('startCheck', bare(model), variants);
      endings.push(() => (share.free(), release()));
      return share;
    };
    const { report, evidence, align } = await abortable(run(start, { ...options, workers }), options.signal);
    if (log && report.cases === 0) throw new Error('The log has no cases, so there is nothing to check.');
    if (evidence) await cases?.call('accept', evidence);
    const aligned = () => {
      if (!cases || !evidence) throw new Error(`There are no alignments. ${report.warnings.join(' ')}`);
      return cases;
    };
    return {
      ...report,
      milliseconds: { align },
      alignments: async (query = {}) => aligned().call('alignments', query),
      csv: async () => aligned().call('csv'),
      countedNet: async () => aligned().call('countedNet'),
    };
  } catch (error) {
    cases?.free();
    throw error;
  } finally {
    endings.forEach((end) => end());
  }
}

/** Starts further workers only when the log has parts for more than one. */
async function run(start: () => Remote<TimedCheck>, { workers, signal, onProgress }: Checking & { workers: number }) {
  const shares = [start()];
  const parts = await shares[0].call('explore');
  let [next, done] = [0, 0];
  async function work(share: Remote<TimedCheck>, index: number): Promise<number> {
    if (index > 0) await share.call('explore');
    while (next < parts) {
      signal?.throwIfAborted();
      if (!(await share.call('align', next++))) next = parts;
      else if (!signal?.aborted) onProgress?.(++done / parts);
    }
    return share.call('milliseconds');
  }
  while (shares.length < Math.min(workers, parts)) shares.push(start());
  const align = Math.max(...(await Promise.all(shares.map(work))));
  const others = await Promise.all(shares.slice(1).map((share) => share.call('aligned')));
  return { ...(await shares[0].call('finish', others)), align };
}
