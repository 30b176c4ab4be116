// The entries of the Export menu.
import { pngOf } from '../draw/png.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { diagramOf } from '../draw/model-diagram.ts';
import { exportModel, MODEL_FORMATS, type ModelFormat } from '../engine/export.ts';
import type { Model } from '../model.ts';
import { rareArcsOverlay } from './automaton/rare-arcs.ts';
import { save } from './dom.ts';
import { copyEmbedCode } from './embed-code.ts';
import type { Session } from './session.ts';
import type { State } from './state.ts';
import { saveProject } from './workbench/project.ts';

export interface ExportEntry {
  title: string;
  shown(state: State): boolean;
  run(session: Session): unknown;
}

/** The log's name with another ending. */
export const fileName = ({ name = 'traceflock' }: State, ending: string): string =>
  `${name.replace(/(\.\w{1,7})?(\.gz)?$/i, '')}${ending}`;

/** The model as the open tab draws it. */
function pictureOf(state: State): string {
  const { model, overlay } = state.pictures?.[state.tab] ?? { model: state.model, overlay: rareArcsOverlay(state) };
  return model ? standaloneSvg(diagramOf(model), model.layout, overlay) : '';
}

const modelFile = (
  title: string,
  extension: string,
  write: (model: Model, state: State) => BlobPart | Promise<BlobPart>,
): ExportEntry => ({
  title,
  shown: ({ model }) => model !== undefined,
  run: async ({ state }) =>
    state.model && save(fileName(state, `-model.${extension}`), await write(state.model, state)),
});

const logFile = (format: 'csv' | 'xes'): ExportEntry => ({
  title: `Selected cases (${format.toUpperCase()})`,
  shown: ({ log }) => log !== undefined,
  run: async ({ state }) =>
    state.log && save(fileName(state, `-selected.${format}`), await state.log.call('writeLog', { format })),
});

export const exportEntries: ExportEntry[] = [
  modelFile('Picture (PNG)', 'png', (_, state) => pngOf(pictureOf(state))),
  ...(Object.keys(MODEL_FORMATS) as ModelFormat[]).map((format) =>
    modelFile(MODEL_FORMATS[format].title, format, (model, state) =>
      format === 'svg' ? pictureOf(state) : exportModel(model, format),
    ),
  ),
  logFile('csv'),
  logFile('xes'),
  { title: 'Project', shown: ({ log }) => log !== undefined, run: (session) => saveProject(session, false) },
  {
    title: 'Project with its log',
    shown: ({ log }) => log !== undefined,
    run: (session) => saveProject(session, true),
  },
  { title: 'Copy embed code', shown: ({ model }) => model !== undefined, run: copyEmbedCode },
];
