// The Map tab, and the controls beside it.
import type { Measure } from '#core';
import { cutOf, hiddenBy, isTime, MEASURES } from '../../draw/map-diagram.ts';
import { counted } from '../../format.ts';
import { mapOf, type MapView, outlineOf, type ProcessMap } from '../../model.ts';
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

/** The sliders of a map whose boxes are `boxes`, and the choice of what it shows. */
export function mapSettings(boxes: string, change: (changes: MapView) => void) {
  const sliders = (['activities', 'paths'] as const).map((key) => {
    const title = key === 'paths' ? 'Paths' : boxes;
    const oninput = () => change({ [key]: input.valueAsNumber / Number(input.max) });
    const input: HTMLInputElement = h('input', { type: 'range', min: 0, 'aria-label': title, oninput });
    const hidden = note('');
    const range = h('div', { class: 'slider' }, h('span', {}, 'Backbone'), input, h('span', {}, 'All'));
    return { key, input, hidden, element: h('div', {}, h('h3', {}, title), range, hidden) };
  });
  const measures = (['colour', 'text'] as const).map((key) => {
    const title = key === 'text' ? 'Figures' : 'Colour';
    const select: HTMLSelectElement = choice(title, MEASURES, () => change({ [key]: select.value }));
    return { key, select, element: field(title, select) };
  });
  function show(map: ProcessMap | undefined, view: MapView, { log }: View): void {
    for (const { key, select } of measures) {
      select.value = view[key] ?? 'events';
      for (const option of select.options) option.disabled = isTime(option.value as Measure) && !log?.report.period;
    }
    const cut = map && cutOf({ ...map, view }, outlineOf(map));
    for (const { key, input, hidden } of sliders) {
      input.disabled = !cut?.sliders[key].stops;
      if (!cut) continue;
      input.max = `${cut.sliders[key].stops || 1}`;
      input.value = cut.sliders[key].stops ? `${cut.sliders[key].at}` : '1';
      hidden.textContent = input.ariaValueText = `${hiddenBy(map, cut)[key] ?? 'None hidden'}.`;
    }
  }
  return { fields: [...sliders, ...measures].map(({ element }) => element), show };
}

export const mapControls: Panel = {
  id: 'map-controls',
  title: 'Map',
  place: 'side',
  beside: ['map'],
  shown: hasLog,
  create({ session, watch }) {
    const settings = mapSettings('Activities', (changes) => session.act('viewMap', changes));
    const concurrency = note('');
    const explain = button('Mark what happens side by side', () => session.attempt(() => session.demand()), {
      title: 'Mines a net, which tells concurrency from rework',
    });
    watch(['asked', 'mapView'], (state) => settings.show(mapOf(state.asked), state.mapView, state));
    watch(['net', 'shown', 'phase'], (state) => {
      concurrency.textContent = aboutConcurrency(state);
      explain.hidden = Boolean(state.net ?? state.model) || !state.shown || concurrency.textContent !== '';
    });
    return h('div', { class: 'stack' }, ...settings.fields, concurrency, explain);
  },
};
