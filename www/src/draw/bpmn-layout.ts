// Places a BPMN process from left to right, with flows that bend at right angles as editors draw them.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import type { Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';

/** As src/export/bpmn.rs gives it. */
export interface Process {
  nodes: { kind: string; name: string | null }[];
  flows: [from: number, to: number][];
}

const RANK_GAP = 56;

function sizeOf({ kind, name }: Process['nodes'][number]): { width: number; height: number } {
  if (name === null) return kind.endsWith('Event') ? { width: 36, height: 36 } : { width: 50, height: 50 };
  // Editors wrap a name at about fourteen letters.
  return { width: 120, height: Math.max(80, 20 + 16 * Math.ceil(name.length / 14)) };
}

export function placeProcess({ nodes, flows }: Process) {
  const position = flowOrder({
    title: '',
    nodes: nodes.map((_, node) => ({ shape: node === 0 ? 'start' : 'activity', weight: 1, title: '' })),
    edges: flows.map(([from, to]) => ({ from, to, weight: 1, title: '' })),
  });
  const forward = flows.map(([from, to]) => (position[from] < position[to] ? [from, to] : [to, from]));
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', ranksep: RANK_GAP, nodesep: 30, edgesep: 36, marginx: 40, marginy: 40 });
  nodes.forEach((node, index) => graph.setNode(`${index}`, sizeOf(node)));
  forward.forEach(([left, right], index) => graph.setEdge(`${left}`, `${right}`, {}, `${index}`));
  dagre(graph);

  const boxes = nodes.map((_, index) => graph.node(`${index}`));
  const route = ([left, right]: number[], index: number): Point[] => {
    const [from, to] = [boxes[left], boxes[right]];
    // Dagre's inner points lie in turn in a gap between two columns and in a column. A flow changes its height only
    // in the gaps, where there are no shapes.
    const inner: { x: number; y: number }[] = graph.edge(`${left}`, `${right}`, `${index}`).points.slice(1, -1);
    const points: Point[] = [[from.x + from.width / 2, from.y]];
    for (let gap = 0; gap < inner.length; gap += 2) {
      const [y, next] = [points[points.length - 1][1], (inner[gap + 1] ?? to).y];
      const x = inner[gap].x + 6 * (left % 7) - 18;
      if (next !== y) points.push([x, y], [x, next]);
    }
    points.push([to.x - to.width / 2, to.y]);
    return left === flows[index][0] ? points : points.reverse();
  };
  return {
    nodes: boxes.map(({ x, y, width, height }) => [x - width / 2, y - height / 2, width, height].map(Math.round)),
    flows: forward.map(route).map((points) => points.map((point) => point.map(Math.round))),
  };
}
