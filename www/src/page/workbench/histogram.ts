import type { Bin, Bounds } from '#core';
import { counted } from '../../format.ts';
import { meter } from '../controls.ts';
import { button, h } from '../dom.ts';
import { exactDuration } from './filter-text.ts';

/** A bar for each bin, of things that are called `unit`. With `choose`, the bars are buttons. */
export function histogram(bins: Bin[], unit: string, choose?: (range: Bounds) => void): HTMLElement {
  const most = Math.max(...bins.map(({ cases }) => cases));
  const bars = bins.map(({ from, to, cases }) => {
    const range = to === null ? `${exactDuration(from)} or more` : `${exactDuration(from)} to ${exactDuration(to)}`;
    const bar = choose
      ? button('', () => choose({ atLeast: from, under: to ?? undefined }), { disabled: cases === 0 })
      : h('div');
    bar.append(h('span', {}, range), meter(cases / most), h('span', {}, counted(cases, unit)));
    return bar;
  });
  return h('div', { class: 'histogram' }, ...bars);
}
