// Keeps a map's boxes where they are in the map of all cases, as far as that still gives a good picture.
import type { ProcessMap } from '../model.ts';
import type { Diagram, Layout, Picture, Point } from './diagram.ts';

/** With fewer of its boxes than this, the whole map's layout would be mostly gaps. */
const LEAST_SHARE = 0.7;
/** More would take a second to lay out, so a larger map starts from the activities that it shows at first. */
const MOST_LAID_OUT = 64;

/** The map of all cases as it is laid out, with an anchor for each node. */
export interface Whole extends Picture {
  anchors: Point[];
}

export const wholeView = (map: ProcessMap): ProcessMap => ({
  ...map,
  view: { activities: map.activities.length <= MOST_LAID_OUT ? 1 : undefined },
});

/** A hidden box is anchored just below the one that leads to it. The start stays above all else, and the end below. */
export function anchored({ paths }: ProcessMap, diagram: Diagram, layout: Layout): Whole {
  const next: number[][] = diagram.nodes.map(() => []);
  diagram.edges.forEach(({ from, to }, path) => paths[path].essential && next[from].push(to));
  const anchors = new Map<number, Point>();
  layout.nodes.forEach(
    ([x, y], node) => diagram.nodes[node].hidden || anchors.set(node, [x, [-1, layout.height][node] ?? y]),
  );
  for (const [node, [x, y]] of anchors) {
    next[node].forEach(
      (other, nth) => anchors.has(other) || anchors.set(other, [x + nth + 1, y + 1 / diagram.nodes.length]),
    );
  }
  return { diagram, layout, anchors: diagram.nodes.map((_, node) => anchors.get(node) as Point) };
}

const keyOf = ({ nodes }: Diagram, node: number) => `${nodes[node].shape} ${nodes[node].label}`;
const shownIn = ({ nodes }: Diagram) => [...nodes.keys()].filter((node) => !nodes[node].hidden);
const lacksLane = ({ edges }: Diagram, routes: Layout['edges']) =>
  edges.some(({ needed }, edge) => needed && routes[edge].faint);

/** The whole map's layout for `diagram`, if that serves, and otherwise the anchors for a new one. */
export function placesIn(whole: Whole, diagram: Diagram): { layout?: Layout; anchors: Point[] } {
  const wholeNodes = new Map([...whole.diagram.nodes.keys()].map((node) => [keyOf(whole.diagram, node), node]));
  const counterparts = [...diagram.nodes.keys()].map((node) => wholeNodes.get(keyOf(diagram, node)) as number);
  const own = <Value>(values: Value[]) => counterparts.map((node) => values[node]);
  const [anchors, shown] = [own(whole.anchors), shownIn(diagram)];
  const lacksBox = shown.some((node) => whole.diagram.nodes[counterparts[node]].hidden);
  if (lacksBox || shown.length < LEAST_SHARE * shownIn(whole.diagram).length) return { anchors };

  const routes = new Map(whole.diagram.edges.map(({ from, to }, edge) => [`${from} ${to}`, whole.layout.edges[edge]]));
  const edges = diagram.edges.map(
    ({ from, to }) => routes.get(`${counterparts[from]} ${counterparts[to]}`) as Layout['edges'][number],
  );
  // Where even the whole map has no lane for all that it needs, another layout would have none either.
  if (lacksLane(diagram, edges) && !lacksLane(whole.diagram, whole.layout.edges)) return { anchors };
  return {
    anchors,
    layout: { ...whole.layout, nodes: own(whole.layout.nodes), sizes: own(whole.layout.sizes ?? []), edges },
  };
}
