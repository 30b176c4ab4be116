// Runs a search's rounds on the pool. The workers keep all state; only the islands' reports pass through here.
import type { Front, MineOptions, Progress } from '#core';
import { abortable, Queue } from '../latest.ts';
import { bare, type Model } from '../model.ts';
import type { SearchShare } from './calls/mine.ts';
import { leaseMany, withModelWorker } from './pool.ts';
import type { Remote } from './remote.ts';

/** The core's defaults, for showing to users. */
export const DEFAULT_FITNESS_WEIGHT = 0.6;
export const DEFAULT_SEED = 1;

/** A seed from the system's source of randomness. */
export const freshSeed = (): Promise<number> => withModelWorker((worker) => worker.call('freshSeed'));

export interface RunOptions {
  /** Seconds after which to keep the best so far. The result then depends on the machine. */
  timeLimit?: number;
  /** Called after each round. `model` is the best so far, given a few times a second when it has changed. */
  onProgress?(progress: Progress, model?: Model): void;
  /** Cancels the search: the promise fails with the signal's reason. */
  signal?: AbortSignal;
}

interface Running extends RunOptions {
  /** How many budgets are to be spent in all, with those of earlier runs. The default is 1. */
  budgets?: number;
  /** Asked after each round, to end with the best so far. */
  shouldStop?(): boolean | undefined;
  /** Awaited before each round, so that more urgent work can have the cores. */
  giveWay?(): Promise<unknown>;
}

export class Search {
  /** After the latest round. */
  progress?: Progress;
  /** The budgets that are used up. */
  spent = 0;
  private readonly shares: { share: Remote<SearchShare>; release(): void }[];
  private readonly started: Promise<void>;
  private readonly runs = new Queue();
  /** Those of a round that has been run, and not yet ended. */
  private reports?: Uint8Array[];

  constructor(variants: Uint8Array, { startFrom, ...others }: MineOptions, workers?: number) {
    const options = { ...others, startFrom: startFrom && bare(startFrom) };
    this.shares = leaseMany(workers).map(({ worker, release }, index, all) => ({
      share: worker.keep('startSearch', variants, options, index, all.length),
      release,
    }));
    this.started = this.shares[0].share.call('islands').then((islands) => this.dismiss(islands));
    this.started.catch(() => this.close());
  }

  /** A search that was cancelled or stopped goes on from there when run again, to the same models as without a pause. */
  run(options: Running = {}): Promise<Front> {
    return abortable(
      this.runs.add(() => this.rounds(options)),
      options.signal,
    );
  }

  close(): void {
    this.dismiss(0);
  }

  private async rounds({
    timeLimit = Infinity,
    budgets = 1,
    onProgress,
    shouldStop,
    giveWay,
    signal,
  }: Running): Promise<Front> {
    if (!(timeLimit > 0)) throw new Error('The time limit must be a number of seconds above 0.');
    const deadline = performance.now() + timeLimit * 1000;
    const shares = await this.started.then(() => this.shares.map(({ share }) => share));
    const tell = (progress: Progress, best?: Model) => {
      this.progress = progress;
      if (progress.done) this.spent++;
      if (!signal?.aborted) onProgress?.(progress, best);
    };
    for (let last = false; !last && this.spent < budgets;) {
      await giveWay?.();
      signal?.throwIfAborted();
      const reports = (this.reports ??= await Promise.all(shares.map((share) => share.call('resumeSearch'))));
      signal?.throwIfAborted();
      last = shouldStop?.() || performance.now() >= deadline;
      const round = { last, withBest: Boolean(onProgress) };
      const next = await Promise.all(
        shares.map((share, index) => share.call('nextRound', reports, round, index === 0 ? tell : undefined)),
      );
      this.reports = next[0] && (next as Uint8Array[]);
    }
    return shares[0].call('front');
  }

  /** Gives back all workers but the first `kept`. */
  private dismiss(kept: number): void {
    for (const { share, release } of this.shares.splice(kept)) {
      share.free();
      release();
    }
  }
}
