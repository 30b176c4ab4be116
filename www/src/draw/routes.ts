// The curves of edges between placed nodes, and the places of their texts.
import type { DiagramNode, Point } from './diagram.ts';

/** A rectangle by its centre. */
export interface Area {
  centre: Point;
  width: number;
  height: number;
}

export interface PlacedNode extends Area {
  shape: DiagramNode['shape'];
  /** The height of the tallest node in its layer. */
  layerHeight: number;
}

export const LOOP_REACH = 26;

export const rounded = (x: number, y: number): Point => [Math.round(x), Math.round(y)];

/** Where an edge that heads for `toward` leaves a node, and a control point that leads it out of the node's layer. */
export function port({ centre: [x, y], width, height, shape, layerHeight }: PlacedNode, toward: Point): Point[] {
  const [dx, dy] = [toward[0] - x, toward[1] - y];
  if (shape === 'activity') {
    // Edges spread along the side in the order of their headings, so that they neither cross nor share an arrowhead.
    const along = (width / 2 - 8) * (dx / (Math.abs(dx) + width / 2));
    return [
      rounded(x + along, y + (Math.sign(dy) * height) / 2),
      rounded(x + along + (dx - along) / 10, y + Math.sign(dy) * (layerHeight / 2 + 12)),
    ];
  }
  const diamond = shape === 'and' || shape === 'xor';
  const reach = width / 2 / ((diamond ? Math.abs(dx) + Math.abs(dy) : Math.sqrt(dx * dx + dy * dy)) || 1);
  return [rounded(x + dx * reach, y + dy * reach)];
}

export function loop({ centre: [x, y], width, height }: Area): Point[] {
  const [side, rise] = [x + width / 2, Math.min(9, height / 4)];
  return [
    rounded(side, y - rise),
    rounded(side + LOOP_REACH, y - 2 * rise),
    rounded(side + LOOP_REACH, y + 2 * rise),
    rounded(side, y + rise),
  ];
}

/** Bends to one side of its heading, so that two opposite edges do not coincide. */
export function bow([x0, y0]: Point, [x1, y1]: Point, width: number): Point {
  const x = Math.max(0, Math.min(width, (x0 + x1) / 2 + (y1 - y0) / 4));
  return rounded(x, (y0 + y1) / 2 + (y0 === y1 ? Math.sign(x1 - x0) * 70 : 0));
}

/** The point of a B-spline at `t`, where whole numbers are nearest to the control points. */
function onSpline(points: Point[], t: number): Point {
  const [index, u] = [Math.floor(t), t % 1];
  const v = 1 - u;
  const weights = [v * v * v, 4 - 3 * u * u * (2 - u), 4 - 3 * v * v * (2 - v), u * u * u];
  const blend = (axis: 0 | 1) =>
    weights.reduce((sum, weight, i) => sum + weight * points[Math.min(index + i - 1, points.length - 1)][axis], 0) / 6;
  return rounded(blend(0), blend(1));
}

const BAND_HEIGHT = 64;

const overlap = (a: Area, b: Area) =>
  2 * Math.abs(a.centre[1] - b.centre[1]) < a.height + b.height &&
  2 * Math.abs(a.centre[0] - b.centre[0]) < a.width + b.width;

/** The areas that a text must not cover, kept in horizontal bands so that only its neighbours are asked. */
export class Taken {
  private readonly bands = new Map<number, Area[]>();

  private bandsOf({ centre: [, y], height }: Area): Area[][] {
    const bands: Area[][] = [];
    for (let band = Math.floor((y - height / 2) / BAND_HEIGHT); band * BAND_HEIGHT <= y + height / 2; band++) {
      const areas = this.bands.get(band) ?? [];
      this.bands.set(band, areas);
      bands.push(areas);
    }
    return bands;
  }

  add(area: Area): void {
    for (const band of this.bandsOf(area)) band.push(area);
  }

  overlaps(area: Area): boolean {
    return this.bandsOf(area).some((band) => band.some((other) => overlap(area, other)));
  }
}

/** The first place along an edge, from the control point `start` on, where a text covers nothing that is `taken`. */
export function textPlace(points: Point[], start: number, [width, height]: Point, taken?: Taken): Area {
  const at = (t: number): Area => ({ centre: onSpline(points, t), width, height });
  for (const step of [0, 0.25, -0.25, 0.5, -0.5, 0.75, 1, 1.5, 2, 3, 4]) {
    if (start + step < 1 || start + step > points.length - 1.5) continue;
    const area = at(start + step);
    if (!taken?.overlaps(area)) return area;
  }
  return at(start);
}
