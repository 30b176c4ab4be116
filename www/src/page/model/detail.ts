// The front of models: size against quality, and a slider to move along it.
import type { Point } from '../../draw/diagram.ts';
import { sizeOf } from '../../model.ts';
import { plot } from '../../views/plot.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const detail: Panel = {
  id: 'detail',
  title: 'Detail',
  place: 'side',
  compact: true,
  shown: ({ front }) => (front?.models.length ?? 0) > 1,
  create({ session, watch }) {
    const onChoose = (index: number) => session.choose(index);
    const slider: HTMLInputElement = h('input', {
      type: 'range',
      min: 0,
      'aria-label': 'Detail',
      oninput: () => onChoose(slider.valueAsNumber),
    });
    const tradeOff = h('div', { class: 'full-only choosable' });
    watch(['front'], ({ front }) => {
      if (!front) return;
      const { models, pick } = front;
      slider.max = `${models.length - 1}`;
      slider.value = `${pick}`;
      slider.setAttribute('aria-valuetext', `Model ${pick + 1} of ${models.length}`);
      const points = models.map((model): Point => [
        sizeOf(model),
        model.kind === 'net' ? (model.fScore ?? 0) : model.bitsPerTrace,
      ]);
      const xName = models[0].kind === 'net' ? 'F-score by Petri net arcs' : 'Bits per trace by states and arcs';
      fill(tradeOff, plot({ title: `${models.length} models: ${xName}`, xName, points, chosen: pick, onChoose }));
    });
    return h(
      'div',
      { class: 'stack' },
      h('div', { class: 'slider' }, h('span', {}, 'Simple'), slider, h('span', {}, 'Detailed')),
      tradeOff,
    );
  },
};
