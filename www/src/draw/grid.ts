// Gives each node of a graph without cycles a layer, and orders each layer so that few edges cross. Dagre does both.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import type { Point } from './diagram.ts';

export interface DownwardEdge {
  upper: number;
  lower: number;
  pull: number;
}

/** Each `x` only says in which order things stand within a layer, or within a gap between two. */
export interface Grid {
  nodes: { layer: number; x: number }[];
  /** For each edge, downwards, the `x` at which it passes in turn through a gap and through a layer. */
  passages: number[][];
}

/** Dagre recurses once for each node, so more could overflow a worker's stack. */
const MOST_NODES = 800;
/** Its time grows faster than the nodes and passages together, and more would take it many seconds. */
const MOST_POINTS = 4000;
/** Its best layers take time in the square of the edges, and are hardly better than its quick ones in a larger graph. */
const MOST_EDGES_FOR_BEST_LAYERS = 200;

/** The length of the longest path that ends at each node. `position` is an order in which every edge goes forwards. */
function depthsOf(edges: DownwardEdge[], position: number[]): number[] {
  const depth = position.map(() => 0);
  for (const { upper, lower } of edges.toSorted((a, b) => position[a.upper] - position[b.upper])) {
    depth[lower] = Math.max(depth[lower], depth[upper] + 1);
  }
  return depth;
}

/** How many layers each edge would pass through, with every node as high as it can be. */
export function passagesOf(edges: DownwardEdge[], position: number[]): number[] {
  const depth = depthsOf(edges, position);
  return edges.map(({ upper, lower }) => depth[lower] - depth[upper] - 1);
}

export function gridOf(edges: DownwardEdge[], position: number[]): Grid {
  const points = passagesOf(edges, position).reduce((sum, passages) => sum + passages + 1, position.length);
  if (position.length > MOST_NODES || points > MOST_POINTS) return plainGrid(edges, position);
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranker: edges.length > MOST_EDGES_FOR_BEST_LAYERS ? 'tight-tree' : 'network-simplex' });
  position.forEach((_, node) => graph.setNode(`${node}`, { width: 1, height: 1 }));
  edges.forEach(({ upper, lower, pull }, edge) => graph.setEdge(`${upper}`, `${lower}`, { weight: pull }, `${edge}`));
  dagre(graph);
  return {
    // Dagre's odd ranks are the gaps.
    nodes: position.map((_, node) => graph.node(`${node}`)).map(({ rank, x }) => ({ layer: rank / 2, x })),
    passages: edges.map(({ upper, lower }, edge) => {
      const points: { x: number }[] = graph.edge(`${upper}`, `${lower}`, `${edge}`).points;
      return points.slice(1, -1).map(({ x }) => x);
    }),
  };
}

/** Each node as high as it can be, in the order of the flow, with no attempt to avoid crossings. */
function plainGrid(edges: DownwardEdge[], position: number[]): Grid {
  const depth = depthsOf(edges, position);
  return {
    nodes: depth.map((layer, node) => ({ layer, x: position[node] })),
    passages: edges.map(({ upper, lower }) => Array(2 * (depth[lower] - depth[upper]) - 1).fill(position[lower])),
  };
}

/**
 * Keeps what lay above or to the left of a node in another drawing, where it had its anchor, from coming below or to the
 * right of it. Edges run straight. `position` must be the order of the anchors, from the top.
 */
export function anchoredGrid(edges: DownwardEdge[], position: number[], anchors: Point[]): Grid {
  const uppers: number[][] = position.map(() => []);
  for (const { upper, lower } of edges) uppers[lower].push(upper);
  const layer = position.map(() => 0);
  let [row, floor, lowest] = [-Infinity, 0, 0];
  for (const node of [...position.keys()].sort((a, b) => position[a] - position[b])) {
    if (anchors[node][1] > row) [row, floor] = [anchors[node][1], lowest];
    layer[node] = uppers[node].reduce((least, upper) => Math.max(least, layer[upper] + 1), floor);
    lowest = Math.max(lowest, layer[node]);
  }
  return {
    nodes: anchors.map(([x], node) => ({ layer: layer[node], x })),
    passages: edges.map(({ upper, lower }) => {
      const [steps, from, to] = [2 * (layer[lower] - layer[upper]), anchors[upper][0], anchors[lower][0]];
      // The nudge keeps an edge on one side of a column of nodes, with longer edges further out.
      return Array.from({ length: steps - 1 }, (_, step) => from + ((to - from) * (step + 1)) / steps + steps / 100);
    }),
  };
}
