// What is drawn, apart from where and how. Every kind of model becomes a diagram, which layout.ts places and
// picture.ts paints.

export type Shape = 'activity' | 'silent' | 'start' | 'end' | 'place' | 'and' | 'xor' | 'link';

export interface DiagramNode {
  shape: Shape;
  label?: string;
  /** One of several boxes of an activity. */
  isCopy?: boolean;
  /** A second line that tells this copy from the others. Only layouts of version 1 have room for it. */
  context?: string;
  /** The line below, such as a count. */
  text?: string;
  /** What does not fit the model here, each on a line of its own. */
  deviations?: string[];
  /** From 0 to 1. */
  weight: number;
  /** Paints it on the warm scale, for time or trouble, and not on the blue one of frequency. */
  warm?: boolean;
  /** It is given no room. */
  hidden?: boolean;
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
  /** The weight that the layout goes by, if that is another. */
  flow?: number;
  warm?: boolean;
  /** It is laid out, unless an end is hidden too, but drawn only when lit or chosen. */
  hidden?: boolean;
  /** It gets a lane before others do. */
  needed?: boolean;
  title: string;
  /** One of the branches that are all taken, or one of several alternatives that leave an activity. */
  branch?: 'and' | 'xor';
  /** One of two opposite edges between activities that a net has side by side, or that mostly have one time. */
  concurrent?: 'net' | 'time';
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
  /** What the colours and figures mean. */
  legend?: string;
  /** What the percentages on edges mean. */
  shares?: string;
  /** What is hidden, or otherwise to be known. */
  note?: string;
  /** The version of the layout that it is made for, if that is not the newest. */
  version?: number;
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
  /** The room that each node was given, which other counts may not fill. Version 1 has none. */
  sizes?: Point[];
  /** The control points of a B-spline, and the centre of its text. A faint edge was too rare to be given room. */
  edges: { points: Point[]; text: Point; faint?: true }[];
}

export const LAYOUT_VERSION = 2;

/** Changes how one node or edge looks. */
export interface Mark {
  /** Replace the diagram's own. */
  weight?: number;
  text?: string;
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
  path?: { nodes: number[]; edges: number[]; legend?: string };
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
