// Runs a conformance check on the pool: each worker takes the next part of the log until none is left.
import { type Model, parseModel } from '../model.ts';
import type { AlignmentList, AlignmentQuery, CheckReport, NamedNet } from './check-types.ts';
import { type EventLog, type LogFile, sourceOf } from './event-log.ts';
import { abortable, type Lease, lease, newHandle, withModelWorker, workerCount } from './pool.ts';

export interface Checking {
  /** By default one for each core. The result does not depend on it. */
  workers?: number;
  /** Called with the share of the log that is aligned. */
  onProgress?(fraction: number): void;
  /** Cancels the check: the promise fails with the signal's reason. */
  signal?: AbortSignal;
}

export interface Checked extends CheckReport {
  /** What the busiest worker took to explore the net and align its share of the log. */
  milliseconds: { align: number };
  /** The alignments, with their cases. The log must still be open. */
  alignments(query?: AlignmentQuery): Promise<AlignmentList>;
  /** A table of the deviating cases. The log must still be open. */
  csv(): Promise<string>;
}

/** The Petri net of a mined model, or of a file with PNML or a saved model. */
export async function netOf(model: Model | LogFile, signal?: AbortSignal): Promise<NamedNet> {
  if (typeof model !== 'string' && !(model instanceof Blob))
    return withModelWorker(({ call }) => call('petriNetOf', { model: parseModel(model) }), signal);
  const source = await sourceOf(model, signal);
  return withModelWorker(({ call }) => call('readNet', { source }), signal);
}

/** Without a log, only the net is checked. */
export async function checkNet(log: EventLog | undefined, net: NamedNet, options: Checking = {}): Promise<Checked> {
  const most = workerCount(options.workers);
  const [variants, filters = []] = await Promise.all([log?.call('variants'), log?.call('filters')]);
  options.signal?.throwIfAborted();
  const check = newHandle();
  const workers = [lease(0)];
  try {
    const running = run(workers, { check, net, variants }, { ...options, workers: most });
    const { report, evidence, align } = await abortable(running, options.signal);
    if (log && report.cases === 0) throw new Error('The log has no cases, so there is nothing to check.');
    const aligned = () => {
      if (!log || !evidence) throw new Error(`There are no alignments. ${report.warnings.join(' ')}`);
      return { log, evidence };
    };
    return {
      ...report,
      milliseconds: { align },
      alignments: async (query = {}) =>
        aligned().log.call('listAlignments', { evidence: aligned().evidence, filters, query }),
      csv: async () => aligned().log.call('deviationsCsv', { evidence: aligned().evidence, filters }),
    };
  } finally {
    for (const worker of workers) {
      worker.release();
      worker.call('endCheck', { check }).catch(() => 'A worker that is gone holds nothing.');
    }
  }
}

/** Adds to `workers` only when the log has parts for more than one. */
async function run(
  workers: Lease[],
  input: { check: number; net: NamedNet; variants?: Uint8Array },
  options: Checking & { workers: number },
) {
  const { check } = input;
  const first = await workers[0].call('startCheck', input);
  let [next, done] = [0, 0];
  async function work({ call }: Lease, index: number): Promise<number> {
    let { milliseconds } = index === 0 ? first : await call('startCheck', input);
    while (next < first.parts) {
      options.signal?.throwIfAborted();
      const part = await call('alignPart', { check, part: next++ });
      milliseconds += part.milliseconds;
      if (!part.aligned) next = first.parts;
      else if (!options.signal?.aborted) options.onProgress?.(++done / first.parts);
    }
    return milliseconds;
  }
  options.signal?.throwIfAborted();
  while (workers.length < Math.min(options.workers, first.parts)) workers.push(lease(workers.length));
  const align = Math.max(...(await Promise.all(workers.map(work))));
  const others = await Promise.all(workers.slice(1).map(({ call }) => call('alignedParts', { check })));
  const [report, evidence] = await workers[0].call('finishCheck', { check, others });
  return { report, evidence, align };
}
