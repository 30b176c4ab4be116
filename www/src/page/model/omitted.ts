import { counted } from '../../format.ts';
import { fitOf } from '../../model.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { View } from '../session/view.ts';

const ALWAYS_OPEN = 8;

const omittedFrom = ({ shown }: View): { name: string; events?: number }[] =>
  fitOf(shown)?.leftOut ?? (shown && 'omitted' in shown ? shown.omitted.map((name) => ({ name })) : []);

export const omitted: Panel = {
  id: 'omitted',
  title: 'Left out',
  place: 'side',
  shown: (state) => omittedFrom(state).length > 0,
  create({ watch }) {
    const element = h('details');
    watch(['shown'], (state) => {
      const names = omittedFrom(state);
      element.open = names.length <= ALWAYS_OPEN;
      fill(
        element,
        h(
          'summary',
          {},
          `${counted(names.length, 'activity', 'activities')} of the log ${names.length === 1 ? 'is' : 'are'} not in this model`,
        ),
        h(
          'ul',
          { class: 'chips' },
          ...names.map(({ name, events }) =>
            h('li', {}, name, events !== undefined && ` · ${counted(events, 'event')}`),
          ),
        ),
      );
    });
    return element;
  },
};
