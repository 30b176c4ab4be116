// A thumbnail of a diagram that is larger than its view. It shows which part is in view, and a click goes there.
import { pointer } from 'd3-selection';
import type { ZoomTransform } from 'd3-zoom';
import type { Diagram, Layout, Point } from '../draw/diagram.ts';
import { sizeOf } from '../draw/measure.ts';
import { svg, toElement } from '../draw/svg.ts';

const [MOST_WIDTH, MOST_HEIGHT] = [110, 220];

export class Minimap {
  readonly element = toElement(svg('svg', { class: 'minimap', 'aria-hidden': 'true' }));
  private readonly window = toElement(svg('rect'));
  private layout?: Layout;

  constructor(goTo: (point: Point) => void) {
    const follow = (event: PointerEvent) => event.buttons === 1 && goTo(pointer(event, this.element));
    this.element.addEventListener('pointerdown', follow);
    this.element.addEventListener('pointermove', follow);
  }

  show(diagram: Diagram, layout: Layout): void {
    this.layout = layout;
    const scale = Math.min(MOST_WIDTH / layout.width, MOST_HEIGHT / layout.height);
    this.element.setAttribute('viewBox', `0 0 ${layout.width} ${layout.height}`);
    this.element.setAttribute('width', `${Math.max(24, scale * layout.width)}`);
    this.element.setAttribute('height', `${Math.max(24, scale * layout.height)}`);
    const lines = layout.edges.map(({ points, faint }, edge) =>
      faint || diagram.edges[edge].hidden ? '' : `M${points.join('L')}`,
    );
    const boxes = diagram.nodes.map((node, index) => {
      const [[width, height], [x, y]] = [sizeOf(node, layout.sizes?.[index]), layout.nodes[index]];
      return node.hidden ? '' : `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
    });
    const paths = [svg('path', { d: lines.join('') }), svg('path', { class: 'nodes', d: boxes.join('') })];
    this.element.replaceChildren(...paths.map(toElement), this.window);
  }

  look(transform: ZoomTransform, view: Point): void {
    const [x, y] = transform.invert([0, 0]);
    const [width, height] = view.map((side) => side / transform.k);
    for (const [name, value] of Object.entries({ x, y, width, height })) this.window.setAttribute(name, `${value}`);
    this.element.classList.toggle('idle', !this.layout || (width >= this.layout.width && height >= this.layout.height));
  }
}
