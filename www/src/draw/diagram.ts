// What is drawn, apart from where and how. Every kind of model becomes a diagram, which layout.ts places and
// picture.ts paints.

export type Shape = 'activity' | 'silent' | 'start' | 'end' | 'place' | 'and' | 'xor';

export interface DiagramNode {
  shape: Shape;
  label?: string;
  /** A second line that tells this copy of an activity from the others. Only copies have one. */
  context?: string;
  /** The last line, such as a count. */
  text?: string;
  /** From 0 to 1. */
  weight: number;
  /** The text alternative and tooltip. */
  title: string;
  /** For a gateway: the node whose binding it draws. */
  owner?: number;
}

export interface DiagramEdge {
  from: number;
  to: number;
  text?: string;
  /** From 0 to 1. */
  weight: number;
  title: string;
  /** One of the branches that are all taken, or one of several alternatives that leave an activity. */
  branch?: 'and' | 'xor';
  /** For an edge between an activity and its gateways: the edges whose cases pass through it. */
  carries?: number[];
}

export interface Diagram {
  /** The text alternative. */
  title: string;
  nodes: DiagramNode[];
  edges: DiagramEdge[];
  /** The node at which the flow begins, if that is not the first. */
  start?: number;
}

/** A node or an edge, by its index in a diagram. */
export interface DiagramPart {
  kind: 'node' | 'edge';
  index: number;
}

export type Point = [x: number, y: number];

/** Where a diagram's parts lie, in its order. */
export interface Layout {
  /** Changes whenever a model's diagram or the sizes of its nodes do. */
  version: number;
  width: number;
  height: number;
  /** The centres. */
  nodes: Point[];
  /** The control points of a B-spline, and the centre of its text. A faint edge was too rare to be given room. */
  edges: { points: Point[]; text: Point; faint?: true }[];
}

export const LAYOUT_VERSION = 1;

/** Changes how one node or edge looks. */
export interface Mark {
  /** Replace the diagram's own. */
  weight?: number;
  text?: string;
  /** Paints it on the warm scale, for time or trouble, and not on the blue one of frequency. */
  warm?: boolean;
  /** A short text on a node's corner. */
  badge?: string;
  /** Added to the tooltip. */
  note?: string;
}

/** What a view lays over a diagram. The indices are the diagram's, which begin with the model's tasks and arcs. */
export interface Overlay {
  /** Draws even the rarest faint edges, since a file cannot reveal them later. */
  everyEdge?: boolean;
  nodes?: (Mark | undefined)[];
  edges?: (Mark | undefined)[];
  /** Lights these and fades the rest. */
  path?: { nodes: number[]; edges: number[] };
  /** Leaves these edges out and fades these nodes. The note says so in the legend. */
  hidden?: { nodes: Set<number>; edges: Set<number>; note: string };
  /** What the marks mean. */
  legend?: string;
}

export interface Picture {
  diagram: Diagram;
  layout: Layout;
  overlay?: Overlay;
}

/** Whether a layout from a file can be used for this diagram. */
export function fits(layout: Layout | undefined, diagram: Diagram): layout is Layout {
  const isPoint = (point: Point) => Array.isArray(point) && Number.isFinite(point[0]) && Number.isFinite(point[1]);
  return (
    layout?.version === LAYOUT_VERSION &&
    isPoint([layout.width, layout.height]) &&
    [layout.nodes, layout.edges].every(Array.isArray) &&
    layout.nodes.length === diagram.nodes.length &&
    layout.edges.length === diagram.edges.length &&
    layout.nodes.every(isPoint) &&
    layout.edges.every((edge) => isPoint(edge?.text) && edge.points?.length > 1 && edge.points.every(isPoint))
  );
}
