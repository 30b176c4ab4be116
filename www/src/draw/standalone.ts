// A picture as a file of its own, with its caption above and its legend below.
import type { Picture } from './diagram.ts';
import { legendOf, SYMBOL_WIDTH } from './legend.ts';
import { LABEL_SIZE, SMALL_SIZE, textWidth, wrap } from './measure.ts';
import { paletteOf } from './palette.ts';
import { picture } from './picture.ts';
import { svg, toMarkup } from './svg.ts';

const MARGIN = 16;
const ROW_HEIGHT = 24;
const CAPTION_LINE = 19;
const NARROWEST = 440;

export interface Framing {
  theme?: 'light' | 'dark';
  /** A heading, and any further paragraphs. */
  caption?: string[];
}

export function standaloneSvg(
  { diagram, layout, overlay: marks }: Picture,
  { theme = 'light', caption = [] }: Framing = {},
): string {
  const [palette, overlay] = [paletteOf(theme), { ...marks, everyEdge: true }];
  const entries = legendOf(diagram, layout, palette, overlay).map((entry) => ({
    ...entry,
    room: Math.ceil(SYMBOL_WIDTH + textWidth(entry.text, SMALL_SIZE)) + MARGIN,
  }));
  const width = Math.max(layout.width, NARROWEST, ...entries.map(({ room }) => room + MARGIN));
  const lines = caption.flatMap((paragraph, index) => {
    const style = index === 0 ? { 'font-size': LABEL_SIZE, 'font-weight': 600, fill: palette.colour('ink') } : {};
    return wrap(paragraph, index === 0 ? LABEL_SIZE : SMALL_SIZE, Infinity, width - 2 * MARGIN).map((text) => ({
      text,
      style,
    }));
  });
  const heading = lines.map(({ text, style }, row) =>
    svg('text', { x: MARGIN, y: 26 + row * CAPTION_LINE, ...style }, text),
  );
  const top = lines.length && 14 + lines.length * CAPTION_LINE;

  let [x, y] = [MARGIN, top + layout.height + ROW_HEIGHT / 2];
  const legend = entries.map(({ symbol, text, room }) => {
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
      svg(
        'g',
        { transform: `translate(${(width - layout.width) / 2} ${top})` },
        picture(diagram, layout, palette, overlay),
      ),
      svg('g', { 'font-size': SMALL_SIZE, fill: palette.colour('muted') }, ...heading, ...legend),
    ),
  );
}
