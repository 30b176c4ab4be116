import { counted } from '../../format.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

const ALWAYS_OPEN = 8;

export const omitted: Panel = {
  id: 'omitted',
  title: 'Left out',
  place: 'side',
  compact: true,
  shown: ({ model }) => model?.kind === 'net' && model.omitted.length > 0,
  create({ watch }) {
    const element = h('details');
    watch(['model'], ({ model }) => {
      const names = model?.kind === 'net' ? model.omitted : [];
      element.open = names.length <= ALWAYS_OPEN;
      fill(
        element,
        h(
          'summary',
          {},
          `${counted(names.length, 'activity', 'activities')} of the log ${names.length === 1 ? 'is' : 'are'} not in this model`,
        ),
        h('ul', { class: 'chips' }, ...names.map((name) => h('li', {}, name))),
      );
    });
    return element;
  },
};
