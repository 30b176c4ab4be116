// Places a graph without cycles from top to bottom: grid.ts chooses the layers and the order within them, and
// straighten.ts the positions.
import type { Point } from './diagram.ts';
import { anchoredGrid, type DownwardEdge, gridOf } from './grid.ts';
import { join, type Spot, straighten } from './straighten.ts';

/** An anchored drawing answers a slider, so a huge one is straightened less. */
const WORK_FOR_A_SLIDER = 150_000;

export interface LayeredGraph {
  /** The room that each node needs, with half the gap on each side. */
  nodes: { width: number; height: number }[];
  edges: DownwardEdge[];
  /** An order of the nodes in which every edge goes forwards. */
  position: number[];
  /** Where the nodes lay in an earlier drawing, whose order is then kept. */
  anchors?: Point[];
  /** The least height between two layers. */
  gap: number;
  /** The room that an edge needs at the `nth` of its `count` passages. */
  room(edge: number, nth: number, count: number): number;
}

export interface Layers {
  nodes: Spot[];
  /** For each edge, downwards, where it passes in turn through a gap between layers and through a layer. */
  passages: Spot[][];
  /** All lies between 0 and this. */
  width: number;
}

export function inLayers({ nodes: sizes, edges, position, anchors, gap, room }: LayeredGraph): Layers {
  const grid = anchors ? anchoredGrid(edges, position, anchors) : gridOf(edges, position);
  const heights: number[] = Array(grid.nodes.reduce((most, { layer }) => Math.max(most, layer + 1), 0)).fill(0);
  grid.nodes.forEach(({ layer }, node) => (heights[layer] = Math.max(heights[layer], sizes[node].height)));
  let bottom = -gap;
  const tops = heights.map((height) => (bottom += gap + height) - height);
  const middle = (layer: number) => tops[layer] + heights[layer] / 2;

  const nodes = grid.nodes.map(({ layer, x }, node): Spot => ({
    x,
    y: middle(layer),
    width: sizes[node].width,
    links: [],
  }));
  const passages = grid.passages.map((xs, edge) => {
    const { upper, lower, pull } = edges[edge];
    const count = xs.length;
    const route = xs.map((x, nth): Spot => {
      const layer = grid.nodes[upper].layer + 1 + (nth >> 1);
      return { x, y: nth % 2 ? middle(layer) : tops[layer] - gap / 2, width: room(edge, nth, count), links: [] };
    });
    [...route, nodes[lower]].forEach((spot, nth) =>
      join(route[nth - 1] ?? nodes[upper], spot, pull * (nth % count ? 3 : 1)),
    );
    return route;
  });

  const all = [...nodes, ...passages.flat()];
  straighten(all, anchors && WORK_FOR_A_SLIDER);
  const left = all.reduce((left, spot) => Math.min(left, spot.x - spot.width / 2), Infinity);
  for (const spot of all) spot.x -= left;
  return { nodes, passages, width: all.reduce((right, spot) => Math.max(right, spot.x + spot.width / 2), 0) };
}
