// Runs a search's rounds on the pool. The workers keep all state; only the islands' reports pass through here.
import type { Front, Model } from '../model.ts';
import type { MineOptions, MineProgress } from './calls/mine.ts';
import { abortable, type Lease, leaseMany, newHandle } from './pool.ts';

/** The core's default, for showing to users. */
export const DEFAULT_FITNESS_WEIGHT = 0.6;

export interface RunOptions {
  /** Seconds after which to keep the best so far. The result then depends on the machine. */
  timeLimit?: number;
  /** Called after each round. `model` is the best so far, given a few times a second when it has changed. */
  onProgress?(progress: MineProgress, model?: Model): void;
  /** Cancels the search: the promise fails with the signal's reason. */
  signal?: AbortSignal;
}

export class Search {
  private readonly handle = newHandle();
  private readonly workers: Lease[];
  private readonly started: Promise<void>;
  private stopping = false;

  constructor(variants: Uint8Array, options: MineOptions, workers?: number) {
    this.workers = leaseMany(workers);
    const shared = { search: this.handle, variants, options, workers: this.workers.length };
    const starts = this.workers.map(({ call }, worker) => call('startSearch', { ...shared, worker }));
    this.started = Promise.all(starts).then(([islands]) => this.dismiss(islands));
    this.started.catch(() => this.close());
  }

  /** Searches until the budget is spent. Called again, it goes on after a stop, or with a further budget. */
  run(options: RunOptions = {}): Promise<Front> {
    this.stopping = false;
    return abortable(this.rounds(options), options.signal);
  }

  /** Makes `run` return the best so far at the end of this round. */
  stop(): void {
    this.stopping = true;
  }

  close(): void {
    this.dismiss(0);
  }

  private async rounds({ timeLimit = Infinity, onProgress, signal }: RunOptions): Promise<Front> {
    if (!(timeLimit > 0)) throw new Error('The time limit must be a number of seconds above 0.');
    const deadline = performance.now() + timeLimit * 1000;
    const search = this.handle;
    await this.started;
    const workers = [...this.workers];
    let reports = await Promise.all(workers.map(({ call }) => call('resumeSearch', { search })));
    for (;;) {
      signal?.throwIfAborted();
      const last = this.stopping || performance.now() >= deadline;
      const next = await Promise.all(
        workers.map(({ call }, worker) =>
          call('nextRound', { search, reports, last, tell: worker === 0 && Boolean(onProgress) }, (told) => {
            if (!signal?.aborted) onProgress?.(told.progress, told.model);
          }),
        ),
      );
      if (!next[0]) return workers[0].call('searchFront', { search });
      reports = next as Uint8Array[];
    }
  }

  /** Gives back all workers but the first `kept`. */
  private dismiss(kept: number): void {
    for (const worker of this.workers.splice(kept)) {
      worker.release();
      worker.call('endSearch', { search: this.handle }).catch(() => 'A worker that is gone holds nothing.');
    }
  }
}
