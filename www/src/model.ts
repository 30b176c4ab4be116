// Models as the front end sees them: the core's saved formats with a layout, and one outline for all their kinds.
import type * as core from '#core';
import type { Layout } from './draw/diagram.ts';
import { counted } from './format.ts';

/** How a map is drawn. */
export interface MapView extends core.MapSettings {
  /** The pairs of activities that a net has side by side. */
  concurrent?: [string, string][];
}

/** A map has the `calendar` that its times were measured by, and says if its boxes are `people`. */
export type Model = core.Model & { layout?: Layout; view?: MapView; calendar?: core.Calendar; people?: boolean };
export type Drawn = Model & { layout: Layout };

export type Net = Extract<Model, { kind: 'net' }>;
export type Automaton = Extract<Model, { kind: 'automaton' }>;
export type PetriNet = Extract<Model, { kind: 'petriNet' }>;
export type ProcessMap = Extract<Model, { kind: 'map' }>;
export type MinedModel = Net | Automaton;

/** Without its looks, which the core would only copy and drop. */
export const bare = (model: Model): core.Model => ({ ...model, layout: undefined, view: undefined }) as Model;

/** Only automata can say what comes next. */
export const automatonOf = (model?: Model): Automaton | undefined => (model?.kind === 'automaton' ? model : undefined);

export const mapOf = (model?: Model): ProcessMap | undefined => (model?.kind === 'map' ? model : undefined);

/** What one of a map's boxes is called, and several. */
export const boxesOf = ({ people }: ProcessMap): [string, string] =>
  people ? ['person', 'people'] : ['activity', 'activities'];

/** How much of its log a model explains, if it has been counted on one. */
export const fitOf = (model?: Model): core.Fit | undefined => (model && 'fit' in model && model.fit) || undefined;

export interface Step {
  /** Its activity. */
  label?: string;
  /** What it is called. The copies of an activity are numbered: "CRP 2". */
  name: string;
  isCopy?: boolean;
  /** What sets it apart from the other copies. */
  context?: string | null;
}

export interface Arc {
  from: number;
  to: number;
}

/** What views need to know of a model, whatever its kind. */
export interface Outline {
  /** Its tasks, its states, its places and transitions, or a map's boxes. */
  steps: Step[];
  arcs: Arc[];
  /** Its parts in words. */
  parts: string;
}

type Labelled = { label?: string | null; context?: string | null };

/** The nodes that the first one leads to, each before those that follow it, loops apart. */
function flowOf(nodes: number, arcs: Arc[]): number[] {
  const unexplored: number[][] = Array.from({ length: nodes }, () => []);
  for (const { from, to } of arcs) unexplored[from]?.push(to);
  const [trail, seen, left] = [[0], new Set([0]), [] as number[]];
  while (trail.length > 0) {
    const next = unexplored[trail[trail.length - 1]]?.pop();
    if (next === undefined) left.push(trail.pop() as number);
    else if (!seen.has(next)) trail.push(next);
    if (next !== undefined) seen.add(next);
  }
  return left.reverse();
}

/** Copies are numbered by the model's arcs alone, so that no count can rename one. */
function stepsOf(nodes: Labelled[], arcs: Arc[], unlabelled: (index: number) => string): Step[] {
  const [copies, numbers] = [new Map<Labelled['label'], number>(), [] as number[]];
  for (const node of new Set([...flowOf(nodes.length, arcs), ...nodes.keys()])) {
    const label = nodes[node]?.label;
    copies.set(label, (numbers[node] = (copies.get(label) ?? 0) + 1));
  }
  return nodes.map(({ label, context }, index) => {
    if (label == null) return { name: unlabelled(index) };
    const isCopy = copies.get(label) !== 1;
    return { label, name: isCopy ? `${label} ${numbers[index]}` : label, isCopy, context };
  });
}

const endOrSilent = (index: number) => ['Start', 'End'][index] ?? 'Silent step';

export function outlineOf(model: Model): Outline {
  if (model.kind === 'map') {
    const nodes = new Map(model.activities.map(({ name }, index) => [name, index + 2]));
    const node = (name: string | null, end: number) => (name == null ? end : (nodes.get(name) ?? -1));
    const arcs = model.paths.map(({ from, to }) => ({ from: node(from, 0), to: node(to, 1) }));
    const steps = stepsOf([{}, {}, ...model.activities.map(({ name }) => ({ label: name }))], [], endOrSilent);
    return {
      steps,
      arcs,
      parts: `${counted(nodes.size, ...boxesOf(model))} and ${counted(arcs.length, 'path')}`,
    };
  }
  const { arcs } = model;
  if (model.kind === 'petriNet') {
    const { places, transitions } = model;
    const unlabelled = (index: number) => (index in places ? `Place ${places[index].name}` : 'Silent step');
    const parts = `${counted(places.length, 'place')} and ${counted(transitions.length, 'transition')}`;
    return { steps: stepsOf([...places.map(() => ({})), ...transitions], arcs, unlabelled), arcs, parts };
  }
  const [nodes, size] =
    model.kind === 'net'
      ? [model.tasks, counted(model.tasks.length - 2, 'task')]
      : [model.states, counted(model.states.length, 'state')];
  return { steps: stepsOf(nodes, arcs, endOrSilent), arcs, parts: `${size} and ${counted(arcs.length, 'arc')}` };
}

/** Whether cases can be led through it. */
export const isAlignable = (model: Model): boolean => model.kind !== 'net' || model.sound;

/** What a front trades against each other, and their names. */
export const tradeOffOf = (model: MinedModel): { size: number; quality: number; name: string } =>
  model.kind === 'net'
    ? { size: model.petriArcs, quality: model.fitness ?? 0, name: 'Fitness by Petri net arcs' }
    : {
        size: model.states.length + model.arcs.length,
        quality: model.bitsPerTrace,
        name: 'Bits per trace by states and arcs',
      };

export const arcName = (steps: Step[], { from, to }: Arc): string => `${steps[from].name} → ${steps[to].name}`;
