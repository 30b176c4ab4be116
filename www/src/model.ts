// Models as the front end sees them: the core's saved formats with a layout, and one outline for all their kinds.
import type * as core from '#core';
import type { Layout } from './draw/diagram.ts';
import { counted } from './format.ts';

export type Model = core.Model & { layout?: Layout };
export type Drawn = Model & { layout: Layout };

export type Net = Extract<Model, { kind: 'net' }>;
export type Automaton = Extract<Model, { kind: 'automaton' }>;
export type PetriNet = Extract<Model, { kind: 'petriNet' }>;
export type MinedModel = Net | Automaton;

/** Without the layout, which the core would only copy and drop. */
export const bare = (model: Model): core.Model => ({ ...model, layout: undefined }) as Model;

/** Only automata can say what comes next. */
export const automatonOf = (model?: Model): Automaton | undefined => (model?.kind === 'automaton' ? model : undefined);

export interface Step {
  /** Its activity. */
  label?: string | null;
  /** What it is called in sentences. */
  name: string;
}

/** What views need to know of a model, whatever its kind. */
export interface Outline {
  /** Its tasks, its states, or its places and transitions. */
  steps: Step[];
  /** Its parts in words. */
  parts: string;
  /** What a front trades against each other, and their names. */
  tradeOff: { size: number; quality: number; name: string };
  /** Whether cases can be led through it. */
  alignable: boolean;
  /** The log's activities that it lacks. */
  omitted: string[];
  warnings: string[];
}

function numberedStep({ label, context }: Pick<Step, 'label'> & { context?: string | null }, index: number): Step {
  if (label == null) return { name: ['Start', 'End'][index] ?? 'Silent step' };
  return { label, name: context ? `${label} (${context})` : label };
}

export function outlineOf(model: Model): Outline {
  const arcs = counted(model.arcs.length, 'arc');
  switch (model.kind) {
    case 'net':
      return {
        steps: model.tasks.map(numberedStep),
        parts: `${counted(model.tasks.length - 2, 'task')} and ${arcs}`,
        tradeOff: { size: model.petriArcs, quality: model.fScore ?? 0, name: 'F-score by Petri net arcs' },
        alignable: model.sound,
        omitted: model.omitted,
        warnings: [],
      };
    case 'automaton': {
      const size = model.states.length + model.arcs.length;
      return {
        steps: model.states.map(numberedStep),
        parts: `${counted(model.states.length, 'state')} and ${arcs}`,
        tradeOff: { size, quality: model.bitsPerTrace, name: 'Bits per trace by states and arcs' },
        alignable: true,
        omitted: [],
        warnings: [],
      };
    }
    case 'petriNet':
      return {
        steps: [
          ...model.places.map(({ name }) => ({ name: `Place ${name}` })),
          ...model.transitions.map(({ label }) => ({ label, name: label ?? 'Silent step' })),
        ],
        parts: `${counted(model.places.length, 'place')} and ${counted(model.transitions.length, 'transition')}`,
        tradeOff: { size: model.arcs.length, quality: model.fScore ?? 0, name: 'F-score by arcs' },
        alignable: true,
        omitted: model.omitted,
        warnings: model.warnings,
      };
  }
}

export const arcName = (steps: Step[], { from, to }: { from: number; to: number }): string =>
  `${steps[from].name} → ${steps[to].name}`;
