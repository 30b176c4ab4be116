// Places a diagram in layers from top to bottom. It runs in a worker.
//
// Dagre chooses the layers and the order within them, and straighten.ts the positions. Dagre is given no cycles: edges
// against the main flow are turned round first. In a dense diagram it is given only the frequent edges, and the rest
// become faint bows, since a lane for each would bury the flow and take minutes to find.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import { type Diagram, type DiagramEdge, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { type Box, boxOf, SMALL_SIZE, textWidth } from './measure.ts';
import { join, type Spot, straighten } from './straighten.ts';

const MARGIN = 16;
const LOOP_REACH = 26;
const NODE_GAP = 20;
const EDGE_GAP = 14;
/** Limits on the routed edges: their number, and how often in all they pass through a layer. */
const mostEdges = (nodes: number) => 24 + 1.5 * nodes;
const MOST_PASSAGES = 1500;

const rounded = ({ x, y }: { x: number; y: number }): Point => [Math.round(x), Math.round(y)];
const textRoom = (edge: DiagramEdge) => (edge.text ? Math.max(34, textWidth(edge.text, SMALL_SIZE)) : 0);
const pullOf = (edge: DiagramEdge) => 1 + Math.round(8 * edge.weight * edge.weight) + (edge.carries ? 3 : 0);

export function layOut(diagram: Diagram): Layout {
  const boxes = diagram.nodes.map(boxOf);
  const position = flowOrder(diagram);
  const downward = diagram.edges.map(({ from, to }) => (position[from] < position[to] ? [from, to] : [to, from]));
  const routed = edgesToRoute(diagram, downward, position);

  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 24, marginy: MARGIN });
  boxes.forEach(({ width, height }, node) => graph.setNode(`${node}`, { width, height }));
  for (const index of routed) {
    const label = { weight: pullOf(diagram.edges[index]), width: 1, height: 12, labelpos: 'c' };
    graph.setEdge(`${downward[index][0]}`, `${downward[index][1]}`, label, `${index}`);
  }
  dagre(graph);

  const loopRoom = boxes.map(() => 0);
  for (const edge of diagram.edges) if (edge.from === edge.to) loopRoom[edge.from] = LOOP_REACH + textRoom(edge);
  const spotAt = ({ x, y }: { x: number; y: number }, width: number): Spot => ({ x, y, width, links: [] });
  const spots = boxes.map(({ width }, node) => spotAt(graph.node(`${node}`), width + 2 * loopRoom[node] + NODE_GAP));
  const routes = new Map<number, Spot[]>();
  for (const index of routed) {
    const [edge, [upper, lower]] = [diagram.edges[index], downward[index]];
    const passages: Spot[] = graph.edge(`${upper}`, `${lower}`, `${index}`).points.slice(1, -1);
    // The text goes in the gap between layers that is nearest to the edge's source.
    const worded = upper === edge.from ? 0 : passages.length - 1;
    const route = passages.map((point, i) => spotAt(point, Math.max(EDGE_GAP, i === worded ? textRoom(edge) + 6 : 0)));
    [...route, spots[lower]].forEach((spot, i) =>
      join(route[i - 1] ?? spots[upper], spot, pullOf(edge) * (i % route.length ? 3 : 1)),
    );
    routes.set(index, upper === edge.from ? route : route.reverse());
  }
  const all = [...spots, ...[...routes.values()].flat()];
  straighten(all);
  const left = all.reduce((left, spot) => Math.min(left, spot.x - spot.width / 2), Infinity) - MARGIN;
  const width = Math.ceil(
    all.reduce((right, spot) => Math.max(right, spot.x + spot.width / 2), -Infinity) + MARGIN - left,
  );
  const placed = ({ x, y }: Spot) => rounded({ x: x - left, y });

  const nodes = spots.map(placed);
  const edges = diagram.edges.map((edge, index): Layout['edges'][number] => {
    const { from, to } = edge;
    if (from === to) return loop(nodes[from], boxes[from], textRoom(edge));
    const between = routes.get(index)?.map(placed) ?? [bow(nodes[from], nodes[to], width)];
    const leaving = port(diagram, from, nodes[from], boxes[from], between[0]);
    const entering = port(diagram, to, nodes[to], boxes[to], between[between.length - 1]).reverse();
    const points = [...leaving, ...between, ...entering];
    return { points, text: onSpline(points, leaving.length), ...(routes.has(index) ? {} : { faint: true }) };
  });
  return { version: LAYOUT_VERSION, width, height: Math.ceil(graph.graph().height), nodes, edges };
}

/** Each node's heaviest way in and out, every edge at a gateway or place, and then the heaviest that there is room for. */
function edgesToRoute({ nodes, edges }: Diagram, downward: number[][], position: number[]): number[] {
  const heaviestFirst = [...edges.keys()].filter((index) => edges[index].from !== edges[index].to);
  heaviestFirst.sort((a, b) => edges[b].weight - edges[a].weight);
  const [left, entered] = [new Set<number>(), new Set<number>()];
  const isJunction = (node: number) => ['and', 'xor', 'place'].includes(nodes[node].shape);
  const needed = new Set<number>();
  for (const index of heaviestFirst) {
    const { from, to } = edges[index];
    if (!left.has(from) || !entered.has(to) || isJunction(from) || isJunction(to)) needed.add(index);
    left.add(from);
    entered.add(to);
  }
  const wanted = [...new Set([...needed, ...heaviestFirst])].slice(0, Math.max(needed.size, mostEdges(nodes.length)));

  const depth = nodes.map(() => 0);
  for (const index of wanted.toSorted((a, b) => position[downward[a][0]] - position[downward[b][0]])) {
    const [upper, lower] = downward[index];
    depth[lower] = Math.max(depth[lower], depth[upper] + 1);
  }
  const passages = (index: number) => depth[downward[index][1]] - depth[downward[index][0]] - 1;
  const cost = (index: number) => passages(index) / (0.05 + edges[index].weight) / (needed.has(index) ? 4 : 1);
  let total = 0;
  return wanted.sort((a, b) => cost(a) - cost(b)).filter((index) => (total += passages(index)) <= MOST_PASSAGES);
}

/** Where an edge that heads for `toward` leaves a node, and a control point that sets its direction there. */
function port(diagram: Diagram, node: number, [x, y]: Point, box: Box, toward: Point): Point[] {
  const [dx, dy] = [toward[0] - x, toward[1] - y];
  const { shape } = diagram.nodes[node];
  if (shape === 'activity') {
    // Edges spread along the side in the order of their headings, so that they neither cross nor share an arrowhead.
    const along = (box.width / 2 - 8) * (dx / (Math.abs(dx) + box.width / 2));
    const side = y + (Math.sign(dy) * box.height) / 2;
    return [
      rounded({ x: x + along, y: side }),
      rounded({ x: x + along + (dx - along) / 10, y: side + Math.sign(dy) * 12 }),
    ];
  }
  const diamond = shape === 'and' || shape === 'xor';
  const reach = box.width / 2 / ((diamond ? Math.abs(dx) + Math.abs(dy) : Math.sqrt(dx * dx + dy * dy)) || 1);
  return [rounded({ x: x + dx * reach, y: y + dy * reach })];
}

function loop([x, y]: Point, box: Box, room: number): Layout['edges'][number] {
  const side = x + box.width / 2;
  const rise = Math.min(9, box.height / 4);
  const points: Point[] = [
    [side, y - rise],
    [side + LOOP_REACH, y - 2 * rise],
    [side + LOOP_REACH, y + 2 * rise],
    [side, y + rise],
  ];
  return { points, text: [Math.round(side + LOOP_REACH + room / 2), y] };
}

/** Bends to the left of its heading, so that two opposite edges do not coincide. */
function bow([x0, y0]: Point, [x1, y1]: Point, width: number): Point {
  const x = Math.max(MARGIN, Math.min(width - MARGIN, (x0 + x1) / 2 + (y1 - y0) / 4));
  return rounded({ x, y: (y0 + y1) / 2 + (y0 === y1 ? Math.sign(x1 - x0) * 70 : 0) });
}

/** The point of a B-spline that is nearest to one of its inner control points. */
function onSpline(points: Point[], index: number): Point {
  const blend = (axis: 0 | 1) => (points[index - 1][axis] + 4 * points[index][axis] + points[index + 1][axis]) / 6;
  return rounded({ x: blend(0), y: blend(1) });
}
