import { button, h } from './dom.ts';
import type { Panel } from './panel.ts';

export const reading: Panel = {
  id: 'reading',
  title: 'Reading',
  place: 'step',
  shown: ({ phase }) => phase === 'reading',
  create({ session, watch }) {
    const bar = h('progress', { 'aria-label': 'Reading' });
    watch(['job'], ({ job }) => (bar.value = job.kind === 'reading' ? job.fraction : Number(job.kind === 'opening')));
    return h(
      'div',
      { class: 'waiting' },
      h('p', {}, 'Reading…'),
      bar,
      button('Cancel', () => session.act('cancel'), { class: 'full-only' }),
    );
  },
};
