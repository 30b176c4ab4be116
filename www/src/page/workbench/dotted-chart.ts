// A dot for each event, with time across and a row for each case.
import { formatDate, formatDuration, formatTime, TIME_UNITS } from '../../format.ts';
import { inWorkingTime } from '../../words/time.ts';
import { choice, note } from '../controls.ts';
import { fill, h } from '../dom.ts';
import type { PanelContext } from '../panel.ts';

const [WIDTH, HEIGHT] = [560, 180];
/** Okabe and Ito's colours, which stay apart with any colour blindness and on either background, and then grey. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#8b95a5'];

export function dottedChart({ watch }: PanelContext): HTMLElement {
  const canvas = h('canvas', { class: 'dotted', width: WIDTH, height: HEIGHT, role: 'img' });
  const [axis, legend, order] = [h('div', { class: 'axis note' }), h('ul', { class: 'legend' }), note('')];
  const mode = choice('Time axis', ['Calendar time', 'Time since the case began'], () => draw());

  const draw = watch(['filtering'], async ({ log, isWorking }, signal) => {
    const relative = mode.selectedIndex === 1;
    const chart = await log?.call('dotted', { width: WIDTH, height: HEIGHT, relative });
    if (!chart || signal.aborted) return;
    const { range, activities, cells } = chart;
    const colours = [...COLOURS.slice(0, activities.length), COLOURS[COLOURS.length - 1]];
    const channels = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).concat(255));
    const image = new ImageData(WIDTH, HEIGHT);
    cells.forEach((cell, index) => cell > 0 && image.data.set(channels[cell - 1], 4 * index));
    canvas.getContext('2d')?.putImageData(image, 0, 0);

    const length = range[1] - range[0];
    const inZone = length > 5 * TIME_UNITS.d ? formatDate : formatTime;
    const format = (time: number) => (relative ? formatDuration(time, isWorking) : inZone(time, log?.report.zone));
    fill(axis, ...[0, 1, 2, 3, 4].map((quarter) => h('span', {}, format(range[0] + (length * quarter) / 4))));
    order.textContent = `A dot for each event. Cases run downwards by their ${relative ? `duration${inWorkingTime(isWorking)}` : 'start'}.`;
    canvas.ariaLabel = `Dotted chart from ${range.map(format).join(' to ')}. The tab Cases lists the same events.`;
    const names = cells.includes(activities.length + 1) ? [...activities, 'Other activities'] : activities;
    const entries = names.map((name, index) => {
      const swatch = h('i', { class: 'swatch' });
      swatch.style.background = colours[index];
      return h('li', {}, swatch, name);
    });
    fill(legend, ...entries);
  });
  return h('div', {}, h('div', { class: 'row spread' }, order, mode), canvas, axis, legend);
}
