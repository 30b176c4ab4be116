// The Map tab, and the controls beside it.
import type { Measure } from '#core';
import { cutOf, hiddenBy, isTime, MEASURES } from '../../draw/map-diagram.ts';
import { counted } from '../../format.ts';
import { mapOf, outlineOf } from '../../model.ts';
import { choice, note } from '../controls.ts';
import { button, field, h } from '../dom.ts';
import { graph } from '../model/graph.ts';
import type { Panel } from '../panel.ts';
import type { View } from '../session/view.ts';

const hasLog = ({ log }: View) => log !== undefined;

export const mapTab: Panel = { ...graph, id: 'map', title: 'Map', needs: 'map', shown: hasLog };

function aboutConcurrency({ net, shown, job, held, options }: View): string {
  const pairs = shown?.view?.concurrent?.length;
  if (pairs)
    return `Dashed: ${counted(pairs, 'pair')} of activities that the net has side by side. Their order varies, and is no rework.`;
  if (net) return pairs === 0 ? 'The net explains no pair of opposite paths as concurrency.' : '';
  if (held || options.miner === 'skeletal')
    return 'Only a sound net can tell activities that happen side by side from rework.';
  return job.kind === 'mining' ? 'Activities that happen side by side will be marked when the search ends.' : '';
}

export const mapControls: Panel = {
  id: 'map-controls',
  title: 'Map',
  place: 'side',
  beside: ['map'],
  shown: hasLog,
  create({ session, watch }) {
    const sliders = (['activities', 'paths'] as const).map((key) => {
      const title = key === 'paths' ? 'Paths' : 'Activities';
      const oninput = () => session.act('viewMap', { [key]: input.valueAsNumber / Number(input.max) });
      const input: HTMLInputElement = h('input', { type: 'range', min: 0, 'aria-label': title, oninput });
      const hidden = note('');
      const range = h('div', { class: 'slider' }, h('span', {}, 'Backbone'), input, h('span', {}, 'All'));
      return { key, input, hidden, element: h('div', {}, h('h3', {}, title), range, hidden) };
    });
    const measures = (['colour', 'text'] as const).map((key) => {
      const title = key === 'text' ? 'Figures' : 'Colour';
      const select: HTMLSelectElement = choice(title, MEASURES, () => session.act('viewMap', { [key]: select.value }));
      return { key, select, element: field(title, select) };
    });
    const concurrency = note('');
    const explain = button('Mark what happens side by side', () => session.attempt(() => session.demand()), {
      title: 'Mines a net, which tells concurrency from rework',
    });

    watch(['asked', 'mapView'], ({ asked, mapView, log }) => {
      for (const { key, select } of measures) {
        select.value = mapView[key] ?? 'events';
        for (const option of select.options) option.disabled = isTime(option.value as Measure) && !log?.report.period;
      }
      const map = mapOf(asked);
      const cut = map && cutOf({ ...map, view: mapView }, outlineOf(map));
      for (const { key, input, hidden } of sliders) {
        input.disabled = !cut?.sliders[key].stops;
        if (!cut) continue;
        input.max = `${cut.sliders[key].stops || 1}`;
        input.value = cut.sliders[key].stops ? `${cut.sliders[key].at}` : '1';
        hidden.textContent = input.ariaValueText = `${hiddenBy(map, cut)[key] ?? 'None hidden'}.`;
      }
    });
    watch(['net', 'shown', 'phase'], (state) => {
      concurrency.textContent = aboutConcurrency(state);
      explain.hidden = Boolean(state.net ?? state.model) || !state.shown || concurrency.textContent !== '';
    });
    return h(
      'div',
      { class: 'stack' },
      ...[...sliders, ...measures].map(({ element }) => element),
      concurrency,
      explain,
    );
  },
};
