// A small line plot with two axes, for the side of the model.
import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { curveLinear, curveStepAfter, line } from 'd3-shape';
import type { Point } from '../draw/diagram.ts';
import { svg, toElement } from '../draw/svg.ts';

export interface Plot {
  /** The text alternative. */
  title: string;
  xName: string;
  points: Point[];
  /** Draws the values as holding until they change, and without dots. */
  steps?: boolean;
  /** The index of the point to stress. */
  chosen?: number;
  /** Called with the point that lies nearest to a click. */
  onChoose?(index: number): void;
}

const [WIDTH, HEIGHT] = [288, 116];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 10, 8, HEIGHT - 30];

export function plot({ title, xName, points, steps, chosen, onChoose }: Plot): SVGElement {
  const span = (axis: 0 | 1) => extent(points, (point) => point[axis]) as [number, number];
  const x = scaleLinear(span(0), [LEFT + 4, RIGHT]);
  const y = scaleLinear(span(1), [BOTTOM, TOP]).nice(3);
  const placed = points.map(([across, up]): Point => [x(across), y(up)]);
  const yText = span(1)[0] === span(1)[1] ? (value: number) => value.toPrecision(3) : y.tickFormat(3);
  const xText = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 }).format;
  const element = toElement(
    svg(
      'svg',
      { class: 'plot', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': title },
      ...y
        .ticks(3)
        .flatMap((tick) => [
          svg('line', { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
          svg('text', { x: LEFT - 5, y: y(tick) + 3.5, 'text-anchor': 'end' }, yText(tick)),
        ]),
      ...x
        .ticks(4)
        .filter(Number.isInteger)
        .map((tick) => svg('text', { x: x(tick), y: BOTTOM + 14 }, xText(tick))),
      svg('text', { x: (LEFT + RIGHT) / 2, y: HEIGHT - 2 }, xName),
      svg('path', { d: line().curve(steps ? curveStepAfter : curveLinear)(placed) ?? '' }),
      ...(steps ? [] : placed).map(([cx, cy]) => svg('circle', { cx, cy, r: 2.5 })),
      chosen !== undefined && svg('circle', { class: 'chosen', cx: placed[chosen][0], cy: placed[chosen][1], r: 5 }),
    ),
  );
  element.addEventListener('click', (event) => {
    const { left, width } = element.getBoundingClientRect();
    const distances = placed.map(([across]) => Math.abs(across - ((event.clientX - left) * WIDTH) / width));
    onChoose?.(distances.indexOf(Math.min(...distances)));
  });
  return element;
}
