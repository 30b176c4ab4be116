// Orders a diagram's nodes so that few cases flow backwards.
//
// Edges are kept from the heaviest to the lightest, unless they close a loop, so a loop's way back is its rarest edge.
// Among equals, those that a walk from the start takes forwards come first. Each edge costs a search of those kept so
// far.
import type { Diagram, DiagramEdge } from './diagram.ts';

/** Once the searches have visited this many nodes, the light rest take whichever direction the order gives them. */
const MOST_VISITS = 500_000;

/** Each node's position in the order. */
export function flowOrder({ nodes, edges, start = 0 }: Diagram): number[] {
  const heaviestFirst = edges.toSorted((a, b) => b.weight - a.weight);
  const walked = walk(nodes.length, heaviestFirst, start);
  const isBack = ({ from, to }: DiagramEdge) => Number(walked[from] >= walked[to]);
  heaviestFirst.sort((a, b) => b.weight - a.weight || isBack(a) - isBack(b));

  const successors: number[][] = nodes.map(() => []);
  let visits = 0;
  const kept = heaviestFirst.filter(({ from, to }) => {
    if (visits > MOST_VISITS) return false;
    const reached = new Set([to]);
    for (const node of reached) successors[node].forEach((successor) => reached.add(successor));
    visits += reached.size;
    return !reached.has(from) && successors[from].push(to);
  });
  return walk(nodes.length, kept, start);
}

/** Positions in the reverse of the order in which a depth-first walk leaves the nodes. It takes earlier edges first. */
function walk(nodes: number, edges: DiagramEdge[], start: number): number[] {
  const unexplored: number[][] = Array.from({ length: nodes }, () => []);
  for (const { from, to } of edges.toReversed()) unexplored[from].push(to);
  const position: number[] = Array(nodes).fill(0);
  const seen = new Set<number>();
  let next = nodes;
  for (const root of [start, ...position.keys()]) {
    if (seen.has(root)) continue;
    seen.add(root);
    const trail = [root];
    while (trail.length > 0) {
      const successor = unexplored[trail[trail.length - 1]].pop();
      if (successor === undefined) position[trail.pop() as number] = --next;
      else if (!seen.has(successor)) {
        seen.add(successor);
        trail.push(successor);
      }
    }
  }
  return position;
}
