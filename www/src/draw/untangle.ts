// Orders the layers of a drawing so that few edges cross, and heavy ones least.
//
// The first order is that of a depth-first walk. Sweeps down and up then sort each layer by the mean place of its
// neighbours in the layer before, and swap two adjacent members wherever that saves crossings. The best sweep is kept.
// A sweep costs about the edges times the width of a layer.

/** A node, or the place where an edge passes through a layer. */
export interface Member {
  layer: number;
  /** Its index in its layer, once it has one. */
  place: number;
  above: Tie[];
  below: Tie[];
}

interface Tie {
  other: Member;
  weight: number;
}

const MOST_SWEEPS = 24;
/** A huge drawing gets fewer sweeps, so as to sort about this many members in all. */
const MOST_WORK = 200_000;
/** Sweeps without a gain, after which the search ends. */
const PATIENCE = 4;
const SWAPPING_PASSES = 4;

export const member = (layer: number): Member => ({ layer, place: -1, above: [], below: [] });

export function tie(upper: Member, lower: Member, weight: number): void {
  upper.below.push({ other: lower, weight });
  lower.above.push({ other: upper, weight });
}

/** Sets the place of all that can be reached downwards from `nodes`, and returns the layers. */
export function untangle(nodes: Member[]): Member[][] {
  const layers = walked(nodes);
  let best = { layers: layers.map((layer) => [...layer]), crossings: crossingsIn(layers), sweep: -1 };
  const sweeps = Math.min(MOST_SWEEPS, 1 + MOST_WORK / layers.reduce((sum, { length }) => sum + length, 0));
  for (let sweep = 0; sweep < sweeps && sweep <= best.sweep + PATIENCE && best.crossings > 0; sweep++) {
    const [side, inTurn] = sweep % 2 ? (['below', layers.toReversed()] as const) : (['above', layers] as const);
    for (const layer of inTurn) sortByNeighbours(layer, side);
    // Swaps that gain nothing at once let an edge cross over another, a layer at a time.
    for (let pass = 0; pass < SWAPPING_PASSES; pass++) for (const layer of inTurn) swapNeighbours(layer, pass === 0);
    const crossings = crossingsIn(layers);
    if (crossings < best.crossings) best = { layers: layers.map((layer) => [...layer]), crossings, sweep };
  }
  best.layers.forEach(renumber);
  return best.layers;
}

const renumber = (layer: Member[]) => layer.forEach((one, place) => (one.place = place));

function walked(nodes: Member[]): Member[][] {
  const layers: Member[][] = [];
  const waiting = nodes.toSorted((a, b) => a.layer - b.layer).reverse();
  for (let next; (next = waiting.pop());) {
    if (next.place >= 0) continue;
    next.place = (layers[next.layer] ??= []).push(next) - 1;
    for (const { other } of next.below.toReversed()) waiting.push(other);
  }
  return layers;
}

/** Members without a neighbour on that side stay where they are. */
function sortByNeighbours(layer: Member[], side: 'above' | 'below'): void {
  const tied = layer.filter((one) => one[side].length > 0);
  const means = new Float64Array(layer.length);
  for (const one of tied) {
    let total = 0;
    for (const { other, weight } of one[side]) {
      means[one.place] += other.place * weight;
      total += weight;
    }
    means[one.place] /= total;
  }
  tied.toSorted((a, b) => means[a.place] - means[b.place]).forEach((one, nth) => (layer[tied[nth].place] = one));
  renumber(layer);
}

function swapNeighbours(layer: Member[], evenIfEqual: boolean): void {
  for (let place = 1; place < layer.length; place++) {
    const left = layer[place - 1];
    const right = layer[place];
    const [above, below] = [swapGain(left.above, right.above), swapGain(left.below, right.below)];
    if (above + below < 0 || (above + below === 0 && !(evenIfEqual && above !== 0))) continue;
    layer[(left.place = place)] = left;
    layer[(right.place = place - 1)] = right;
  }
}

function swapGain(left: Tie[], right: Tie[]): number {
  let gain = 0;
  for (const a of left) for (const b of right) gain += Math.sign(a.other.place - b.other.place) * a.weight * b.weight;
  return gain;
}

/** Each crossing counts as the product of its edges' weights. */
function crossingsIn(layers: Member[][]): number {
  let crossings = 0;
  layers.slice(1).forEach(({ length }, upper) => {
    const arrived = new Float64Array(length);
    for (const { below } of layers[upper]) {
      for (const { other, weight } of below) {
        for (let place = other.place + 1; place < length; place++) crossings += weight * arrived[place];
      }
      for (const { other, weight } of below) arrived[other.place] += weight;
    }
  });
  return crossings;
}
