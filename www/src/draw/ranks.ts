// Gives each node of a graph without cycles a layer, so that the sum of the edges' lengths, times their pulls, is least.
//
// This is the network simplex of Gansner, Koutsofios, North and Vo (1993). A spanning tree of edges of length 1 fixes
// the layers. While the part below one of its edges is pulled away from the rest, that part moves until another edge is
// tight, which then takes the first one's place. Here the tree is walked anew for each move, in linear time, and a root
// above all sources stands in for their search for a first tree.

export interface DownwardEdge {
  upper: number;
  lower: number;
  pull: number;
}

/** Every move leaves valid layers, so a huge graph stops after looking at this many edges. */
const MOST_WORK = 10_000_000;

/** The length of the longest path that ends at each node. `position` is an order in which every edge goes forwards. */
function depthsOf(edges: DownwardEdge[], position: number[]): number[] {
  const depth = position.map(() => 0);
  for (const { upper, lower } of edges.toSorted((a, b) => position[a.upper] - position[b.upper])) {
    depth[lower] = Math.max(depth[lower], depth[upper] + 1);
  }
  return depth;
}

/** How many layers each edge would pass through, with every node as high as it can be. */
export function passagesOf(edges: DownwardEdge[], position: number[]): number[] {
  const depth = depthsOf(edges, position);
  return edges.map(({ upper, lower }) => depth[lower] - depth[upper] - 1);
}

/** Each node's layer, from 0. No layer is empty. */
export function ranksOf(given: DownwardEdge[], position: number[]): number[] {
  const root = position.length;
  const rank = [...depthsOf(given, position), -1];
  const edges = [...given, ...rank.flatMap((depth, lower) => (depth === 0 ? { upper: root, lower, pull: 0 } : []))];
  const slack = ({ upper, lower }: DownwardEdge) => rank[lower] - rank[upper] - 1;

  const downwardPull = rank.map(() => 0);
  const firstTree = new Map<number, DownwardEdge>();
  for (const edge of edges) {
    downwardPull[edge.upper] += edge.pull;
    downwardPull[edge.lower] -= edge.pull;
    if (slack(edge) === 0) firstTree.set(edge.lower, edge);
  }
  const tree = new Tree(root, firstTree.values());

  for (let work = 0; work < MOST_WORK; work += edges.length) {
    const strained = tree.mostStrained(downwardPull);
    if (!strained) break;
    const { edge: leaving, part } = strained;
    const heading = part[leaving.lower] ? 1 : -1;
    let entering: DownwardEdge | undefined;
    for (const edge of edges) {
      const shrinks = part[edge.upper] - part[edge.lower] === heading;
      if (shrinks && (!entering || slack(edge) < slack(entering))) entering = edge;
    }
    if (!entering) break;
    const shift = heading * slack(entering);
    part.forEach((moves, node) => (rank[node] += moves * shift));
    tree.exchange(leaving, entering);
  }
  return rank.slice(0, root);
}

class Tree {
  private readonly touching: DownwardEdge[][];

  constructor(
    private readonly root: number,
    edges: Iterable<DownwardEdge>,
  ) {
    this.touching = Array.from({ length: root + 1 }, () => []);
    for (const edge of edges) this.add(edge);
  }

  exchange(leaving: DownwardEdge, entering: DownwardEdge): void {
    for (const end of [leaving.upper, leaving.lower]) this.touching[end].splice(this.touching[end].indexOf(leaving), 1);
    this.add(entering);
  }

  /** The edge that most gains by growing longer, if any does, and a 1 for each node that it parts from the root. */
  mostStrained(downwardPull: number[]): { edge: DownwardEdge; part: Uint8Array } | undefined {
    const toParent: DownwardEdge[] = Array(this.root + 1);
    const parentOf = (node: number) => toParent[node].upper + toParent[node].lower - node;
    const order = [this.root];
    for (const node of order) {
      for (const edge of this.touching[node]) {
        if (edge === toParent[node]) continue;
        const child = edge.upper + edge.lower - node;
        toParent[child] = edge;
        order.push(child);
      }
    }
    const pull = [...downwardPull];
    let [top, most] = [0, 0];
    for (let index = order.length - 1; index > 0; index--) {
      const node = order[index];
      const gain = toParent[node].lower === node ? pull[node] : -pull[node];
      if (gain > most) [top, most] = [index, gain];
      pull[parentOf(node)] += pull[node];
    }
    if (most === 0) return undefined;
    const part = new Uint8Array(order.length);
    part[order[top]] = 1;
    for (const node of order.slice(top + 1)) part[node] = part[parentOf(node)];
    return { edge: toParent[order[top]], part };
  }

  private add(edge: DownwardEdge): void {
    this.touching[edge.upper].push(edge);
    this.touching[edge.lower].push(edge);
  }
}
