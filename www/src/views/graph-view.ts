// A diagram on the page: zoom and pan, a legend, and parts that can be chosen by pointer or keyboard.
import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Diagram, Layout, Overlay, Point } from '../draw/diagram.ts';
import { legendOf, SYMBOL_WIDTH } from '../draw/legend.ts';
import { paletteOf } from '../draw/palette.ts';
import { picture, undrawnEdges } from '../draw/picture.ts';
import { svg, type SvgNode, toElement } from '../draw/svg.ts';
import { fill, h, iconButton } from '../page/dom.ts';
import type { Selection } from '../page/state.ts';
import { Minimap } from './minimap.ts';

const palette = paletteOf('auto');
const PADDING = 12;
const LARGEST_FIT = 1.15;
/** A diagram that fits only at a smaller scale than this opens at its start, large enough to read. */
const SMALLEST_OPENING = 0.45;
const READABLE = 0.7;

export class GraphView {
  /** Fills its parent. */
  readonly element: HTMLElement;
  /** Lies over the picture, in the layout's coordinates, for a view's own shapes. */
  readonly layer = toElement(svg('g', { 'pointer-events': 'none' }));

  private readonly drawing = toElement(svg('g'));
  /** The selection's edges that are too rare to be in the drawing. */
  private readonly rareEdges = toElement(svg('g'));
  private readonly canvas = toElement(svg('svg', { class: 'canvas', tabindex: 0, role: 'group' })) as SVGSVGElement;
  private readonly legend = h('ul', { class: 'legend', 'aria-label': 'Legend' });
  private readonly zoomer = zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 4]).clickDistance(4);
  private readonly minimap = new Minimap((point) => this.centreOn(point));
  private diagram?: Diagram;
  private layout?: Layout;
  private overlay?: Overlay;
  /** The canvas's width and height. Asking for them would make the browser lay out a new drawing twice. */
  private size: Point = [0, 0];
  private selection?: Selection;
  /** Whether the user has zoomed or panned, after which new drawings keep the view. */
  private moved = false;

  constructor(private readonly onSelect?: (selection?: Selection) => void) {
    const moving = toElement(svg('g'));
    moving.append(this.rareEdges, this.drawing, this.layer);
    this.canvas.append(moving);
    this.zoomer.filter((event) => this.takes(event)).extent(() => [[0, 0], this.size]);
    this.zoomer.on('zoom', ({ transform, sourceEvent }) => {
      moving.setAttribute('transform', transform.toString());
      this.minimap.look(transform, this.size);
      this.moved ||= Boolean(sourceEvent);
    });
    select(this.canvas).call(this.zoomer).on('dblclick.zoom', null);
    this.canvas.addEventListener('click', (event) => this.onSelect?.(partAt(event.target)));
    this.canvas.addEventListener('keydown', (event) => this.press(event));
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      this.size = [contentRect.width, contentRect.height];
      if (this.moved) this.minimap.look(zoomTransform(this.canvas), this.size);
      else this.fit(SMALLEST_OPENING);
    }).observe(this.canvas);

    const controls = h(
      'div',
      { class: 'zoom' },
      iconButton('plus', 'Zoom in', () => this.scaleBy(1.4)),
      iconButton('minus', 'Zoom out', () => this.scaleBy(1 / 1.4)),
      iconButton('fit', 'Show the whole model', () => this.fit()),
    );
    this.element = h('div', { class: 'graph' }, this.canvas, controls, this.minimap.element, this.legend);
  }

  show(diagram: Diagram, layout: Layout, overlay?: Overlay): void {
    const focused = partAt(this.drawing.querySelector(':focus'));
    this.drawing.replaceChildren(reachable(picture(diagram, layout, palette, overlay)));
    this.canvas.setAttribute('aria-label', `${diagram.title}. The arrow keys go through its steps.`);
    for (const node of this.nodes()) {
      node.setAttribute('tabindex', '-1');
      node.setAttribute('role', this.onSelect ? 'button' : 'img');
    }
    const box = {
      viewBox: `${-SYMBOL_WIDTH / 2} -10 ${SYMBOL_WIDTH} 20`,
      width: SYMBOL_WIDTH,
      height: 20,
      'aria-hidden': 'true',
    };
    const entries = legendOf(diagram, layout, palette, overlay);
    fill(this.legend, ...entries.map(({ symbol, text }) => h('li', {}, toElement(svg('svg', box, symbol)), text)));

    const changed = layout !== this.layout;
    this.diagram = diagram;
    this.layout = layout;
    this.overlay = overlay;
    if (changed) this.minimap.show(diagram, layout);
    this.minimap.look(zoomTransform(this.canvas), this.size);
    if (changed && !this.moved) this.fit(SMALLEST_OPENING);
    if (focused) (changed ? this.canvas : this.nodes()[focused.index]).focus({ preventScroll: true });
    this.highlight(changed ? undefined : this.selection);
  }

  /** Outlines the selected part, and brings out the faint edges that touch it. */
  highlight(selection?: Selection): void {
    this.selection = selection;
    const { diagram, layout, overlay } = this;
    const isSelected = ({ kind, index }: Selection) => kind === selection?.kind && index === selection.index;
    const touches = (edge: number) =>
      selection?.kind === 'node' && [diagram?.edges[edge].from, diagram?.edges[edge].to].includes(selection.index);
    this.rareEdges.replaceChildren();
    if (!diagram || !layout) return;
    const undrawn = selection ? [...undrawnEdges(diagram, layout, overlay)] : [];
    const rare = undrawn.filter((index) => touches(index) || isSelected({ kind: 'edge', index }));
    if (rare.length > 0) this.rareEdges.append(reachable(picture(diagram, layout, palette, overlay, rare)));
    for (const element of this.canvas.querySelectorAll('[data-node], [data-edge]')) {
      const part = partAt(element) as Selection;
      element.classList.toggle('selected', isSelected(part));
      element.classList.toggle('touching', part.kind === 'edge' && touches(part.index));
    }
  }

  /** Moves a part to the middle of the view. */
  reveal({ kind, index }: Selection): void {
    if (this.layout) this.centreOn(kind === 'node' ? this.layout.nodes[index] : this.layout.edges[index].text);
  }

  /** Moves a node to the middle of the view, unless its centre is at least `margin` pixels inside it. */
  keepInView(node: number, margin = 0): void {
    const centre = this.layout?.nodes[node];
    if (!centre) return;
    const shown = zoomTransform(this.canvas).apply(centre);
    if (shown.some((at, axis) => at < margin || at > this.size[axis] - margin)) this.centreOn(centre);
  }

  /** Removes the drawing, and forgets the user's view of it. */
  clear(): void {
    this.drawing.replaceChildren();
    this.rareEdges.replaceChildren();
    this.legend.replaceChildren();
    this.minimap.element.replaceChildren();
    this.layout = undefined;
    this.moved = false;
  }

  /** Fits the diagram to the view, unless that takes a scale below `smallest`. */
  fit(smallest = 0): void {
    const [width, height] = this.size;
    if (!this.layout || !width || !height) return;
    const whole = Math.min(
      (width - 2 * PADDING) / this.layout.width,
      (height - 2 * PADDING) / this.layout.height,
      LARGEST_FIT,
    );
    const scale = whole < smallest ? READABLE : Math.max(whole, 0.01);
    const [startX, startY] = this.layout.nodes[0];
    const centre = scale * this.layout.width > width ? startX : this.layout.width / 2;
    const spare = height - scale * this.layout.height;
    const top = spare >= 0 ? spare / 2 : Math.max(spare - PADDING, Math.min(PADDING, height / 2 - scale * startY));
    select(this.canvas).call(
      this.zoomer.transform,
      zoomIdentity.translate(width / 2 - scale * centre, top).scale(scale),
    );
    this.moved = false;
  }

  private nodes(): SVGElement[] {
    return [...this.drawing.querySelectorAll<SVGElement>('[data-node]')];
  }

  private scaleBy(factor: number): void {
    select(this.canvas).call(this.zoomer.scaleBy, factor);
    this.moved = true;
  }

  /** Wherever there is a page to scroll, the plain wheel and one finger are left to it. */
  private takes(event: MouseEvent & TouchEvent): boolean {
    const ownsScrolling = getComputedStyle(this.canvas).getPropertyValue('--owns-scrolling').trim() === 'yes';
    if (event.type === 'wheel') return ownsScrolling || event.ctrlKey || event.metaKey;
    if (event.type === 'touchstart') return ownsScrolling || event.touches.length > 1;
    return !event.button;
  }

  private press(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const factor = { '+': 1.4, '=': 1.4, '-': 1 / 1.4 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.walk(partAt(event.target)?.index, step);
    else if (factor) this.scaleBy(factor);
    else if (event.key === '0') this.fit();
    else if (event.key === 'Enter' || event.key === ' ') this.onSelect?.(partAt(event.target));
    else if (event.key === 'Escape') this.onSelect?.(undefined);
    else return;
    event.preventDefault();
  }

  /** Moves the focus to the next node in reading order, and brings it into view. */
  private walk(from: number | undefined, step: number): void {
    const centres = this.layout?.nodes ?? [];
    const order = [...centres.keys()].sort((a, b) => centres[a][1] - centres[b][1] || centres[a][0] - centres[b][0]);
    const next = order[from === undefined ? 0 : order.indexOf(from) + step];
    if (next === undefined) return;
    this.nodes()[next].focus({ preventScroll: true });
    this.keepInView(next, 70 * zoomTransform(this.canvas).k);
  }

  private centreOn(point: Point): void {
    select(this.canvas).call(this.zoomer.translateTo, ...point);
    this.moved = true;
  }
}

/** A thin line is hard to hit, so each gets a wide unseen twin. */
function reachable(drawing: SvgNode): SVGElement {
  const element = toElement(drawing);
  for (const line of element.querySelectorAll('[data-edge] > path')) {
    line.before(toElement(svg('path', { class: 'reach', d: line.getAttribute('d') ?? '' })));
  }
  return element;
}

function partAt(target: EventTarget | null): Selection | undefined {
  const { node, edge } = (target as Element | null)?.closest<SVGElement>('[data-node], [data-edge]')?.dataset ?? {};
  return node ? { kind: 'node', index: Number(node) } : edge ? { kind: 'edge', index: Number(edge) } : undefined;
}
