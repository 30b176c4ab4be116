// Places a BPMN process from left to right, with flows that bend at right angles as editors draw them.
import type { Placement, Process } from '#core';
import type { Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { inLayers } from './layers.ts';
import { passagesOf } from './grid.ts';
import type { Spot } from './straighten.ts';

const MARGIN = 40;
const COLUMN_GAP = 56;
const NODE_GAP = 30;
const FLOW_GAP = 20;
/** Once flows pass through columns this often in all, the longer rest share a few lanes below the process. */
const MOST_PASSAGES = 10_000;
const SHARED_LANES = 12;

function sizeOf({ kind, name }: Process['nodes'][number]): { width: number; height: number } {
  if (name === null) return kind.endsWith('Event') ? { width: 36, height: 36 } : { width: 50, height: 50 };
  // Editors wrap a name at about fourteen letters.
  return { width: 120, height: Math.max(80, 20 + 16 * Math.ceil(name.length / 14)) };
}

export function placeProcess({ nodes, flows }: Process): Placement {
  const position = flowOrder({
    title: '',
    nodes: nodes.map((_, node) => ({ shape: node === 0 ? 'start' : 'activity', weight: 1, title: '' })),
    edges: flows.map(([from, to]) => ({ from, to, weight: 1, title: '' })),
  });
  const edges = flows.map((ends) => {
    const [upper, lower] = ends.toSorted((a, b) => position[a] - position[b]);
    return { upper, lower, pull: 1 };
  });
  const passages = passagesOf(edges, position);
  let total = 0;
  const shortestFirst = [...edges.keys()].sort((a, b) => passages[a] - passages[b]);
  const routed = shortestFirst.filter((flow) => (total += passages[flow]) <= MOST_PASSAGES);

  const sizes = nodes.map(sizeOf);
  const layers = inLayers({
    nodes: sizes.map(({ width, height }) => ({ width: height + NODE_GAP, height: width })),
    edges: routed.map((flow) => edges[flow]),
    position,
    gap: COLUMN_GAP,
    room: (_, nth) => (nth % 2 ? FLOW_GAP : 0),
  });
  const turned = ({ x, y }: Spot) => ({ x: y + MARGIN, y: Math.round(x) + MARGIN });
  const boxes = layers.nodes.map((spot, node) => ({ ...turned(spot), ...sizes[node] }));
  const lanes = new Map(routed.map((flow, nth) => [flow, layers.passages[nth].map(turned)]));

  const columnWidths = new Map<number, number>();
  for (const { x, width } of boxes) columnWidths.set(x, Math.max(width, columnWidths.get(x) ?? 0));
  const sharedLane = (left: number, right: number) => {
    const y = Math.round(layers.width) + MARGIN + FLOW_GAP * (1 + (left % SHARED_LANES));
    const beside = ({ x }: { x: number }, side: number) => x + (side * ((columnWidths.get(x) ?? 0) + COLUMN_GAP)) / 2;
    return [beside(boxes[left], 1), boxes[right].x, beside(boxes[right], -1)].map((x) => ({ x, y }));
  };

  const route = ({ upper: left, lower: right }: (typeof edges)[number], flow: number): Point[] => {
    const [from, to] = [boxes[left], boxes[right]];
    // A flow changes its height only in the gaps between columns, where there are no shapes.
    const inner = lanes.get(flow) ?? sharedLane(left, right);
    const points: Point[] = [[from.x + from.width / 2, from.y]];
    for (let gap = 0; gap < inner.length; gap += 2) {
      const [y, next] = [points[points.length - 1][1], (inner[gap + 1] ?? to).y];
      const x = inner[gap].x + 6 * (left % 7) - 18;
      if (next !== y) points.push([x, y], [x, next]);
    }
    points.push([to.x - to.width / 2, to.y]);
    return left === flows[flow][0] ? points : points.reverse();
  };
  return {
    nodes: boxes.map(({ x, y, width, height }) => [
      Math.round(x - width / 2),
      Math.round(y - height / 2),
      width,
      height,
    ]),
    flows: edges.map(route).map((points) => points.map(([x, y]) => [Math.round(x), Math.round(y)])),
  };
}
