// Places a diagram in layers from top to bottom. It runs in a worker.
//
// Edges against the main flow are turned round, layers.ts chooses the layers and the order within them, and
// straighten.ts the positions. In a dense diagram only the frequent edges take part, and the rest become faint bows,
// since a lane for each would bury the flow and take minutes to find.
import { type Diagram, type DiagramEdge, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { depthsOf, type DownwardEdge, layersOf, type Position } from './layers.ts';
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
  const downward = diagram.edges.map((edge): DownwardEdge => {
    const [upper, lower] = [edge.from, edge.to].sort((a, b) => position[a] - position[b]);
    return { upper, lower, pull: pullOf(edge) };
  });
  const routed = edgesToRoute(diagram, downward, position);
  const layers = layersOf(
    boxes,
    routed.map((index) => downward[index]),
    position,
  );

  const loopRoom = boxes.map(() => 0);
  for (const edge of diagram.edges) if (edge.from === edge.to) loopRoom[edge.from] = LOOP_REACH + textRoom(edge);
  const spotAt = ({ x, y }: Position, width: number): Spot => ({ x, y: y + MARGIN, width, links: [] });
  const spots = boxes.map(({ width }, node) => spotAt(layers.nodes[node], width + 2 * loopRoom[node] + NODE_GAP));
  const routes = new Map<number, Spot[]>();
  for (const [nth, index] of routed.entries()) {
    const [edge, { upper, lower, pull }, passages] = [diagram.edges[index], downward[index], layers.passages[nth]];
    // The text goes in the gap between layers that is nearest to the edge's source.
    const worded = upper === edge.from ? 0 : passages.length - 1;
    const route = passages.map((point, i) => spotAt(point, Math.max(EDGE_GAP, i === worded ? textRoom(edge) + 6 : 0)));
    [...route, spots[lower]].forEach((spot, i) =>
      join(route[i - 1] ?? spots[upper], spot, pull * (i % route.length ? 3 : 1)),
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
    routes.get(index)?.flatMap((spot) => lane(spot, downward[index].upper === from ? 1 : -1)),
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
function edgesToRoute({ nodes, edges }: Diagram, downward: DownwardEdge[], position: number[]): number[] {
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

  const depth = depthsOf(
    wanted.map((index) => downward[index]),
    position,
  );
  const passages = (index: number) => depth[downward[index].lower] - depth[downward[index].upper] - 1;
  const cost = (index: number) => passages(index) / (0.05 + edges[index].weight) / (needed.has(index) ? 4 : 1);
  let total = 0;
  return wanted.sort((a, b) => cost(a) - cost(b)).filter((index) => (total += passages(index)) <= MOST_PASSAGES);
}
