// Places a graph without cycles from top to bottom: ranks.ts chooses the layers, untangle.ts the order within them, and
// straighten.ts the positions.
import { type DownwardEdge, ranksOf } from './ranks.ts';
import { join, type Spot, straighten } from './straighten.ts';
import { member, type Member, tie, untangle } from './untangle.ts';

export interface LayeredGraph {
  /** The room that each node needs, with half the gap on each side. */
  nodes: { width: number; height: number }[];
  edges: DownwardEdge[];
  /** An order of the nodes in which every edge goes forwards. */
  position: number[];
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

export function inLayers({ nodes: sizes, edges, position, gap, room }: LayeredGraph): Layers {
  const ranks = ranksOf(edges, position);
  const members = ranks.map((rank) => member(rank));
  const chains = edges.map(({ upper, lower, pull }) => {
    const between = Array.from({ length: ranks[lower] - ranks[upper] - 1 }, (_, nth) => member(ranks[upper] + nth + 1));
    const chain = [members[upper], ...between, members[lower]];
    chain.slice(1).forEach((next, nth) => tie(chain[nth], next, pull));
    return chain;
  });
  const layers = untangle(members);

  const heights = layers.map(() => 0);
  ranks.forEach((rank, node) => (heights[rank] = Math.max(heights[rank], sizes[node].height)));
  let bottom = -gap;
  const tops = heights.map((height) => (bottom += gap + height) - height);
  const across = ({ layer, place }: Member) => (place + 0.5) / layers[layer].length;
  const spotOf = (one: Member, width: number): Spot => ({
    x: across(one),
    y: tops[one.layer] + heights[one.layer] / 2,
    width,
    links: [],
  });

  const nodes = members.map((one, node) => spotOf(one, sizes[node].width));
  const passages = chains.map((chain, edge) => {
    const { upper, lower, pull } = edges[edge];
    const count = 2 * chain.length - 3;
    const route = Array.from({ length: count }, (_, nth): Spot => {
      const [before, next, width] = [chain[nth >> 1], chain[(nth >> 1) + 1], room(edge, nth, count)];
      if (nth % 2) return spotOf(next, width);
      return { x: (across(before) + across(next)) / 2, y: tops[next.layer] - gap / 2, width, links: [] };
    });
    [...route, nodes[lower]].forEach((spot, nth) =>
      join(route[nth - 1] ?? nodes[upper], spot, pull * (nth % count ? 3 : 1)),
    );
    return route;
  });

  const all = [...nodes, ...passages.flat()];
  straighten(all);
  const left = all.reduce((left, spot) => Math.min(left, spot.x - spot.width / 2), Infinity);
  for (const spot of all) spot.x -= left;
  return { nodes, passages, width: all.reduce((right, spot) => Math.max(right, spot.x + spot.width / 2), 0) };
}
