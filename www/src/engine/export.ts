// Models as pictures and files.
import { captionOf } from '../draw/caption.ts';
import type { Diagram, Layout, Picture } from '../draw/diagram.ts';
import { fits } from '../draw/fits.ts';
import type { Placing } from '../draw/layout.ts';
import { diagramOf, pictureOf } from '../draw/model-diagram.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { bare, type Drawn, type Model } from '../model.ts';
import { parseModel } from '../parse-model.ts';
import { withModelWorker } from './pool.ts';

/** Lays any diagram out, off the calling thread. */
export function layOutDiagram(diagram: Diagram, signal?: AbortSignal, placing?: Placing): Promise<Layout> {
  return withModelWorker((worker) => worker.call('layOut', diagram, placing), signal);
}

/** The model with a layout. One that has its own needs no worker. */
export async function laidOut(model: Model, signal?: AbortSignal): Promise<Drawn> {
  if (fits(model.layout, diagramOf(model))) return model as Drawn;
  return { ...model, layout: await layOutDiagram(diagramOf({ ...model, layout: undefined }), signal) };
}

/** The picture from left to right, in as many rows as give it a slide's shape. */
export const forSlide = ({ diagram, overlay }: Omit<Picture, 'layout'>): Promise<Picture> =>
  withModelWorker((worker) => worker.call('layOutSlide', diagram, overlay));

export interface Rendering {
  theme?: 'light' | 'dark';
  /** `right` gives the picture a slide's shape. The default is `down`. */
  direction?: 'down' | 'right';
  /** The caption's first line, such as the log's name. */
  title?: string;
}

/** The model's picture as SVG text. */
export async function render(model: Model, { theme, direction, title }: Rendering = {}): Promise<string> {
  parseModel(model);
  const picture =
    direction === 'right' ? await forSlide({ diagram: diagramOf(model) }) : pictureOf(await laidOut(model));
  return standaloneSvg(picture as Picture, { theme, caption: captionOf(model, title) });
}

const inWorker = (name: 'writePnml' | 'writeBpmn' | 'writeDot') => (model: Model) =>
  withModelWorker((worker) => worker.call(name, bare(model)));

/** The formats of a model's file, by their extension. */
export const MODEL_FORMATS = {
  svg: { title: 'Picture (SVG)', write: render },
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
export async function exportModel(model: Model, format: ModelFormat, rendering?: Rendering): Promise<string> {
  if (!Object.hasOwn(MODEL_FORMATS, format)) {
    throw new Error(`There is no format "${format}". The formats are ${Object.keys(MODEL_FORMATS).join(', ')}.`);
  }
  return MODEL_FORMATS[format].write(model, rendering);
}
