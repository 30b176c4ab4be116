// Places a diagram in layers from top to bottom. It runs in a worker.
//
// Dagre chooses the layers and the order within them, and straighten.ts the positions. Dagre is given no cycles: edges
// against the main flow are turned round first. In a dense diagram it is given only the frequent edges, and the rest
// become faint bows, since a lane for each would bury the flow and take minutes to find.
import { graphlib, layout as dagre } from '@dagrejs/dagre';
import { type Diagram, type DiagramEdge, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { boxOf, SMALL_SIZE, textWidth } from './measure.ts';
import { type Area, bow, loop, LOOP_REACH, type PlacedNode, port, rounded, textPlace } from './routes.ts';
import { join, type Spot, straighten } from './straighten.ts';

const MARGIN = 16;
const NODE_GAP = 20;
const EDGE_GAP = 14;
/** Limits on the routed edges: their number, and how often in all they pass through a layer. */
const mostEdges = (nodes: number) => 24 + 1.5 * nodes;
const MOST_PASSAGES = 1500;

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

  const layerHeights = new Map<number, number>();
  spots.forEach(({ y }, node) => layerHeights.set(y, Math.max(layerHeights.get(y) ?? 0, boxes[node].height)));
  const nodes = spots.map(({ x, y }, node): PlacedNode => ({
    ...boxes[node],
    centre: rounded(x - left, y),
    shape: diagram.nodes[node].shape,
    layerHeight: layerHeights.get(y) ?? 0,
  }));
  /** An edge keeps to its lane all through a layer of nodes. */
  const lane = ({ x, y }: Spot, heading: number) => {
    const half = (heading * (layerHeights.get(y) ?? 0)) / 2;
    return half ? [rounded(x - left, y - half), rounded(x - left, y + half)] : [rounded(x - left, y)];
  };
  const lanes = diagram.edges.map(({ from }, index) =>
    routes.get(index)?.flatMap((spot) => lane(spot, downward[index][0] === from ? 1 : -1)),
  );
  return {
    version: LAYOUT_VERSION,
    width,
    height: Math.ceil(
      nodes.reduce((bottom, { centre, height }) => Math.max(bottom, centre[1] + height / 2), 0) + MARGIN,
    ),
    nodes: nodes.map((node) => node.centre),
    edges: curves(diagram, nodes, lanes, width),
  };
}

/** Finishes the edges, the heaviest first so that its text gets the best place. */
function curves(
  { edges }: Diagram,
  nodes: PlacedNode[],
  lanes: (Point[] | undefined)[],
  width: number,
): Layout['edges'] {
  const taken: Area[] = [...nodes];
  const finished: Layout['edges'] = Array(edges.length);
  for (const index of [...edges.keys()].sort((a, b) => edges[b].weight - edges[a].weight)) {
    const [from, to, room] = [nodes[edges[index].from], nodes[edges[index].to], textRoom(edges[index])];
    if (from === to) {
      const text = rounded(from.centre[0] + (from.width + room) / 2 + LOOP_REACH, from.centre[1]);
      finished[index] = { points: loop(from), text };
      continue;
    }
    const between = lanes[index] ?? [bow(from.centre, to.centre, width)];
    const leaving = port(from, between[0]);
    const points = [...leaving, ...between, ...port(to, between[between.length - 1]).reverse()];
    const text = textPlace(points, leaving.length, room, lanes[index] ? taken : []);
    if (lanes[index] && room) taken.push(text);
    finished[index] = { points, text: text.centre, ...(lanes[index] ? {} : { faint: true }) };
  }
  return finished;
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
