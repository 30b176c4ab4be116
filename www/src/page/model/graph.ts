import { pictureOf } from '../../draw/model-diagram.ts';
import { GraphView } from '../../views/graph-view.ts';
import { rareArcsOverlay } from '../automaton/rare-arcs.ts';
import type { Panel } from '../panel.ts';
import { whyNoPicture } from './waiting.ts';

export const graph: Panel = {
  id: 'model',
  title: 'Model',
  place: 'tab',
  ownView: 'Counts',
  shown: () => true,
  create({ session, watch }) {
    const view = new GraphView((part) => session.act('choosePart', part));
    watch(['shown', 'hiddenShare'], (state) => view.show(pictureOf(state.shown, rareArcsOverlay(state))));
    watch(
      (state) => [whyNoPicture(state)],
      (state) => view.say(whyNoPicture(state)),
    );
    watch(['chosen', 'shown'], ({ chosen }) => view.highlight(chosen));
    watch(['chosen'], ({ chosen }) => chosen?.kind === 'node' && view.keepInView(chosen.index));
    return view.element;
  },
};
