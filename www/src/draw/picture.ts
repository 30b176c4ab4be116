// Paints a laid-out diagram. It uses presentation attributes only, which every SVG reader understands.
import { curveBasis, line } from 'd3-shape';
import type { Diagram, DiagramEdge, DiagramNode, Layout, Mark, Overlay, Point } from './diagram.ts';
import { boxOf, LABEL_SIZE, LINE_HEIGHT, sizeOf, SMALL_SIZE, textWidth } from './measure.ts';
import type { Palette } from './palette.ts';
import { type Attributes, svg, type SvgNode } from './svg.ts';

const FADED = 0.16;
export const FAINT = 0.3;
const MOST_FAINT = 400;
const spline = line().curve(curveBasis).digits(1);
const tenth = (value: number) => Math.round(value * 10) / 10;
const tooltip = (title: string, mark?: Mark) => svg('title', {}, mark?.note ? `${title}\n${mark.note}` : title);

const isHidden = ({ edges }: Diagram, { hidden }: Overlay, edge: number) =>
  edges[edge].hidden || hidden?.edges.has(edge);

/** Whether both ends of an edge are in the picture. */
export const canDraw = ({ nodes, edges }: Diagram, edge: number): boolean =>
  !nodes[edges[edge].from].hidden && !nodes[edges[edge].to].hidden;

/** The faint edges beyond the heaviest `MOST_FAINT`. They would only be a grey haze, and take seconds to paint. */
export function undrawnEdges(diagram: Diagram, layout: Layout, overlay: Overlay = {}): Set<number> {
  if (overlay.everyEdge) return new Set();
  const faint = [...layout.edges.keys()].filter(
    (edge) => layout.edges[edge].faint && !isHidden(diagram, overlay, edge),
  );
  const undrawn = new Set(faint.sort((a, b) => diagram.edges[b].weight - diagram.edges[a].weight).slice(MOST_FAINT));
  overlay.path?.edges.forEach((lit) => undrawn.delete(lit));
  return undrawn;
}

/** Nodes carry `data-node` and edges `data-edge`, with their index in the diagram. Given edges, it draws `only` those. */
export function picture(
  diagram: Diagram,
  layout: Layout,
  palette: Palette,
  overlay: Overlay = {},
  only?: number[],
): SvgNode {
  const lit = overlay.path && litParts(diagram, overlay.path);
  const isFaint = (edge: number) => layout.edges[edge].faint && !lit?.edges.has(edge);
  const fade = (kind: 'nodes' | 'edges', index: number) =>
    (lit && !lit[kind].has(index)) || overlay.hidden?.[kind].has(index) ? FADED : undefined;
  const marks = diagram.edges.map((edge, index) => overlay.edges?.[index] ?? carriedMark(edge, overlay));
  const undrawn = undrawnEdges(diagram, layout, overlay);
  const drawn =
    only ??
    [...diagram.edges.keys()].filter((edge) =>
      isHidden(diagram, overlay, edge) ? lit?.edges.has(edge) && canDraw(diagram, edge) : !undrawn.has(edge),
    );
  const lightestFirst = drawn.toSorted((a, b) => diagram.edges[a].weight - diagram.edges[b].weight);

  const edges = lightestFirst.map((index) => {
    const edge = diagram.edges[index];
    const shapes = edgeShapes(edge, layout.edges[index].points, palette, marks[index]);
    // A group's own opacity would need a layer as large as the edge's whole extent.
    const opacity = fade('edges', index) ?? (isFaint(index) ? FAINT : undefined);
    return svg(
      'g',
      { 'data-edge': index, 'stroke-opacity': opacity, 'fill-opacity': opacity },
      tooltip(edge.title, marks[index]),
      ...shapes,
    );
  });
  const texts = lightestFirst.flatMap((index) => {
    const text = marks[index]?.text ?? diagram.edges[index].text;
    if (!text) return [];
    const [x, y] = layout.edges[index].text;
    const width = Math.ceil(textWidth(text, SMALL_SIZE)) + 4;
    return svg(
      'g',
      { 'data-edge': index, opacity: fade('edges', index), display: isFaint(index) ? 'none' : undefined },
      svg('rect', { x: x - width / 2, y: y - 7, width, height: 14, rx: 4, fill: palette.colour('paper') }),
      svg('text', { x, y: y + 4, fill: palette.colour('muted') }, text),
    );
  });
  const nodes = (only ? [] : diagram.nodes).flatMap((node, index) => {
    if (node.hidden) return [];
    const mark = overlay.nodes?.[index];
    const attributes = { 'data-node': index, 'data-shape': node.shape, opacity: fade('nodes', index) };
    const transform = `translate(${layout.nodes[index].join(' ')})`;
    return svg(
      'g',
      { ...attributes, transform },
      tooltip(node.title, mark),
      ...nodeShapes(node, palette, mark, layout.sizes?.[index]),
    );
  });
  const group = (children: SvgNode[]): SvgNode => ({ tag: 'g', attributes: {}, children });
  return svg('g', { 'text-anchor': 'middle', 'font-size': SMALL_SIZE }, group(edges), group(texts), group(nodes));
}

/** A path's parts, with the gateways and links that its arcs pass through. */
function litParts(diagram: Diagram, path: NonNullable<Overlay['path']>) {
  const [nodes, edges] = [new Set(path.nodes), new Set(path.edges)];
  diagram.edges.forEach((edge, index) => {
    if (edge.carries?.some((carried) => edges.has(carried))) edges.add(index);
    if (edges.has(index)) nodes.add(edge.from).add(edge.to);
  });
  return { nodes, edges };
}

/** A link to a gateway looks like the heaviest edge that it carries. */
function carriedMark(edge: DiagramEdge, overlay: Overlay): Mark | undefined {
  const marks = edge.carries?.flatMap((carried) => overlay.edges?.[carried] ?? []) ?? [];
  const [heaviest] = marks.sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  return heaviest && { weight: heaviest.weight, warm: heaviest.warm };
}

/** Maps distances along and across the line from `origin` to `toward` to points. */
function frame(origin: Point, toward: Point): (along: number, across: number) => Point {
  const [dx, dy] = [toward[0] - origin[0], toward[1] - origin[1]];
  const length = Math.sqrt(dx * dx + dy * dy) || 1;
  return (along, across) => [
    tenth(origin[0] + (dx * along - dy * across) / length),
    tenth(origin[1] + (dy * along + dx * across) / length),
  ];
}

export function edgeShapes(
  edge: Pick<DiagramEdge, 'weight' | 'warm' | 'branch' | 'concurrent'>,
  points: Point[],
  palette: Palette,
  mark?: Mark,
): SvgNode[] {
  const weight = mark?.weight ?? edge.weight;
  const { warm } = mark ?? edge;
  const colour = edge.branch === 'and' && !warm ? palette.colour('parallel') : palette.line(weight, warm);
  const width = tenth(1 + 3.2 * weight * weight);
  const head = frame(points[points.length - 1], points[points.length - 2]);
  const tail = frame(points[0], points[1]);
  const [length, spread] = [6 + width, 2.6 + 0.7 * width];
  const d = spline([...points.slice(0, -1), head(length - 1, 0)]) ?? '';
  const polygon = (corners: Point[], paint: Attributes) => svg('polygon', { points: corners.join(' '), ...paint });
  const shapes = [
    svg('path', {
      d,
      fill: 'none',
      stroke: colour,
      'stroke-width': width,
      'stroke-dasharray': edge.concurrent && { net: '7 4', time: '2 3' }[edge.concurrent],
    }),
    polygon([head(0, 0), head(length, spread), head(length, -spread)], { fill: colour }),
  ];
  if (edge.branch !== 'xor') return shapes;
  const hollow = { fill: palette.colour('paper'), stroke: colour, 'stroke-width': 1.3 };
  return [...shapes, polygon([tail(0, 0), tail(5.5, 4), tail(11, 0), tail(5.5, -4)], hollow)];
}

export function nodeShapes(node: DiagramNode, palette: Palette, mark?: Mark, size?: Point): SvgNode[] {
  const [width, height] = sizeOf(node, size);
  const r = width / 2;
  const [paper, ink, muted] = [palette.colour('paper'), palette.colour('ink'), palette.colour('muted')];
  const diamond = `M0 ${-r}L${r} 0L0 ${r}L${-r} 0Z`;
  const sign = (d: string, stroke: string, width: number) =>
    svg('path', { d, stroke, 'stroke-width': width, 'stroke-linecap': 'round' });
  const shapes = {
    activity: () => activityShapes(node, [width, height], palette, mark),
    silent: () => [
      svg('rect', { x: -r, y: -r, width, height, rx: 4, fill: mark?.warm ? palette.line(1, true) : muted }),
    ],
    start: () => [
      svg('circle', { r, fill: palette.colour('start') }),
      svg('path', { d: 'M-4 -6L7 0L-4 6Z', fill: paper }),
    ],
    end: () => [
      svg('circle', { r, fill: ink }),
      svg('rect', { x: -5, y: -5, width: 10, height: 10, rx: 1, fill: paper }),
    ],
    place: () => [
      svg('circle', { r, fill: paper, stroke: muted, 'stroke-width': 1.5 }),
      svg('text', { y: 4, fill: ink }, node.label),
    ],
    link: () => [
      svg('circle', { r, fill: muted }),
      svg('text', { y: 3.5, fill: paper, 'font-size': 10, 'font-weight': 600 }, node.label),
    ],
    and: () => [svg('path', { d: diamond, fill: palette.colour('parallel') }), sign('M-5 0H5M0 -5V5', paper, 2.6)],
    xor: () => [
      svg('path', { d: diamond, fill: paper, stroke: muted, 'stroke-width': 1.4 }),
      sign('M-3 -3L3 3M3 -3L-3 3', muted, 1.6),
    ],
  }[node.shape]();
  if (!mark?.badge) return shapes;
  const room = Math.ceil(textWidth(mark.badge, SMALL_SIZE)) + 12;
  return [
    ...shapes,
    svg('rect', {
      x: r - room / 2 - 4,
      y: -height / 2 - 11,
      width: room,
      height: 18,
      rx: 9,
      fill: palette.colour('alarm'),
      stroke: paper,
    }),
    svg('text', { x: r - 4, y: -height / 2 + 2, fill: palette.colour('onDeep'), 'font-weight': 600 }, mark.badge),
  ];
}

function activityShapes(node: DiagramNode, [width, height]: Point, palette: Palette, mark?: Mark): SvgNode[] {
  const { label, context } = boxOf(node);
  const { deviations = [] } = node;
  const [weight, { warm }] = [mark?.weight ?? node.weight, mark ?? node];
  const paint = { fill: palette.fill(weight, warm), stroke: palette.line(weight, warm) };
  const paper = palette.colour('paper');
  const card = (shift: number, fill = paint.fill) =>
    svg('rect', { x: shift - width / 2, y: -shift - height / 2, width, height, rx: 7, ...paint, fill });
  const styled = (texts: string[], style: Attributes) => texts.map((text) => ({ text, style }));
  const lines = [
    ...styled(label, { 'font-size': LABEL_SIZE, 'font-weight': 600 }),
    ...styled(context, { 'font-style': 'italic' }),
    ...styled(node.text === undefined ? [] : [mark?.text ?? node.text], {}),
    ...styled(deviations, { fill: palette.colour('alarmText') }),
  ];
  const top = 11.5 - (lines.length * LINE_HEIGHT) / 2;
  const strip = deviations.length * LINE_HEIGHT;
  const stripTop = top + (lines.length - 1) * LINE_HEIGHT + 3.5 - strip;
  return [
    // A copy of an activity looks like the top of a stack.
    ...(node.isCopy ? [card(5, paper), card(0)] : [card(0)]),
    ...(strip
      ? [svg('rect', { x: 4 - width / 2, y: stripTop, width: width - 8, height: strip + 1, rx: 4, fill: paper })]
      : []),
    ...lines.map(({ text, style }, row) =>
      svg('text', { y: top + row * LINE_HEIGHT, fill: palette.textOn(weight), ...style }, text),
    ),
  ];
}
