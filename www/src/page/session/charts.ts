// The maps of one log. They need no search, so they are made beside whatever job is running.
import { diagramOf } from '../../draw/model-diagram.ts';
import { anchored, placesIn, type Whole, wholeView } from '../../draw/map-layout.ts';
import { processMap } from '../../engine/analysis.ts';
import type { EventLog } from '../../engine/event-log.ts';
import { layOutDiagram } from '../../engine/export.ts';
import type { Model, ProcessMap } from '../../model.ts';
import { hideTheSame, removesCases } from './filtering.ts';
import type { State } from './state.ts';
import { subjectOf, type View } from './view.ts';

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
  private readonly allCases = new Last<State['filtering'], ProcessMap>(
    (a, b) => a.setup === b.setup && hideTheSame(a.filters, b.filters),
  );
  private readonly wholes = new Last<State['filtering']['filters'], Whole>(hideTheSame);
  private readonly layouts = new Last<unknown[], Model['layout']>(allSame);
  private readonly pairs = new Last<unknown[], [string, string][]>(allSame);

  constructor(private readonly log: EventLog) {}

  /** Tells the map as soon as it is laid out, and again once the net has said what happens side by side. */
  async draw(state: View, signal: AbortSignal, tell: (charted: State['charted']) => void): Promise<void> {
    const [{ log }, { filtering, mapView, net, charted }, subject] = [this, state, subjectOf(state)];
    const ask = (allCases: boolean) => () => processMap(log, allCases);
    const all = this.allCases.get(filtering, ask(true));
    const own = subject === 'selection' && removesCases(filtering.filters) ? this.maps.get(filtering, ask(false)) : all;
    const whole = this.wholes.get(filtering.filters, async () => {
      const diagram = diagramOf(wholeView(await all));
      return anchored(await all, diagram, await layOutDiagram(diagram));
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
      tell({ subject, map, shown: { ...map, layout, view: { ...mapView, concurrent } } });
    };
    const known = net && charted?.shown.view?.concurrent;
    show(known);
    const concurrent = net && (await this.pairs.get([map, net], () => log.call('concurrent', log.loaded(net))));
    if (concurrent !== known) show(concurrent);
  }
}
