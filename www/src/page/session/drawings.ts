// Gets models laid out for the page: the newest while they stream in, and a whole front ahead of the Detail slider.
import { laidOut } from '../../engine/export.ts';
import type { Drawn, Model } from '../../model.ts';

/** Passing models take the cores from the search, so each is followed by a rest this many times as long as it took. */
const REST = 8;

/** Gives the function that takes passing models. Of those that come during a layout or a rest, it draws the newest. */
export function drawingNewest(draw: (model: Drawn) => void, signal: AbortSignal): (model: Model) => Promise<void> {
  let newest: Model | undefined;
  return async (model) => {
    const isBusy = newest !== undefined;
    newest = model;
    if (isBusy) return;
    for (let drawn; drawn !== newest && !signal.aborted;) {
      const started = performance.now();
      draw(await laidOut((drawn = newest), signal));
      await new Promise((resolve) => setTimeout(resolve, REST * (performance.now() - started)));
    }
    newest = undefined;
  };
}

export class Drawings {
  /** The signal is that of a layout which is still under way. */
  private readonly known = new WeakMap<Model, { drawn: Promise<Drawn>; signal?: AbortSignal }>();

  of(model: Model, signal: AbortSignal): Promise<Drawn> {
    const known = this.known.get(model);
    if (known && !known.signal?.aborted) return known.drawn;
    const drawn = laidOut(model, signal);
    this.known.set(model, { drawn, signal });
    drawn.then(
      () => this.known.set(model, { drawn }),
      () => signal.aborted || this.known.delete(model),
    );
    return drawn;
  }

  /** Lays out a front's models, the nearest to `pick` first. */
  async prepare(models: Model[], pick: number, signal: AbortSignal): Promise<void> {
    for (const index of [...models.keys()].sort((a, b) => Math.abs(a - pick) - Math.abs(b - pick))) {
      if (!signal.aborted) await this.of(models[index], signal);
    }
  }
}
