import { button, h } from './dom.ts';
import type { Panel } from './panel.ts';

export const reading: Panel = {
  id: 'reading',
  title: 'Reading',
  place: 'step',
  compact: true,
  shown: ({ phase }) => phase === 'reading',
  create({ session, watch }) {
    const bar = h('progress', { 'aria-label': 'Reading' });
    watch(['readFraction'], ({ readFraction }) => (bar.value = readFraction));
    return h(
      'div',
      { class: 'waiting' },
      h('p', {}, 'Reading…'),
      bar,
      button('Cancel', () => session.cancel(), { class: 'full-only' }),
    );
  },
};
