// The saved models' format, as src/model/saved.rs writes it, with the layout that the front end adds.
import type { Layout } from './draw/diagram.ts';

/** The newest version of the format that this release reads. */
const VERSION = 1;

/** AND between the subsets, XOR inside one. The numbers index a net's tasks. */
export type Condition = number[][];

export interface Task {
  /** Null for the start, the end and silent tasks. */
  label: string | null;
  count: number;
  inputs: Condition;
  outputs: Condition;
  /** What sets it apart from other tasks with its label. */
  context: string | null;
}

export interface Arc {
  from: number;
  to: number;
  count: number;
}

/** A causal net. Task 0 is the start and task 1 the end. An unsound net has no scores. */
export interface Net {
  kind: 'net';
  version: number;
  tasks: Task[];
  arcs: Arc[];
  sound: boolean;
  fitness: number | null;
  precision: number | null;
  fScore: number | null;
  heldOutFitness: number | null;
  petriArcs: number;
  /** The log's activities that have no task. */
  omitted: string[];
  layout?: Layout;
}

/** A probabilistic automaton. State 0 is the start and state 1 the end. */
export interface Automaton {
  kind: 'automaton';
  version: number;
  states: { label: string | null; count: number }[];
  arcs: (Arc & { probability: number })[];
  bitsPerTrace: number;
  heldOutBitsPerTrace: number | null;
  /** The mined cases that it cannot produce. */
  casesLeftOut: number;
  layout?: Layout;
}

export type Model = Net | Automaton;

/** The models that a search found, smallest first, and the index of the one to show. */
export interface Front {
  models: Model[];
  pick: number;
}

/** A net's tasks or an automaton's states. Only tasks have a context. */
export const stepsOf = (model: Model): (Pick<Task, 'label' | 'count'> & Partial<Task>)[] =>
  model.kind === 'net' ? model.tasks : model.states;

/** The size that a front trades against quality. */
export function sizeOf(model: Model): number {
  return model.kind === 'net' ? model.petriArcs : model.states.length + model.arcs.length;
}

/** Reads a saved model, from its JSON text or the parsed value, and says what is wrong if it is none. */
export function parseModel(saved: unknown): Model {
  let model = saved as Model | null;
  try {
    if (typeof saved === 'string') model = JSON.parse(saved);
  } catch (error) {
    throw new Error(`The saved model is cut off or is not JSON: ${(error as Error).message}`, { cause: error });
  }
  if (!(model && ['net', 'automaton'].includes(model.kind) && Number.isInteger(model.version))) {
    throw new Error('This is not a model saved by Traceflock: it lacks a "kind" and a "version".');
  }
  if (model.version > VERSION) {
    throw new Error(`The model was saved by a newer Traceflock (format ${model.version}; this one reads ${VERSION}).`);
  }
  if (!isWhole(model)) throw new Error('The saved model is damaged: its parts do not agree.');
  return model;
}

function isWhole(model: Model): boolean {
  const nodes = stepsOf(model);
  if (!Array.isArray(nodes) || nodes.length < 2 || !Array.isArray(model.arcs)) return false;
  const isNode = (index: number) => Number.isInteger(index) && index in nodes;
  if (!nodes.every((node) => node?.count >= 0 && typeof (node.label ?? '') === 'string')) return false;
  if (!model.arcs.every((arc) => arc?.count >= 0 && isNode(arc.from) && isNode(arc.to))) return false;
  const scores =
    model.kind === 'net'
      ? [model.fitness, model.precision, model.fScore, model.heldOutFitness]
      : [model.bitsPerTrace, model.heldOutBitsPerTrace];
  if (!scores.every((score) => typeof (score ?? 0) === 'number')) return false;
  if (model.kind === 'automaton') return model.arcs.every((arc) => arc.probability >= 0);

  const arcs = new Set(model.arcs.map(({ from, to }) => `${from} ${to}`));
  const names = (condition: Condition, arcTo: (other: number) => string) =>
    Array.isArray(condition) &&
    condition.every(Array.isArray) &&
    condition.flat().every((other) => arcs.has(arcTo(other)));
  return (
    Array.isArray(model.omitted) &&
    model.tasks.every((task, i) => names(task.inputs, (j) => `${j} ${i}`) && names(task.outputs, (j) => `${i} ${j}`)) &&
    model.arcs.every(
      ({ from, to }) => model.tasks[from].outputs.flat().includes(to) && model.tasks[to].inputs.flat().includes(from),
    )
  );
}
