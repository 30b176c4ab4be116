// A diagram on the page: zoom and pan, a legend, and parts that can be chosen by pointer or keyboard.
import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Diagram, DiagramPart, Layout, Overlay, Picture, Point } from '../draw/diagram.ts';
import { legendOf, SYMBOL_WIDTH } from '../draw/legend.ts';
import { paletteOf } from '../draw/palette.ts';
import { canDraw, picture, undrawnEdges } from '../draw/picture.ts';
import { svg, type SvgNode, toElement } from '../draw/svg.ts';
import { fill, h, iconButton, REPEATS } from '../page/dom.ts';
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
  /** The chosen part's edges that are too rare to be in the drawing. */
  private readonly rareEdges = toElement(svg('g'));
  private readonly canvas = toElement(svg('svg', { class: 'canvas', tabindex: 0, role: 'group' })) as SVGSVGElement;
  private readonly message = h('p', { class: 'waiting', hidden: true });
  private readonly legend = h('ul', { class: 'legend', 'aria-label': 'Legend' });
  private readonly zoomer = zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 4]).clickDistance(4);
  private readonly minimap = new Minimap((point) => this.centreOn(point));
  private diagram?: Diagram;
  private layout?: Layout;
  private overlay?: Overlay;
  /** The canvas's width and height. Asking for them would make the browser lay out a new drawing twice. */
  private size: Point = [0, 0];
  private chosen?: DiagramPart;
  /** Whether the user has zoomed or panned, after which new drawings keep the view. */
  private moved = false;

  constructor(private readonly onSelect?: (chosen?: DiagramPart) => void) {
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
      iconButton('plus', 'Zoom in', () => this.scaleBy(1.4), REPEATS),
      iconButton('minus', 'Zoom out', () => this.scaleBy(1 / 1.4), REPEATS),
      iconButton('fit', 'Show the whole model', () => this.fit()),
    );
    this.element = h('div', { class: 'graph' }, this.canvas, controls, this.minimap.element, this.legend, this.message);
  }

  /** Without a picture, the last one fades and keeps its place, since the next is often much like it. */
  show(shown?: Picture): void {
    this.element.classList.toggle('outdated', !shown);
    this.canvas.ariaHidden = `${!shown}`;
    this.canvas.tabIndex = shown ? 0 : -1;
    if (!shown) return;
    const { diagram, layout, overlay } = shown;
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
    this.minimap.show(diagram, layout);
    this.minimap.look(zoomTransform(this.canvas), this.size);
    if (changed && !(this.moved && this.shownNodes().some((node) => this.isInView(layout.nodes[node]))))
      this.fit(SMALLEST_OPENING);
    if (focused) ((!changed && this.node(focused.index)) || this.canvas).focus({ preventScroll: true });
    this.highlight(changed ? undefined : this.chosen);
  }

  /** Writes over the picture, or nothing. */
  say(text: string): void {
    this.message.textContent = text;
    this.message.hidden = !text;
  }

  /** Outlines the selected part, and brings out the faint edges that touch it. */
  highlight(chosen?: DiagramPart): void {
    this.chosen = chosen;
    const { diagram, layout, overlay } = this;
    const isSelected = ({ kind, index }: DiagramPart) => kind === chosen?.kind && index === chosen.index;
    const touches = (edge: number) =>
      chosen?.kind === 'node' && [diagram?.edges[edge].from, diagram?.edges[edge].to].includes(chosen.index);
    this.rareEdges.replaceChildren();
    if (!diagram || !layout) return;
    const undrawn = chosen ? [...undrawnEdges(diagram, layout, overlay)] : [];
    const rare = undrawn.filter((index) => touches(index) || isSelected({ kind: 'edge', index }));
    if (chosen?.kind === 'edge' && diagram.edges[chosen.index]?.hidden && canDraw(diagram, chosen.index))
      rare.push(chosen.index);
    if (rare.length > 0) this.rareEdges.append(reachable(picture(diagram, layout, palette, overlay, rare)));
    for (const element of this.canvas.querySelectorAll('[data-node], [data-edge]')) {
      const part = partAt(element) as DiagramPart;
      element.classList.toggle('selected', isSelected(part));
      element.classList.toggle('touching', part.kind === 'edge' && touches(part.index));
    }
  }

  /** Moves a part to the middle of the view. */
  reveal({ kind, index }: DiagramPart): void {
    const { diagram, layout } = this;
    if (!diagram || !layout || (kind === 'node' ? diagram.nodes[index].hidden : !canDraw(diagram, index))) return;
    this.centreOn(kind === 'node' ? layout.nodes[index] : layout.edges[index].text);
  }

  /** Moves a node to the middle of the view, unless its centre is at least `margin` pixels inside it. */
  keepInView(node: number, margin = 0): void {
    const centre = this.layout?.nodes[node];
    if (centre && !this.isInView(centre, margin)) this.centreOn(centre);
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
    const [startX, startY] = this.layout.nodes[this.diagram?.start ?? 0];
    const centre = scale * this.layout.width > width ? startX : this.layout.width / 2;
    const spare = height - scale * this.layout.height;
    const top = spare >= 0 ? spare / 2 : Math.max(spare - PADDING, Math.min(PADDING, height / 2 - scale * startY));
    select(this.canvas).call(
      this.zoomer.transform,
      zoomIdentity.translate(width / 2 - scale * centre, top).scale(scale),
    );
    this.moved = false;
  }

  private isInView(point: Point, margin = 0): boolean {
    const shown = zoomTransform(this.canvas).apply(point);
    return shown.every((at, axis) => at >= margin && at <= this.size[axis] - margin);
  }

  private nodes(): SVGElement[] {
    return [...this.drawing.querySelectorAll<SVGElement>('[data-node]')];
  }

  private node(index: number): SVGElement | null {
    return this.drawing.querySelector(`[data-node="${index}"]`);
  }

  private shownNodes(): number[] {
    return this.diagram?.nodes.flatMap(({ hidden }, node) => (hidden ? [] : node)) ?? [];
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
    const order = this.shownNodes().sort((a, b) => centres[a][1] - centres[b][1] || centres[a][0] - centres[b][0]);
    const next = order[from === undefined ? 0 : order.indexOf(from) + step];
    if (next === undefined) return;
    this.node(next)?.focus({ preventScroll: true });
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

function partAt(target: EventTarget | null): DiagramPart | undefined {
  const { node, edge } = (target as Element | null)?.closest<SVGElement>('[data-node], [data-edge]')?.dataset ?? {};
  return node ? { kind: 'node', index: Number(node) } : edge ? { kind: 'edge', index: Number(edge) } : undefined;
}
