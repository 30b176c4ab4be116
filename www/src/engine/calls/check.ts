// A worker's share of a check. The core has no clock, so its work is timed here.
import { Check, type Model } from '#core';

export class TimedCheck extends Check {
  private spent = 0;

  override explore(): number {
    return this.timed(() => super.explore());
  }

  override align(part: number): boolean {
    return this.timed(() => super.align(part));
  }

  milliseconds(): number {
    return this.spent;
  }

  private timed<T>(work: () => T): T {
    const started = performance.now();
    const result = work();
    this.spent += performance.now() - started;
    return result;
  }
}

export const startCheck = (model: Model, variants?: Uint8Array): TimedCheck => new TimedCheck(model, variants);
