// Gets models laid out for the page: the newest while they stream in, and a whole front ahead of the Detail slider.
import { laidOut } from '../engine/export.ts';
import type { Front, Model } from '../model.ts';

type Drawn = Awaited<ReturnType<typeof laidOut>>;

/** Passing models take the cores from the search, so each is followed by a rest this many times as long as it took. */
const REST = 8;

export class Drawings {
  private readonly finished = new WeakMap<Model, Drawn>();
  private readonly underWay = new Map<Model, Promise<Drawn>>();
  private pending = new AbortController();
  private wanted?: Model;
  private streaming?: AbortController;

  constructor(private readonly draw: (model: Drawn) => void) {}

  /** Draws a passing model. Of those that come during its layout and the rest after it, only the newest is drawn. */
  async offer(model: Model): Promise<void> {
    this.wanted = model;
    if (this.streaming) return;
    const { signal } = (this.streaming = new AbortController());
    try {
      for (let drawn; !signal.aborted && drawn !== this.wanted && this.wanted;) {
        const started = performance.now();
        drawn = this.wanted;
        this.draw(await laidOut(drawn, signal));
        await new Promise((resolve) => setTimeout(resolve, REST * (performance.now() - started)));
      }
    } finally {
      if (!signal.aborted) this.streaming = undefined;
    }
  }

  /** Draws a model, unless another is asked for meanwhile. */
  async show(model: Model): Promise<void> {
    this.endStream();
    this.wanted = model;
    const drawn = await this.layOut(model);
    if (this.wanted === model) this.draw(drawn);
  }

  /** Lays out a front's models, the nearest to its pick first. */
  async prepare({ models, pick }: Front): Promise<void> {
    const { signal } = this.pending;
    for (const index of [...models.keys()].sort((a, b) => Math.abs(a - pick) - Math.abs(b - pick))) {
      if (!signal.aborted) await this.layOut(models[index]);
    }
  }

  /** Abandons all layouts that are under way. */
  clear(): void {
    this.endStream();
    this.wanted = undefined;
    this.underWay.clear();
    this.pending.abort();
    this.pending = new AbortController();
  }

  private endStream(): void {
    this.streaming?.abort();
    this.streaming = undefined;
  }

  private async layOut(model: Model): Promise<Drawn> {
    const known = this.finished.get(model) ?? this.underWay.get(model);
    if (known) return known;
    const layout = laidOut(model, this.pending.signal);
    this.underWay.set(model, layout);
    try {
      this.finished.set(model, await layout);
      return await layout;
    } finally {
      if (this.underWay.get(model) === layout) this.underWay.delete(model);
    }
  }
}
