// Keeps a map's boxes where they are in the map of all cases and activities, as far as that still gives a good picture.
import type { Diagram, Layout, Picture, Point } from './diagram.ts';

/** With fewer of its boxes than this, the whole map's layout would be mostly gaps. */
const LEAST_SHARE = 0.7;

const keyOf = ({ nodes }: Diagram, node: number) => `${nodes[node].shape} ${nodes[node].label}`;

/** The whole map's layout for `diagram`, if that serves, and otherwise the anchors for a new one. */
export function placesIn(whole: Picture, diagram: Diagram): { layout?: Layout; anchors: Point[] } {
  const wholeNodes = new Map([...whole.diagram.nodes.keys()].map((node) => [keyOf(whole.diagram, node), node]));
  const counterparts = [...diagram.nodes.keys()].map((node) => wholeNodes.get(keyOf(diagram, node)) as number);
  const nodes = counterparts.map((node) => whole.layout.nodes[node]);
  // The start stays above all else, and the end below.
  const anchors = nodes.map(([x, y], node): Point => [x, [-1, whole.layout.height][node] ?? y]);
  if (diagram.nodes.filter(({ hidden }) => !hidden).length < LEAST_SHARE * wholeNodes.size) return { anchors };

  const routes = new Map(whole.diagram.edges.map(({ from, to }, edge) => [`${from} ${to}`, whole.layout.edges[edge]]));
  const edges = diagram.edges.map(
    ({ from, to }) => routes.get(`${counterparts[from]} ${counterparts[to]}`) as Layout['edges'][number],
  );
  const lacksLane = (diagram: Diagram, edges: Layout['edges']) =>
    diagram.edges.some(({ needed }, edge) => needed && edges[edge].faint);
  // Where even the whole map has no lane for all that it needs, another layout would have none either.
  if (lacksLane(diagram, edges) && !lacksLane(whole.diagram, whole.layout.edges)) return { anchors };
  const sizes = counterparts.map((node) => whole.layout.sizes?.[node] as Point);
  return { anchors, layout: { ...whole.layout, nodes, sizes, edges } };
}
