// Models as pictures and files.
import { type Diagram, fits, type Layout } from '../draw/diagram.ts';
import { diagramOf } from '../draw/model-diagram.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { bare, type Drawn, type Model } from '../model.ts';
import { parseModel } from '../parse-model.ts';
import { withModelWorker } from './pool.ts';

/** Lays any diagram out, off the calling thread. */
export function layOutDiagram(diagram: Diagram, signal?: AbortSignal): Promise<Layout> {
  return withModelWorker((worker) => worker.call('layOut', diagram), signal);
}

/** The model with a layout. One that has its own needs no worker. */
export async function laidOut(model: Model, signal?: AbortSignal): Promise<Drawn> {
  const diagram = diagramOf(model);
  return { ...model, layout: fits(model.layout, diagram) ? model.layout : await layOutDiagram(diagram, signal) };
}

/** The model's picture as SVG text. */
export async function render(model: Model, options: { theme?: 'light' | 'dark' } = {}): Promise<string> {
  return standaloneSvg(diagramOf(parseModel(model)), (await laidOut(model)).layout, undefined, options.theme);
}

const inWorker = (name: 'writePnml' | 'writeBpmn' | 'writeDot') => (model: Model) =>
  withModelWorker((worker) => worker.call(name, bare(model)));

/** The formats of a model's file, by their extension. */
export const MODEL_FORMATS = {
  svg: { title: 'Picture (SVG)', write: (model: Model) => render(model) },
  pnml: { title: 'Petri net (PNML)', write: inWorker('writePnml') },
  bpmn: { title: 'BPMN 2.0', write: inWorker('writeBpmn') },
  dot: { title: 'Graphviz (DOT)', write: inWorker('writeDot') },
  json: {
    title: 'Traceflock model (JSON)',
    write: async (model: Model) => `${JSON.stringify(await laidOut(parseModel(model)))}\n`,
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
