// Puts the nodes of a graph without cycles in layers, and orders each layer.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import type { Box } from './measure.ts';

export interface Position {
  /** Only the order matters. */
  x: number;
  y: number;
}

export interface DownwardEdge {
  upper: number;
  lower: number;
  pull: number;
}

export interface Layers {
  nodes: Position[];
  /** For each edge, where it crosses each layer and each gap between layers. */
  passages: Position[][];
}

const GAP = 36;
const TEXT_HEIGHT = 12;
/** Dagre recurses once for each node, so more could overflow a worker's stack. */
const MOST_FOR_DAGRE = 800;

/** `position` is an order in which every edge goes forwards. */
export function layersOf(boxes: Box[], edges: DownwardEdge[], position: number[]): Layers {
  if (boxes.length > MOST_FOR_DAGRE) return plainLayers(boxes, edges, position);
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: GAP - TEXT_HEIGHT });
  boxes.forEach(({ width, height }, node) => graph.setNode(`${node}`, { width, height }));
  edges.forEach(({ upper, lower, pull }, index) =>
    graph.setEdge(`${upper}`, `${lower}`, { weight: pull, width: 1, height: TEXT_HEIGHT, labelpos: 'c' }, `${index}`),
  );
  dagre(graph);
  return {
    nodes: boxes.map((_, node) => graph.node(`${node}`)),
    passages: edges.map(({ upper, lower }, index) =>
      graph.edge(`${upper}`, `${lower}`, `${index}`).points.slice(1, -1),
    ),
  };
}

/** The length of the longest path that ends at each node. */
export function depthsOf(edges: DownwardEdge[], position: number[]): number[] {
  const depth = position.map(() => 0);
  for (const { upper, lower } of edges.toSorted((a, b) => position[a.upper] - position[b.upper])) {
    depth[lower] = Math.max(depth[lower], depth[upper] + 1);
  }
  return depth;
}

/** Each node as high as it can be, in the order of the flow, with no attempt to avoid crossings. */
function plainLayers(boxes: Box[], edges: DownwardEdge[], position: number[]): Layers {
  const depth = depthsOf(edges, position);
  const pitch = boxes.reduce((tallest, box) => Math.max(tallest, box.height), 0) + GAP;
  const at = (x: number, layer: number) => ({ x, y: (layer + 0.5) * pitch - GAP / 2 });
  return {
    nodes: depth.map((layer, node) => at(position[node], layer)),
    passages: edges.map(({ upper, lower }) =>
      Array.from({ length: 2 * (depth[lower] - depth[upper]) - 1 }, (_, i) =>
        at(position[lower], depth[upper] + (i + 1) / 2),
      ),
    ),
  };
}
