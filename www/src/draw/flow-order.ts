// Orders a diagram's nodes so that little weight flows backwards, by a depth-first walk from the start that takes
// the heaviest edge first. Reversed, the order in which the walk leaves the nodes turns round only edges that close a
// loop. The cost is that of sorting the edges.
import type { Diagram } from './diagram.ts';

/** Each node's position in the order. */
export function flowOrder({ nodes, edges }: Diagram): number[] {
  const unexplored: number[][] = nodes.map(() => []);
  for (const { from, to } of edges.toSorted((a, b) => a.weight - b.weight)) unexplored[from].push(to);
  const position = nodes.map(() => -1);
  const seen = new Set<number>();
  let next = nodes.length;
  const starts = [...nodes.keys()].filter((node) => nodes[node].shape === 'start');
  for (const root of [...starts, ...nodes.keys()]) {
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
