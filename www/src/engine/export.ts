// Models as pictures and files.
import { type Diagram, fits, type Layout } from '../draw/diagram.ts';
import { diagramOf } from '../draw/model-diagram.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import type { Model } from '../model.ts';
import { withModelWorker } from './pool.ts';

/** Lays any diagram out, off the calling thread. */
export function layOutDiagram(diagram: Diagram, signal?: AbortSignal): Promise<Layout> {
  return withModelWorker(({ call }) => call('layOut', diagram), signal);
}

/** The model with a layout. One that has its own needs no worker. */
export async function laidOut(model: Model, signal?: AbortSignal): Promise<Model & { layout: Layout }> {
  const diagram = diagramOf(model);
  return { ...model, layout: fits(model.layout, diagram) ? model.layout : await layOutDiagram(diagram, signal) };
}

/** The model's picture as SVG text. */
export async function render(model: Model, options: { theme?: 'light' | 'dark' } = {}): Promise<string> {
  return standaloneSvg(diagramOf(model), (await laidOut(model)).layout, undefined, options.theme);
}

const inCore = (format: string) => (model: Model) =>
  withModelWorker(({ call }) => call('writeModel', { model, format }));

/** The formats of a model's file, by their extension. */
export const MODEL_FORMATS = {
  svg: { title: 'Picture (SVG)', write: (model: Model) => render(model) },
  pnml: { title: 'Petri net (PNML)', write: inCore('pnml') },
  bpmn: { title: 'BPMN 2.0', write: (model: Model) => withModelWorker(({ call }) => call('writeBpmn', { model })) },
  dot: { title: 'Graphviz (DOT)', write: inCore('dot') },
  json: {
    title: 'Traceflock model (JSON)',
    write: async (model: Model) => `${JSON.stringify(await laidOut(model))}\n`,
  },
};

export type ModelFormat = keyof typeof MODEL_FORMATS;

/** The text of the model's file. */
export async function exportModel(model: Model, format: ModelFormat): Promise<string> {
  if (!Object.hasOwn(MODEL_FORMATS, format)) {
    throw new Error(`There is no format "${format}". The formats are ${Object.keys(MODEL_FORMATS).join(', ')}.`);
  }
  return MODEL_FORMATS[format].write(model);
}
