// The front of models: size against quality, and a slider to move along it.
import type { Point } from '../../draw/diagram.ts';
import { type MinedModel, tradeOffOf } from '../../model.ts';
import { plot } from '../../views/plot.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { pickIn } from '../session/view.ts';

export const detail: Panel = {
  id: 'detail',
  title: 'Detail',
  place: 'side',
  shown: ({ current }) => (current?.front.models.length ?? 0) > 1,
  create({ session, watch }) {
    const onChoose = (index: number) => session.act('chooseModel', index);
    const slider: HTMLInputElement = h('input', {
      type: 'range',
      min: 0,
      'aria-label': 'Detail',
      oninput: () => onChoose(slider.valueAsNumber),
    });
    const tradeOff = h('div', { class: 'full-only choosable' });
    watch(['model'], (state) => {
      if (!state.current) return;
      const [{ models }, pick] = [state.current.front, pickIn(state, state.current.front)];
      slider.max = `${models.length - 1}`;
      slider.value = `${pick}`;
      slider.setAttribute('aria-valuetext', `Model ${pick + 1} of ${models.length}`);
      const tradeOffs = (models as MinedModel[]).map(tradeOffOf);
      const points = tradeOffs.map(({ size, quality }): Point => [size, quality]);
      const xName = tradeOffs[0].name;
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
