// Moves the points of a layered drawing sideways, so that heavy edges run straight and the drawing is narrow.
//
// Dagre's own placement ignores weights and leaves wide gaps. Here each layer in turn is put where its edges pull it,
// keeping its order and spacing: an isotonic regression, which pooling adjacent violators solves in linear time. The
// pulls are reweighted to approximate the sum of the edges' sideways lengths, and at last nearly vertical edges
// are made exactly so where there is room.

/** A node, or the place where an edge crosses a layer. */
export interface Spot {
  x: number;
  y: number;
  /** The room that it needs, with half the gap on each side. */
  width: number;
  links: { other: Spot; weight: number }[];
}

const [FEWEST_SWEEPS, MOST_SWEEPS] = [6, 160];
/** A huge drawing gets fewer sweeps, so as to settle about this many spots in all. */
const MOST_WORK = 1_000_000;
/** A longer column is not moved to join a shorter one, which could take quadratic time. */
const LONG_COLUMN = 32;
const LONGEST_SNAP = 36;
/** How much of a gap may be given up for a straight edge. */
const SQUEEZE = 5;

export function join(a: Spot, b: Spot, weight: number): void {
  a.links.push({ other: b, weight });
  b.links.push({ other: a, weight });
}

export function straighten(spots: Spot[], work = MOST_WORK): void {
  const byHeight = new Map<number, Spot[]>();
  for (const spot of spots.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    if (!byHeight.get(spot.y)?.push(spot)) byHeight.set(spot.y, [spot]);
  }
  const layers = [...byHeight.values()];
  for (const layer of layers) {
    let left = -layer.reduce((sum, spot) => sum + spot.width, 0) / 2;
    for (const spot of layer) spot.x = (left += spot.width) - spot.width / 2;
  }
  const blocks = new Blocks(layers.reduce((most, { length }) => Math.max(most, length), 0));
  const sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, Math.floor(work / spots.length)));
  for (let sweep = 0; sweep < sweeps; sweep++) {
    // Below this distance a pull acts as a spring. It starts wide, since springs settle faster.
    const softness = 2 + 200 * (1 - sweep / sweeps) * (1 - sweep / sweeps);
    for (const layer of layers) settle(layer, softness, blocks);
    layers.reverse();
  }
  snap(layers);
  deepen(layers.sort((a, b) => a[0].y - b[0].y));
}

/** Gives edges that run far sideways more height to do it in. */
function deepen(layers: Spot[][]): void {
  const runs = layers.map((layer) => {
    const upward = layer.flatMap(({ x, y, links }) =>
      links.map(({ other }) => (other.y < y ? Math.abs(other.x - x) : 0)),
    );
    return Math.max(0, ...upward);
  });
  let added = 0;
  layers.forEach((layer, index) => {
    added += Math.round(Math.max(0, Math.min(24, runs[index] / 8 - 6)));
    for (const spot of layer) spot.y += added;
  });
}

/** Spots that are lined up: one in each layer from `top` to `bottom`. */
interface Column {
  spots: Spot[];
  top: number;
  bottom: number;
}

/** Lines up the ends of the heaviest links first. Spots that are lined up move together from then on. */
function snap(layers: Spot[][]): void {
  const places = new Map<Spot, { layer: Spot[]; index: number; column: Column }>();
  for (const layer of layers) {
    layer.forEach((spot, index) =>
      places.set(spot, { layer, index, column: { spots: [spot], top: spot.y, bottom: spot.y } }),
    );
  }
  const placeOf = (spot: Spot) => places.get(spot) as NonNullable<ReturnType<typeof places.get>>;
  const hasRoom = (spot: Spot, shift: number) => {
    const { layer, index } = placeOf(spot);
    const beside = layer[index + Math.sign(shift)];
    return (
      !beside ||
      beside === spot ||
      Math.abs(beside.x - spot.x) - Math.abs(shift) > (beside.width + spot.width) / 2 - SQUEEZE
    );
  };
  const links = layers.flat().flatMap((spot) => spot.links.map((link) => ({ spot, ...link })));
  for (const { spot, other } of links.sort((a, b) => b.weight - a.weight)) {
    const [moved, kept, shift] = [placeOf(spot).column, placeOf(other).column, other.x - spot.x];
    const overlap = moved.top <= kept.bottom && kept.top <= moved.bottom;
    if (overlap || Math.abs(shift) > LONGEST_SNAP || moved.spots.length > Math.max(LONG_COLUMN, kept.spots.length))
      continue;
    if (!moved.spots.every((member) => hasRoom(member, shift))) continue;
    for (const member of moved.spots) {
      member.x = other.x;
      placeOf(member).column = kept;
      kept.spots.push(member);
    }
    kept.top = Math.min(kept.top, moved.top);
    kept.bottom = Math.max(kept.bottom, moved.bottom);
  }
}

/** A stack of runs of spots that touch, each pulled to `moment / pull`, less the offsets that keep them apart. */
class Blocks {
  readonly first: Int32Array;
  readonly pull: Float64Array;
  readonly moment: Float64Array;

  constructor(most: number) {
    this.first = new Int32Array(most);
    this.pull = new Float64Array(most);
    this.moment = new Float64Array(most);
  }
}

/** Most of a layout's time is spent here, so it allocates nothing. */
function settle(layer: Spot[], softness: number, { first, pull, moment }: Blocks): void {
  let top = -1;
  let offset = 0;
  for (let index = 0; index < layer.length; index++) {
    const { x, width, links } = layer[index];
    offset += width / 2;
    first[++top] = index;
    pull[top] = 1e-6;
    moment[top] = 1e-6 * (x - offset);
    for (let link = 0; link < links.length; link++) {
      const { other, weight } = links[link];
      const force = weight / (Math.abs(other.x - x) + softness);
      pull[top] += force;
      moment[top] += force * (other.x - offset);
    }
    for (; top > 0 && moment[top - 1] / pull[top - 1] > moment[top] / pull[top]; top--) {
      pull[top - 1] += pull[top];
      moment[top - 1] += moment[top];
    }
    offset += width / 2;
  }
  for (let index = layer.length - 1; index >= 0; index--) {
    if (index < first[top]) top--;
    layer[index].x = moment[top] / pull[top] + offset - layer[index].width / 2;
    offset -= layer[index].width;
  }
}
