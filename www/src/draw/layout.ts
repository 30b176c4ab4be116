// Places a diagram in layers from top to bottom with dagre, which runs in a worker.
//
// Dagre is given no cycles: the nodes are first put in the order of the main flow, and edges against that order are
// turned round. So the frequent path runs straight down, and it is the rare edges that lead back up.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import { type Diagram, type DiagramEdge, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { type Box, boxOf, SMALL_SIZE, textWidth } from './measure.ts';

const MARGIN = 16;
const LOOP_REACH = 26;
/** Dagre's time grows faster than the number of places where an edge crosses a layer. Past this many, the long rare
 * edges take no part in the layout and are drawn as plain bows. */
const MOST_CROSSINGS = 2500;

const rounded = ({ x, y }: { x: number; y: number }): Point => [Math.round(x), Math.round(y)];
const textRoom = (edge: DiagramEdge) => (edge.text ? Math.max(34, textWidth(edge.text, SMALL_SIZE)) : 0);

export function layOut(diagram: Diagram): Layout {
  const boxes = diagram.nodes.map(boxOf);
  const position = flowOrder(diagram);
  const downward = diagram.edges.map(({ from, to }) => (position[from] < position[to] ? [from, to] : [to, from]));
  const routed = edgesToRoute(diagram, downward, position);

  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 22, edgesep: 12, ranksep: 30, marginx: MARGIN, marginy: MARGIN });
  const loopRoom = boxes.map(() => 0);
  for (const edge of diagram.edges) if (edge.from === edge.to) loopRoom[edge.from] = LOOP_REACH + textRoom(edge);
  boxes.forEach(({ width, height }, node) => graph.setNode(`${node}`, { width: width + 2 * loopRoom[node], height }));
  for (const index of routed) {
    const edge = diagram.edges[index];
    const weight = 1 + Math.round(8 * edge.weight ** 2) + (edge.carries ? 4 : 0);
    const label = { weight, width: textRoom(edge), height: edge.text ? 12 : 0, labelpos: 'c' };
    graph.setEdge(`${downward[index][0]}`, `${downward[index][1]}`, label, `${index}`);
  }
  dagre(graph);

  const nodes = boxes.map((_, node) => rounded(graph.node(`${node}`)));
  const edges = diagram.edges.map((edge, index) => {
    if (edge.from === edge.to) return loop(nodes[edge.from], boxes[edge.from], textRoom(edge));
    const [upper, lower] = downward[index];
    const route = graph.edge(`${upper}`, `${lower}`, `${index}`);
    const between: Point[] = route ? route.points.slice(1, -1).map(rounded) : [bow(nodes[upper], nodes[lower])];
    const points = [
      ...port(diagram, upper, nodes[upper], boxes[upper], between[0]),
      ...between,
      ...port(diagram, lower, nodes[lower], boxes[lower], between[between.length - 1]).reverse(),
    ];
    const middle = route?.x === undefined ? points.length >> 1 : points.findIndex(([, y]) => y === Math.round(route.y));
    const text = onSpline(points, Math.min(Math.max(middle, 1), points.length - 2));
    return { points: upper === edge.from ? points : points.reverse(), text };
  });
  const { width, height } = graph.graph();
  return { version: LAYOUT_VERSION, width: Math.ceil(width), height: Math.ceil(height), nodes, edges };
}

/** The edges that dagre routes: all but loops in a small diagram, and the short and frequent ones in a large. */
function edgesToRoute({ nodes, edges }: Diagram, downward: number[][], position: number[]): number[] {
  const candidates = [...edges.keys()].filter((index) => edges[index].from !== edges[index].to);
  const depth = nodes.map(() => 0);
  for (const index of candidates.toSorted((a, b) => position[downward[a][0]] - position[downward[b][0]])) {
    const [upper, lower] = downward[index];
    depth[lower] = Math.max(depth[lower], depth[upper] + 1);
  }
  const span = (index: number) => depth[downward[index][1]] - depth[downward[index][0]];
  const cost = (index: number) => (span(index) - 1) / (0.05 + edges[index].weight);
  let crossings = 0;
  return candidates
    .sort((a, b) => cost(a) - cost(b))
    .filter((index) => (crossings += span(index) - 1) <= MOST_CROSSINGS);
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

function bow([x0, y0]: Point, [x1, y1]: Point): Point {
  return rounded({ x: Math.max(MARGIN, Math.min(x0, x1) - Math.abs(y1 - y0) / 8), y: (y0 + y1) / 2 });
}

/** The point of a B-spline that is nearest to one of its inner control points. */
function onSpline(points: Point[], index: number): Point {
  const blend = (axis: 0 | 1) => (points[index - 1][axis] + 4 * points[index][axis] + points[index + 1][axis]) / 6;
  return rounded({ x: blend(0), y: blend(1) });
}
