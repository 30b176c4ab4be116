// The first screen: a drop zone and the examples.
import { button, h, icon } from './dom.ts';
import { examples, paperExamples, paperLog } from './examples.ts';
import { inventedLog } from './invented-log.ts';
import type { Panel } from './panel.ts';
import styles from './welcome.css';

export const welcome: Panel = {
  id: 'welcome',
  title: 'Welcome',
  place: 'step',
  styles,
  shown: ({ log, held }) => !log && !held,
  create({ session }) {
    const cards = examples.map((example) =>
      button(h('span', {}, h('strong', {}, example.name), h('span', {}, example.about)), () =>
        session.act('open', { files: [inventedLog(example)], options: {} }),
      ),
    );
    const links = paperExamples.map((example) => {
      const open = () => session.act('open', { files: [paperLog(example)], options: {}, miner: example.miner });
      return button(example.name, open, { class: 'link' });
    });
    return h(
      'div',
      { class: 'welcome' },
      h('h2', {}, 'See how your process really runs'),
      h(
        'p',
        {},
        'Traceflock finds the model that best explains an event log. It works in this browser, and your log is never uploaded.',
      ),
      h(
        'label',
        { class: 'dropzone', for: 'file' },
        icon('upload'),
        h('strong', {}, 'Drop an event log here, or choose a file'),
        h('span', {}, 'CSV, Excel, XES, MXML or Parquet, plain or compressed'),
      ),
      h('h3', {}, 'Or try a simulated example'),
      h('div', { class: 'examples' }, ...cards),
      h('div', { class: 'papers' }, 'From the papers:', ...links),
      h('slot', { name: 'welcome' }),
    );
  },
};
