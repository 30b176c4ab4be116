import { diagramOf } from '../../draw/model-diagram.ts';
import { GraphView } from '../../views/graph-view.ts';
import { rareArcsOverlay } from '../automaton/rare-arcs.ts';
import { h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const graph: Panel = {
  id: 'model',
  title: 'Model',
  place: 'tab',
  compact: true,
  shown: ({ log, model, reference }) => Boolean(log ?? model) || !reference,
  create({ session, watch }) {
    const view = new GraphView((selection) => session.update({ selection }));
    const waiting = h('p', { class: 'waiting' }, 'Looking for a first model…');
    view.element.append(waiting);
    watch(['model', 'hiddenShare'], (state) =>
      state.model ? view.show(diagramOf(state.model), state.model.layout, rareArcsOverlay(state)) : view.clear(),
    );
    watch(['selection'], ({ selection }) => {
      view.highlight(selection);
      if (selection?.kind === 'node') view.keepInView(selection.index);
    });
    watch(['model', 'phase'], ({ model, phase }) => (waiting.hidden = Boolean(model) || phase !== 'mining'));
    return view.element;
  },
};
