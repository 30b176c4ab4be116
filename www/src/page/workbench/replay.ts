// Cases as dots that move through the model.
import type { Replay } from '#core';
import { pictureOf } from '../../draw/model-diagram.ts';
import { svg, toElement } from '../../draw/svg.ts';
import { counted, formatDuration, formatTime, TIME_UNITS } from '../../format.ts';
import { outlineOf } from '../../model.ts';
import { GraphView } from '../../views/graph-view.ts';
import { choice, note } from '../controls.ts';
import { button, h } from '../dom.ts';
import { whyNoPicture } from '../model/waiting.ts';
import type { Panel } from '../panel.ts';
import { selectedCases } from '../session/view.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';

const EVENTS_SAMPLED = 12_000;
const PLAYING_MILLISECONDS = 45_000;
const POINTS_PER_ARC = 32;

export const replay: Panel = {
  id: 'replay',
  title: 'Replay',
  place: 'tab',
  under: ['model', 'map'],
  canvas: 'model',
  shown: ({ log }) => Boolean(log?.report.period),
  create({ session, watch }) {
    const view = new GraphView();
    const dots = [svg('path', { class: 'halo' }), svg('path', { class: 'dots' })].map(toElement);
    view.layer.append(...dots);
    let draw: (() => void) | undefined;
    const redraw = () => draw?.();
    const slider = h('input', {
      type: 'range',
      min: 0,
      max: 1,
      step: 'any',
      value: 0,
      'aria-label': 'Moment',
      oninput: redraw,
    });
    const mode = choice('Clock', ['All cases start together', 'Calendar time'], redraw);
    const [clock, sample] = [h('span', { class: 'clock number' }), note('')];
    let frame: number | undefined;

    function play(playing: boolean): void {
      if (frame !== undefined) cancelAnimationFrame(frame);
      frame = undefined;
      toggle.textContent = playing ? 'Pause' : 'Play';
      if (!playing) return;
      if (slider.valueAsNumber === 1) slider.valueAsNumber = 0;
      const advance = (before: number) => (now: number) => {
        slider.valueAsNumber += Math.min(Math.max(now - before, 0), 100) / PLAYING_MILLISECONDS;
        redraw();
        if (slider.valueAsNumber >= 1 || !slider.offsetParent) play(false);
        else frame = requestAnimationFrame(advance(now));
      };
      frame = requestAnimationFrame(advance(performance.now()));
    }
    const toggle: HTMLButtonElement = button('Play', () => play(frame === undefined), { class: 'primary' });

    watch(['shown', 'filtering'], async (state, signal) => {
      const { shown } = state;
      const layout = shown?.layout;
      const found =
        layout && (await askModel(session, signal, (log, model) => log.call('replay', model, EVENTS_SAMPLED)));
      view.show(pictureOf(shown));
      draw = undefined;
      dots.forEach((path) => path.removeAttribute('d'));
      toggle.disabled = slider.disabled = !found || found.stays.length === 0;
      if (!found) return void (sample.textContent = whyNoPicture(state) || whyNoAnswer(state));
      const sampled = found.cases < selectedCases(state);
      sample.textContent = `${sampled ? 'A sample of ' : ''}${counted(found.cases, 'case')}`;
      if (toggle.disabled) return;
      const nodes = outlineOf(shown).steps.length;
      const boxes = pictureOf(shown)?.diagram.nodes;
      const alongArc = arcPoints(view);
      const place = (part: number, share: number) =>
        part < nodes
          ? !boxes?.[part].hidden && [layout.nodes[part][0] + 60 * (share - 0.5), layout.nodes[part][1]]
          : alongArc(part - nodes, share);
      draw = () => {
        const together = mode.selectedIndex === 0;
        const now = momentOf(found, slider.valueAsNumber, together);
        const points = found.stays.flatMap(([part, moments, sinceStart]) => {
          const [from, to] = together ? sinceStart : moments;
          const share = (now - from) / (to - from);
          const at = share >= 0 && share < 1 && place(part, share);
          return at ? `M${at[0].toFixed(1)} ${at[1].toFixed(1)}h0` : [];
        });
        dots.forEach((path) => path.setAttribute('d', points.join('')));
        clock.textContent = slider.ariaValueText = together
          ? `${formatDuration(now, state.isWorking)} ${state.isWorking ? 'of working time' : 'after the start'}`
          : `${formatTime(now, session.state.log?.report.zone)} ${session.state.log?.report.zone.name}`;
      };
      draw();
    });
    return h(
      'div',
      { class: 'replay' },
      h('div', { class: 'row bar' }, toggle, slider, clock, mode, sample),
      view.element,
    );
  },
};

/** From a common start the clock speeds up, since most events come early and a few cases run for very long. */
function momentOf({ stays }: Replay, share: number, together: boolean): number {
  const last = stays.reduce(
    (last, [, moments, sinceStart]) => Math.max(last, (together ? sinceStart : moments)[1]),
    -Infinity,
  );
  const unit = Math.min(10 * TIME_UNITS.min, last / 100);
  if (together) return unit * ((last / unit + 1) ** share - 1) || 0;
  const first = stays.reduce((first, [, [from]]) => Math.min(first, from), Infinity);
  return first + share * (last - first);
}

/** The point at a share of an arc's length, if it is drawn. Asking the browser is slow, so each point is asked once. */
function arcPoints(view: GraphView): (arc: number, share: number) => number[] | undefined {
  const lines = [...view.element.querySelectorAll<SVGPathElement>('[data-edge] > .reach')];
  const arcs = new Map(
    lines.map((line) => [Number(line.parentElement?.dataset.edge), { line, known: [] as DOMPoint[] }]),
  );
  return (index, share) => {
    const arc = arcs.get(index);
    if (!arc) return undefined;
    const point = (step: number) =>
      (arc.known[step] ??= arc.line.getPointAtLength((arc.line.getTotalLength() * step) / POINTS_PER_ARC));
    const step = Math.floor(share * POINTS_PER_ARC);
    const [a, b, between] = [point(step), point(step + 1), share * POINTS_PER_ARC - step];
    return [a.x + between * (b.x - a.x), a.y + between * (b.y - a.y)];
  };
}
