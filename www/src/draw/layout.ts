// Places a diagram in layers from top to bottom, or turned so as to run to the right. It runs in a worker.
//
// Edges against the main flow are turned round, and layers.ts places the rest. In a dense diagram only the frequent
// edges take part, and the others become faint bows, since a lane for each would bury the flow.
import { type Diagram, type DiagramEdge, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { flowOrder } from './flow-order.ts';
import { inLayers } from './layers.ts';
import { sizeOf, SMALL_SIZE, textWidth } from './measure.ts';
import { type DownwardEdge, passagesOf } from './grid.ts';
import { bow, loop, LOOP_REACH, type PlacedNode, port, rounded, Taken, textPlace } from './routes.ts';
import type { Spot } from './straighten.ts';

const MARGIN = 16;
const LAYER_GAP = 36;
const NODE_GAP = 20;
const EDGE_GAP = 14;
/** Limits on the routed edges: their number, and how often in all they pass through a layer. */
const mostEdges = (nodes: number) => 24 + 1.5 * nodes;
const MOST_PASSAGES = 1500;

const TEXT_HEIGHT = 14;

const textWidthOf = (edge: DiagramEdge) =>
  edge.text === undefined ? 0 : Math.max(34, textWidth(edge.text, SMALL_SIZE));
const pullOf = (edge: DiagramEdge) =>
  1 + Math.round(8 * edge.weight * edge.weight) + (edge.carries ? 3 : 0) + (edge.needed ? 12 : 0);

export interface Placing {
  direction?: 'down' | 'right';
  /** Where each node lay in an earlier layout, whose order is then kept. */
  anchors?: Point[];
}

export function layOut(diagram: Diagram, { direction, anchors }: Placing = {}): Layout {
  const turn = ([x, y]: Point): Point => (direction === 'right' ? [y, x] : [x, y]);
  const shown = [...diagram.nodes.keys()].filter((node) => !diagram.nodes[node].hidden);
  const numbers = new Map(shown.map((node, number) => [node, number]));
  const joining = diagram.edges.flatMap((edge, index) => {
    const [from, to] = [numbers.get(edge.from), numbers.get(edge.to)];
    return from === undefined || to === undefined ? [] : { ...edge, from, to, weight: edge.flow ?? edge.weight, index };
  });
  const sizes = diagram.nodes.map((node): Point => (node.hidden ? [0, 0] : sizeOf(node)));
  const placed = layOutDownwards(
    {
      ...diagram,
      nodes: shown.map((node) => diagram.nodes[node]),
      edges: joining,
      start: numbers.get(diagram.start ?? 0),
    },
    shown.map((node) => turn(sizes[node])),
    (edge) => (edge.text === undefined ? [0, 0] : turn([textWidthOf(edge), TEXT_HEIGHT])),
    anchors && shown.map((node) => anchors[node]),
  );
  const nowhere: Point = [0, 0];
  const nodes = diagram.nodes.map(() => nowhere);
  const edges: Layout['edges'] = diagram.edges.map(() => ({ points: [nowhere, nowhere], text: nowhere }));
  shown.forEach((node, number) => (nodes[node] = turn(placed.nodes[number])));
  placed.edges.forEach(
    (edge, nth) => (edges[joining[nth].index] = { ...edge, points: edge.points.map(turn), text: turn(edge.text) }),
  );
  const [width, height] = turn([placed.width, placed.height]);
  return { version: LAYOUT_VERSION, width, height, nodes, sizes, edges };
}

/** Each node's position in the order of the anchors, row by row. */
function anchorOrder(anchors: Point[]): number[] {
  const position: number[] = [];
  [...anchors.keys()]
    .sort((a, b) => anchors[a][1] - anchors[b][1] || anchors[a][0] - anchors[b][0])
    .forEach((node, rank) => (position[node] = rank));
  return position;
}

type TextSize = (edge: DiagramEdge) => Point;

function layOutDownwards(diagram: Diagram, sizes: Point[], textSize: TextSize, anchors?: Point[]) {
  const boxes = sizes.map(([width, height]) => ({ width, height }));
  const position = anchors ? anchorOrder(anchors) : flowOrder(diagram);
  const textRoom = (edge: DiagramEdge) => textSize(edge)[0];
  const downward = diagram.edges.map((edge): DownwardEdge => {
    const [upper, lower] = [edge.from, edge.to].sort((a, b) => position[a] - position[b]);
    return { upper, lower, pull: pullOf(edge) };
  });
  const routed = edgesToRoute(diagram, downward, position);
  const loopRoom = boxes.map(() => 0);
  for (const edge of diagram.edges) if (edge.from === edge.to) loopRoom[edge.from] = LOOP_REACH + textRoom(edge);
  const goesDown = (edge: number) => downward[edge].upper === diagram.edges[edge].from;
  const layers = inLayers({
    nodes: boxes.map(({ width, height }, node) => ({ width: width + 2 * loopRoom[node] + NODE_GAP, height })),
    edges: routed.map((index) => downward[index]),
    position,
    anchors,
    gap: LAYER_GAP + routed.reduce((most, index) => Math.max(most, textSize(diagram.edges[index])[1] - TEXT_HEIGHT), 0),
    room(edge, nth, count) {
      // The text goes in the gap between layers that is nearest to the edge's source.
      const worded = nth === (goesDown(routed[edge]) ? 0 : count - 1);
      return worded ? Math.max(EDGE_GAP, textRoom(diagram.edges[routed[edge]]) + 6) : EDGE_GAP;
    },
  });
  const spots = layers.nodes;
  const width = Math.ceil(layers.width + 2 * MARGIN);
  const point = (x: number, y: number) => rounded(x + MARGIN, y + MARGIN);

  const layerHeights = new Map<number, number>();
  spots.forEach(({ y }, node) => layerHeights.set(y, Math.max(layerHeights.get(y) ?? 0, boxes[node].height)));
  const nodes = spots.map(({ x, y }, node): PlacedNode => ({
    ...boxes[node],
    centre: point(x, y),
    shape: diagram.nodes[node].shape,
    layerHeight: layerHeights.get(y) ?? 0,
  }));
  /** An edge keeps to its lane all through a layer of nodes. */
  const lane = ({ x, y }: Spot) => {
    const half = (layerHeights.get(y) ?? 0) / 2;
    return half ? [point(x, y - half), point(x, y + half)] : [point(x, y)];
  };
  const lanes: (Point[] | undefined)[] = [];
  routed.forEach((edge, nth) => {
    const points = layers.passages[nth].flatMap(lane);
    lanes[edge] = goesDown(edge) ? points : points.reverse();
  });
  return {
    width,
    height: Math.ceil(
      nodes.reduce((bottom, { centre, height }) => Math.max(bottom, centre[1] + height / 2), 0) + MARGIN,
    ),
    nodes: nodes.map((node) => node.centre),
    edges: curves(diagram, nodes, lanes, width, textSize),
  };
}

/** Finishes the edges, the heaviest first so that its text gets the best place. */
function curves(
  { edges }: Diagram,
  nodes: PlacedNode[],
  lanes: (Point[] | undefined)[],
  width: number,
  textSize: TextSize,
): Layout['edges'] {
  const taken = new Taken();
  for (const node of nodes) taken.add(node);
  const finished: Layout['edges'] = Array(edges.length);
  for (const index of [...edges.keys()].sort((a, b) => edges[b].weight - edges[a].weight)) {
    const [from, to, size] = [nodes[edges[index].from], nodes[edges[index].to], textSize(edges[index])];
    const [room] = size;
    if (from === to) {
      const text = rounded(from.centre[0] + (from.width + room) / 2 + LOOP_REACH, from.centre[1]);
      finished[index] = { points: loop(from), text };
      continue;
    }
    const between = lanes[index] ?? [bow(from.centre, to.centre, width)];
    const leaving = port(from, between[0]);
    const points = [...leaving, ...between, ...port(to, between[between.length - 1]).reverse()];
    const text = textPlace(points, leaving.length, size, lanes[index] && taken);
    if (lanes[index] && room) taken.add(text);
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
    if (edges[index].needed || !left.has(from) || !entered.has(to) || isJunction(from) || isJunction(to))
      needed.add(index);
    left.add(from);
    entered.add(to);
  }
  const wanted = [...new Set([...needed, ...heaviestFirst])].slice(0, Math.max(needed.size, mostEdges(nodes.length)));

  const passages = passagesOf(
    wanted.map((index) => downward[index]),
    position,
  );
  const cost = (nth: number) => passages[nth] / (0.05 + edges[wanted[nth]].weight) / (needed.has(wanted[nth]) ? 4 : 1);
  let total = 0;
  const cheapestFirst = [...wanted.keys()].sort((a, b) => cost(a) - cost(b));
  return cheapestFirst.filter((nth) => (total += passages[nth]) <= MOST_PASSAGES).map((nth) => wanted[nth]);
}
