// A picture as a file of its own, with its legend below.
import type { Diagram, Layout, Overlay } from './diagram.ts';
import { legendOf, SYMBOL_WIDTH } from './legend.ts';
import { SMALL_SIZE, textWidth } from './measure.ts';
import { paletteOf } from './palette.ts';
import { picture } from './picture.ts';
import { svg, toMarkup } from './svg.ts';

const MARGIN = 16;
const ROW_HEIGHT = 24;

export function standaloneSvg(
  diagram: Diagram,
  layout: Layout,
  marks?: Overlay,
  theme: 'light' | 'dark' = 'light',
): string {
  const [palette, overlay] = [paletteOf(theme), { ...marks, everyEdge: true }];
  const width = Math.max(layout.width, 280);
  let [x, y] = [MARGIN, layout.height + ROW_HEIGHT / 2];
  const legend = legendOf(diagram, layout, palette, overlay).map(({ symbol, text }) => {
    const room = Math.ceil(SYMBOL_WIDTH + textWidth(text, SMALL_SIZE)) + MARGIN;
    if (x > MARGIN && x + room > width) [x, y] = [MARGIN, y + ROW_HEIGHT];
    const transform = `translate(${x + SYMBOL_WIDTH / 2} ${y})`;
    x += room;
    return svg('g', { transform }, symbol, svg('text', { x: SYMBOL_WIDTH / 2 + 6, y: 4 }, text));
  });
  const height = y + ROW_HEIGHT;
  const font = 'Inter, "Segoe UI", Helvetica, Arial, sans-serif';
  return toMarkup(
    svg(
      'svg',
      { width, height, viewBox: `0 0 ${width} ${height}`, role: 'img', 'font-family': font },
      svg('title', {}, diagram.title),
      svg('rect', { width, height, fill: palette.colour('paper') }),
      svg('g', { transform: `translate(${(width - layout.width) / 2} 0)` }, picture(diagram, layout, palette, overlay)),
      svg('g', { 'font-size': SMALL_SIZE, fill: palette.colour('muted') }, ...legend),
    ),
  );
}
