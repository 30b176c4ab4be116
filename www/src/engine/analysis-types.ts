// Filters and figures, as src/analysis/ reads and writes them. Times are milliseconds since 1970 in UTC, and
// durations milliseconds.
import type { Model } from '../model.ts';

/** Every bound that is given must hold. */
export interface Bounds {
  atLeast?: number;
  over?: number;
  atMost?: number;
  under?: number;
}

/** Some tasks or states, and some arcs, by their indices in a model. */
export interface Part {
  nodes?: number[];
  arcs?: number[];
}

/** What each kind of filter takes. docs/workbench.md says what they mean. */
export interface Rules {
  hide: string[];
  contains: string[];
  startsWith: string[];
  endsWith: string[];
  variants: string[][];
  period: { start?: Bounds; end?: Bounds };
  duration: Bounds;
  attribute: { name: string; values: string[] };
  number: { name: string; range: Bounds };
  followedBy: { first: string; then: string; directly?: boolean; wait?: Bounds };
  deviates: Model;
  passes: { model: Model; part: Part };
}

export type Rule = { [Kind in keyof Rules]: Pick<Rules, Kind> }[keyof Rules];

export interface Filter {
  rule: Rule;
  /** Keep what the rule would remove. */
  invert?: boolean;
}

export interface Size {
  cases: number;
  events: number;
  variants: number;
}

/** What a filter leaves, and the names that it asks for and the log does not have. */
export interface Outcome {
  size: Size;
  unknown: string[];
}

export interface Spread {
  count: number;
  median: number;
  mean: number;
  p90: number;
}

export interface Overview {
  size: Size;
  /** Commonest first. */
  activities: { name: string; events: number; cases: number; starts: number; ends: number }[];
  period: [first: number, last: number] | null;
  duration: Spread | null;
  histogram: { from: number; to: number | null; cases: number }[];
}

/** The index of a list's first wanted row, and how many are wanted. */
export interface Rows {
  from: number;
  count: number;
}

export interface Page<Row> {
  total: number;
  rows: Row[];
}

export interface VariantRow {
  /** Holds until other activities are hidden. */
  variant: number;
  cases: number;
  activities: string[];
  duration: Spread | null;
}

export interface CaseQuery {
  order?: 'file' | 'start' | 'duration' | 'events' | 'wait';
  /** A part of their ids. */
  search?: string;
  through?: [Model, Part];
}

export interface CaseRow {
  case: number;
  id: string;
  /** How many cases it stands for: 1, except in a grouped log. */
  weight: number;
  variant: number;
  events: number;
  start: number | null;
  duration: number | null;
  /** The wait by which it passed the last `followedBy` filter. */
  wait: number | null;
}

type Attributes = [name: string, value: string][];

export interface Timeline {
  attributes: Attributes;
  events: { activity: string; start: number | null; end: number | null; attributes: Attributes }[];
}

export interface PartFigures {
  count: number;
  cases: number;
  /** How often the model demands this task of a case that lacks it. The other figures leave that out. */
  skipped: number;
  /** A node's service time, or an arc's wait. */
  time: Spread | null;
  /** The sum of those times, but for waits on an arc whose effect had to wait for a later cause anyway. */
  delay: number;
}

/** Nodes and arcs are in the model's order. */
export interface ModelFigures {
  cases: number;
  deviating: number;
  nodes: PartFigures[];
  arcs: PartFigures[];
}

/** The pairs are the selection and the rest. */
export interface Comparison {
  sizes: [Size, Size];
  durations: [Spread | null, Spread | null];
  /** The surest first. The figures are shares of cases, or medians; `z` counts the standard errors between them. */
  differences: {
    feature: { activity: string } | { value: [name: string, value: string] } | { median: string };
    figures: [number, number];
    z: number;
  }[];
}

export interface Dotted {
  range: [first: number, last: number];
  activities: string[];
  /** Row by row: 0 for no event, 1 + an index into `activities`, or the next number for any other activity. */
  cells: number[];
}

export interface Replay {
  cases: number;
  /** A part is a node, or the number of nodes plus an arc. */
  stays: [part: number, from: number, to: number, caseStart: number][];
}
