// Explains the symbols that a diagram uses, drawn by the code that draws the diagram.
import { counted } from '../format.ts';
import type { Diagram, DiagramEdge, Layout, Overlay, Point, Shape } from './diagram.ts';
import type { Palette } from './palette.ts';
import { edgeShapes, FAINT, nodeShapes, undrawnEdges } from './picture.ts';
import { svg, type SvgNode } from './svg.ts';

export const SYMBOL_WIDTH = 30;

export interface LegendEntry {
  /** Centred on the origin, and at most SYMBOL_WIDTH by 20. */
  symbol: SvgNode;
  text: string;
}

export function legendOf(diagram: Diagram, layout: Layout, palette: Palette, overlay: Overlay = {}): LegendEntry[] {
  const has = (shape: Shape) => diagram.nodes.some((node) => node.shape === shape);
  const node = (shape: Shape) =>
    svg('g', { transform: 'scale(0.72)' }, ...nodeShapes({ shape, weight: 1, title: '' }, palette));
  const across: Point[] = [
    [-14, 0],
    [15, 0],
  ];
  const edge = (look?: Partial<DiagramEdge>) => svg('g', {}, ...edgeShapes({ weight: 0.5, ...look }, across, palette));
  const shown = diagram.edges.filter(({ hidden }) => !hidden);
  const warm = [...(overlay.nodes ?? diagram.nodes), ...(overlay.edges ?? shown)].some((mark) => mark?.warm);
  const swatches = [0, 1, 2, 3, 4].map((step) =>
    svg('rect', { x: 6 * step - 15, y: -6, width: 6, height: 12, fill: palette.fill(step / 5 + 0.1, warm) }),
  );
  const card = (shift: number) =>
    svg('rect', {
      x: shift - 12,
      y: -5 - shift,
      width: 21,
      height: 12,
      rx: 3,
      fill: palette.fill(0.3),
      stroke: palette.line(0.5),
    });

  const undrawn = undrawnEdges(diagram, layout, overlay).size;
  const entries: [boolean, SvgNode, string][] = [
    [true, svg('g', {}, ...swatches), overlay.legend ?? diagram.legend ?? 'Rare to frequent'],
    [overlay.path?.legend !== undefined, edge({ weight: 1 }), overlay.path?.legend ?? ''],
    [
      shown.some(({ concurrent }) => concurrent === 'net'),
      edge({ concurrent: 'net' }),
      'Side by side in the net: in any order, and no rework',
    ],
    [
      shown.some(({ concurrent }) => concurrent === 'time'),
      edge({ concurrent: 'time' }),
      'Mostly at the same time, in either order',
    ],
    [has('and'), node('and'), 'AND: all branches, in any order'],
    [diagram.edges.some(({ branch }) => branch === 'xor'), edge({ branch: 'xor' }), 'XOR: one of these arcs'],
    [has('xor'), node('xor'), 'XOR: one of its arcs'],
    [!overlay.edges && diagram.shares !== undefined, edge(), diagram.shares ?? ''],
    [
      layout.edges.some(({ faint }, index) => faint && !diagram.edges[index].hidden),
      svg('g', { opacity: FAINT }, edge()),
      'Rarer arc, unlabelled',
    ],
    [undrawn > 0, svg('g', { opacity: FAINT / 2 }, edge()), `${counted(undrawn, 'rarest arc')} not drawn`],
    [has('place'), node('place'), 'Place'],
    [has('link'), node('link'), 'Goes on at the same letter'],
    [has('silent'), node('silent'), 'Silent step'],
    [diagram.nodes.some(({ isCopy }) => isCopy), svg('g', {}, card(3), card(0)), 'Copy of an activity'],
    [diagram.note !== undefined, svg('g', { opacity: 0.25 }, edge()), diagram.note ?? ''],
    [overlay.hidden !== undefined, svg('g', { opacity: 0.25 }, edge()), overlay.hidden?.note ?? ''],
  ];
  return entries.filter(([used]) => used).map(([, symbol, text]) => ({ symbol, text }));
}
