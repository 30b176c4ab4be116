// Reads a saved model where the core is not at hand: in the viewer, and in the library's `parseModel`. It checks only
// what drawing relies on. The core checks every model that it is given, in full.
import type { Fit } from '#core';
import { type Model, type Net, outlineOf } from './model.ts';

/** The newest version of the format that this release reads. */
const VERSION = 1;

/** A question mark allows null, or no value. */
type Plain = `${'string' | 'number' | 'boolean'}${'' | '?'}`;
type Shape<Value> = Value extends (infer Item)[]
  ? [Shape<Item>]
  : Value extends object
    ? { [Field in keyof Value]?: Shape<Value[Field]> }
    : Plain;

const ENDS = { from: 'number', to: 'number' } as const;
const SCORES = { fitness: 'number?', precision: 'number?', fScore: 'number?' } as const;

const COUNTS = { events: 'number?', skipped: 'number?', outOfPlace: 'number?' } as const;
const FIT: Shape<Fit> = {
  cases: 'number',
  fittingCases: 'number?',
  events: 'number',
  explainedEvents: 'number?',
  leftOut: [{ name: 'string', events: 'number' }],
};
const DURATIONS = { median: 'number', mean: 'number', total: 'number' } as const;
const VIEW = { activities: 'number?', paths: 'number?', colour: 'string?', text: 'string?' } as const;

/** The objects and lists that may be missing. */
const OPTIONAL = ['fit', 'service', 'wait', 'view', 'concurrent', 'calendar'];

const SHAPES: { [Kind in Model['kind']]: Shape<Extract<Model, { kind: Kind }>> } = {
  net: {
    tasks: [
      { label: 'string?', context: 'string?', count: 'number', ...COUNTS, inputs: [['number']], outputs: [['number']] },
    ],
    arcs: [{ ...ENDS, count: 'number', supposed: 'number?' }],
    ...SCORES,
    heldOutFitness: 'number?',
    omitted: ['string'],
    fit: FIT,
  },
  automaton: {
    states: [{ label: 'string?', count: 'number', ...COUNTS }],
    arcs: [{ ...ENDS, count: 'number', probability: 'number' }],
    bitsPerTrace: 'number?',
    heldOutBitsPerTrace: 'number?',
    fit: FIT,
  },
  map: {
    calendar: { days: ['number'], hours: ['string'] },
    cases: 'number',
    activities: [
      { name: 'string', events: 'number', cases: 'number', running: 'number', service: DURATIONS, level: 'number' },
    ],
    paths: [{ from: 'string?', to: 'string?', count: 'number', cases: 'number', wait: DURATIONS }],
    view: { ...VIEW, concurrent: [['string']] },
  },
  petriNet: {
    places: [{ name: 'string', initialTokens: 'number', finalTokens: 'number' }],
    transitions: [{ label: 'string?', ...COUNTS }],
    arcs: [{ ...ENDS, tokens: 'number' }],
    ...SCORES,
    omitted: ['string'],
    fit: FIT,
  },
};

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is cut off or is not JSON: ${(error as Error).message}`, { cause: error });
  }
}

/** Reads a saved model, from its JSON text or the parsed value, and says what is wrong if it is none. */
export const parseModel = (saved: unknown): Model => parseNamedModel(saved, 'The saved model');

export function parseNamedModel(saved: unknown, name: string): Model {
  const model = (typeof saved === 'string' ? parseJson(saved, name) : saved) as Model | null;
  if (!(model && Object.hasOwn(SHAPES, model.kind) && Number.isInteger(model.version)))
    throw new Error(`${name} is not a model saved by Traceflock: it lacks a "kind" and a "version".`);
  if (model.version > VERSION)
    throw new Error(`${name} was saved by a newer Traceflock (format ${model.version}; this one reads ${VERSION}).`);
  const fault = misfit(model, SHAPES[model.kind])?.slice(1) ?? looseEnd(model);
  if (fault) throw new Error(`${name} is damaged: ${fault}.`);
  return model;
}

/** The way to the first part of `value` that lacks its `shape`, and what was expected there. */
function misfit(value: unknown, shape: object | string): string | undefined {
  if (typeof shape === 'string') {
    const type = shape.replace('?', '');
    if (typeof value === type || (value == null && shape !== type)) return undefined;
    return `: expected a ${type === 'string' ? 'text' : type}`;
  }
  const isList = Array.isArray(shape);
  if (typeof value !== 'object' || !value || Array.isArray(value) !== isList)
    return `: expected ${isList ? 'a list' : 'an object'}`;
  for (const key of isList ? (value as unknown[]).keys() : Object.keys(shape)) {
    if (value[key as never] == null && OPTIONAL.includes(key as string)) continue;
    const fault = misfit(value[key as never], shape[(isList ? 0 : key) as never]);
    if (fault) return `${isList ? `[${key}]` : `.${key}`}${fault}`;
  }
}

function looseEnd(model: Model): string | undefined {
  const { steps: nodes, arcs } = outlineOf(model);
  const arc = arcs.findIndex(({ from, to }) => !(from in nodes && to in nodes));
  if (arc >= 0) return `${model.kind === 'map' ? 'paths' : 'arcs'}[${arc}]: it names no step of the model`;
  if (nodes.length === 0) return 'it has no steps';
  return model.kind === 'net' ? unjoinedTask(model) : undefined;
}

function unjoinedTask({ tasks, arcs }: Net): string | undefined {
  const joined = new Set(arcs.map(({ from, to }) => `${from} ${to}`));
  const task = tasks.findIndex(
    ({ inputs, outputs }, own) =>
      [...inputs, ...outputs].some((subset) => subset.length === 0) ||
      inputs.flat().some((other) => !joined.has(`${other} ${own}`)) ||
      outputs.flat().some((other) => !joined.has(`${own} ${other}`)),
  );
  return task < 0 ? undefined : `tasks[${task}]: it names a task that no arc joins it to`;
}
