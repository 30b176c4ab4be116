// The maps of one log. They need no search, so they are made beside whatever job is running.
import { diagramOf } from '../../draw/model-diagram.ts';
import { anchored, placesIn, type Whole, wholeView } from '../../draw/map-layout.ts';
import type { EventLog } from '../../engine/event-log.ts';
import { layOutDiagram } from '../../engine/export.ts';
import type { Model, ProcessMap } from '../../model.ts';
import { hideTheSame, removesCases } from './filtering.ts';
import type { State } from './state.ts';
import type { View } from './view.ts';

/** Remembers its last answer, for as long as it is asked the same. A failure is forgotten. */
class Last<Key, Answer> {
  private known?: { key: Key; answer: Promise<Answer> };

  constructor(private readonly isSame: (a: Key, b: Key) => boolean = Object.is) {}

  get(key: Key, ask: () => Promise<Answer>): Promise<Answer> {
    if (this.known && this.isSame(this.known.key, key)) return this.known.answer;
    const known = (this.known = { key, answer: ask() });
    known.answer.catch(() => this.known === known && (this.known = undefined));
    return known.answer;
  }
}

const allSame = (a: unknown[], b: unknown[]) => a.every((value, index) => value === b[index]);

export class Charts {
  private readonly maps = new Last<State['filtering'], ProcessMap>();
  private readonly wholes = new Last<State['filtering']['filters'], Whole>(hideTheSame);
  private readonly layouts = new Last<unknown[], Model['layout']>(allSame);
  private readonly pairs = new Last<unknown[], [string, string][]>(allSame);

  constructor(private readonly log: EventLog) {}

  /** Tells the map as soon as it is laid out, and again once the net has said what happens side by side. */
  async draw(
    { filtering, mapView, net, charted }: View,
    signal: AbortSignal,
    tell: (charted: State['charted']) => void,
  ) {
    const { log } = this;
    const own = this.maps.get(filtering, () => log.call('map', false) as Promise<ProcessMap>);
    const whole = this.wholes.get(filtering.filters, async () => {
      const all = await (removesCases(filtering.filters) ? (log.call('map', true) as Promise<ProcessMap>) : own);
      const diagram = diagramOf(wholeView(all));
      return anchored(all, diagram, await layOutDiagram(diagram));
    });
    const [map, reference] = await Promise.all([own, whole]);
    signal.throwIfAborted();
    const layout = await this.layouts.get([map, mapView.activities], async () => {
      const diagram = diagramOf({ ...map, view: { activities: mapView.activities } });
      const { layout, anchors } = placesIn(reference, diagram);
      return layout ?? layOutDiagram(diagram, undefined, { anchors });
    });
    const show = (concurrent?: [string, string][]) => {
      signal.throwIfAborted();
      tell({ map, shown: { ...map, layout, view: { ...mapView, concurrent } } });
    };
    const known = net && charted?.shown.view?.concurrent;
    show(known);
    const concurrent = net && (await this.pairs.get([map, net], () => log.call('concurrent', log.loaded(net))));
    if (concurrent !== known) show(concurrent);
  }
}
