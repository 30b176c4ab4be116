// Breaks a long picture that runs to the right into rows, as text is broken into lines, until it has a slide's shape.
// An edge that leaves its row ends at a letter, and goes on from the same letter.
import type { DiagramEdge, Layout, Picture, Point } from './diagram.ts';
import { sizeOf } from './measure.ts';
import { canDraw } from './picture.ts';

const SLIDE = 16 / 9;
/** Between rows, and at their ends for the letters. */
const [ROW_GAP, END_ROOM] = [44, 56];
const LINK_RADIUS = 8;

const letter = (index: number): string =>
  (index >= 26 ? letter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(97 + (index % 26));

/** Where the line through `points` first crosses the vertical at `x`, and how many points come before that. */
function crossing(points: Point[], x: number): { before: number; y: number } {
  const before = Math.max(
    1,
    points.findIndex(([at]) => at > x !== points[0][0] > x),
  );
  const [[x0, y0], [x1, y1]] = [points[before - 1], points[before]];
  return { before, y: Math.round(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0 || 1)) };
}

/** The places of about equally long rows' ends: just behind a column of nodes, where few edges pass. */
function cutsOf({ diagram, layout }: Picture, rows: number): number[] {
  const spans = diagram.nodes.flatMap((node, index) => {
    const [[x], [width]] = [layout.nodes[index], sizeOf(node, layout.sizes?.[index])];
    return node.hidden ? [] : [[x - width / 2, x + width / 2 + 6]];
  });
  const free = spans
    .map(([, end]) => end)
    .filter((x) => spans.some(([start]) => start > x) && !spans.some(([start, end]) => start < x && x < end));
  const passing = (x: number) =>
    diagram.edges.filter(({ from, to, hidden }) => !hidden && layout.nodes[from][0] > x !== layout.nodes[to][0] > x)
      .length;
  const cuts = Array.from({ length: rows - 1 }, (_, row) => {
    const cost = (x: number) => Math.abs(x - ((row + 1) * layout.width) / rows) + 40 * passing(x);
    return free.reduce((best, x) => (cost(x) < cost(best) ? x : best), free[0]);
  });
  return free.length > 0 ? [...new Set(cuts)].sort((a, b) => a - b) : [];
}

export function folded(picture: Picture): Picture {
  const { diagram, layout, overlay } = picture;
  const rows = Math.round(Math.sqrt(layout.width / (SLIDE * (0.75 * layout.height + ROW_GAP))));
  const cuts = rows > 1 ? cutsOf(picture, rows) : [];
  if (cuts.length === 0) return picture;
  const rowAt = ([x]: Point) => cuts.filter((cut) => cut < x).length;

  // Each point is kept with its row, and moved once the rows' heights are known.
  const extents = [0, ...cuts].map(() => [Infinity, -Infinity]);
  const moves: [Point, row: number][] = [];
  function inRow([x, y]: Point, row: number, reach = 10): Point {
    extents[row] = [Math.min(extents[row][0], y - reach), Math.max(extents[row][1], y + reach)];
    return moves[moves.push([[x, y], row]) - 1][0];
  }
  const nodes = [...diagram.nodes];
  const sizes = nodes.map((node, index) => sizeOf(node, layout.sizes?.[index]));
  const centres = layout.nodes.map((centre, node) =>
    nodes[node].hidden ? centre : inRow(centre, rowAt(centre), sizes[node][1] / 2 + 8),
  );
  const [edges, routes] = [[...diagram.edges], [...layout.edges]];
  const lit = new Set(overlay?.path?.edges);
  /** For each letter, its row and the last points of its edge. */
  const tips: [number, ...Point[]][] = [];

  diagram.edges.forEach((edge, index) => {
    if (edge.hidden && !(lit.has(index) && canDraw(diagram, index))) return;
    const { points, text, faint } = layout.edges[index];
    const [first, last] = [edge.from, edge.to].map((node) => rowAt(layout.nodes[node]));
    if (first === last || faint) {
      const moved = points.map((point, nth) => inRow(point, 2 * nth < points.length ? first : last));
      routes[index] = { points: moved, text: inRow(text, first), faint };
      return;
    }
    const [way, label] = [Math.sign(last - first), letter(tips.length / 2)];
    /** The part of the edge from one of its ends to the end of that row. */
    function piece(own: Point[], row: number, outwards: number): { points: Point[]; link: number } {
      const cut = cuts[outwards > 0 ? row : row - 1];
      const { before, y } = crossing(own, cut);
      const at = (distance: number) => inRow([cut + outwards * distance, y], row);
      sizes.push([2 * LINK_RADIUS, 2 * LINK_RADIUS]);
      centres.push(at(END_ROOM - LINK_RADIUS - 12));
      const link = nodes.push({ shape: 'link', label, weight: 1, title: edge.title }) - 1;
      const tip = [at(END_ROOM / 4), at(END_ROOM - 2 * LINK_RADIUS - 12)];
      tips.push([row, ...tip]);
      return { link, points: [...own.slice(0, before).map((point) => inRow(point, row)), at(-8), ...tip] };
    }
    const [leaving, arriving] = [piece(points, first, way), piece(points.toReversed(), last, -way)];
    const pieces: [Partial<DiagramEdge>, Point[], number][] = [
      [{ to: leaving.link }, leaving.points, first],
      [{ from: arriving.link, branch: edge.branch === 'and' ? 'and' : undefined }, arriving.points.reverse(), last],
    ];
    // The piece with the text stands for the edge, and the other takes its marks from that.
    const [[ends, worded, row], [otherEnds, other]] = rowAt(text) === first ? pieces : pieces.reverse();
    edges[index] = { ...edge, ...ends };
    routes[index] = { points: worded, text: rowAt(text) === row ? inRow(text, row) : worded[1] };
    edges.push({ ...edge, ...otherEnds, text: undefined, carries: edge.carries ?? [index] });
    routes.push({ points: other, text: other[0] });
  });

  // Lanes lie closer than letters can.
  const letters = centres.slice(diagram.nodes.length).map((centre, nth) => ({ centre, tips: tips[nth] }));
  letters.sort((a, b) => a.centre[0] - b.centre[0] || a.centre[1] - b.centre[1]);
  letters.forEach(({ centre, tips: [row, ...points] }, nth) => {
    const above = letters[nth - 1]?.centre;
    const y = above?.[0] === centre[0] ? Math.max(centre[1], above[1] + 2 * LINK_RADIUS + 2) : centre[1];
    for (const point of [centre, ...points]) point[1] = y;
    extents[row][1] = Math.max(extents[row][1], y + LINK_RADIUS);
  });

  let bottom = 16 - ROW_GAP;
  const lifts = extents.map(([top, end]) => (bottom += ROW_GAP + end - top) - end);
  const starts = [0, ...cuts.map((cut) => cut - END_ROOM)];
  for (const [point, row] of moves) [point[0], point[1]] = [point[0] - starts[row], point[1] + lifts[row]];
  const width = Math.max(
    ...starts.map((start, row) => (row < cuts.length ? cuts[row] + END_ROOM : layout.width) - start),
  );
  const turned: Layout = { ...layout, width, height: Math.ceil(bottom + 16), nodes: centres, sizes, edges: routes };
  return { diagram: { ...diagram, nodes, edges }, layout: turned, overlay };
}
