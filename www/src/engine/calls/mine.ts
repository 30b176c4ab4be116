// A worker's share of a search.
import { type MineOptions, Miner, type Model, type Progress } from '#core';

export class SearchShare extends Miner {
  private done = false;
  /** Whether the best model has changed since it was last told, and the time before which it is not told again. */
  private untold = true;
  private quietUntil = 0;

  /** Runs a first round, with a further budget if the last one is spent, and returns its report. */
  resumeSearch(): Uint8Array {
    if (this.done) this.keepImproving();
    return this.step();
  }

  /** Ends a round and, unless it was the last, runs the next: one message each way for a round. */
  nextRound(
    reports: Uint8Array[],
    { last, withBest }: { last: boolean; withBest: boolean },
    tell?: (progress: Progress, best?: Model) => void,
  ): Uint8Array | undefined {
    const progress = this.exchange(reports);
    this.done = progress.done;
    this.untold ||= progress.improved;
    const ends = progress.done || last;
    tell?.(progress, withBest && !ends ? this.freshBest() : undefined);
    return ends ? undefined : this.step();
  }

  /** The best model, if it is new. Measuring it holds up all workers, so that gets a twentieth of the time at most. */
  private freshBest(): Model | undefined {
    const started = performance.now();
    if (!this.untold || started < this.quietUntil) return undefined;
    const model = this.best();
    this.untold = false;
    this.quietUntil = started + Math.max(400, 20 * (performance.now() - started));
    return model;
  }
}

export const startSearch = (variants: Uint8Array, options: MineOptions, worker: number, workers: number): SearchShare =>
  new SearchShare(variants, options, worker, workers);
