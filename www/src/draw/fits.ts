import { type Diagram, type Layout, LAYOUT_VERSION, type Point } from './diagram.ts';
import { boxOf } from './measure.ts';

/** Whether a layout from a file, or of other counts, can be used for this diagram. */
export function fits(layout: Layout | undefined, diagram: Diagram): layout is Layout {
  const isPoint = (point: Point) => Array.isArray(point) && Number.isFinite(point[0]) && Number.isFinite(point[1]);
  function hasRoom(node: Diagram['nodes'][number], index: number): boolean {
    if (node.hidden) return true;
    const [{ width, height }, size] = [boxOf(node), layout?.sizes?.[index] as Point];
    return isPoint(size) && width <= size[0] && height <= size[1];
  }
  return (
    layout?.version === (diagram.version ?? LAYOUT_VERSION) &&
    isPoint([layout.width, layout.height]) &&
    [layout.nodes, layout.edges].every(Array.isArray) &&
    layout.nodes.length === diagram.nodes.length &&
    layout.edges.length === diagram.edges.length &&
    layout.nodes.every(isPoint) &&
    (layout.sizes ? diagram.nodes.every(hasRoom) : layout.version === 1) &&
    layout.edges.every((edge) => isPoint(edge?.text) && edge.points?.length > 1 && edge.points.every(isPoint))
  );
}
