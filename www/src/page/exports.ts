// The entries of the Export menu.
import { pngOf } from '../draw/png.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { diagramOf } from '../draw/model-diagram.ts';
import type { LogFormat } from '../engine/calls/analysis.ts';
import { exportModel, MODEL_FORMATS, type ModelFormat } from '../engine/export.ts';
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

const drawsItsOwn = ({ pictures = {}, tab }: State) => tab in pictures;

/** What the open tab draws, or else the mined model. */
function pictureOf(state: State): string {
  const { model, pictures, tab } = state;
  const mined = () => model && { diagram: diagramOf(model), layout: model.layout, overlay: rareArcsOverlay(state) };
  const picture = drawsItsOwn(state) ? pictures?.[tab] : mined();
  return picture ? standaloneSvg(picture.diagram, picture.layout, picture.overlay) : '';
}

const pictureFile = (format: 'png' | 'svg', write: (svg: string) => string | Promise<Blob>): ExportEntry => ({
  title: `Picture (${format.toUpperCase()})`,
  shown: (state) => Boolean(drawsItsOwn(state) ? state.pictures?.[state.tab] : state.model),
  run: async ({ state }) => save(fileName(state, `-model.${format}`), await write(pictureOf(state))),
});

const modelFile = (format: ModelFormat): ExportEntry => ({
  title: MODEL_FORMATS[format].title,
  shown: ({ model }) => model !== undefined,
  run: async ({ state }) =>
    state.model && save(fileName(state, `-model.${format}`), await exportModel(state.model, format)),
});

const logFile = (format: LogFormat): ExportEntry => ({
  title: `Selected cases (${format.toUpperCase()})`,
  shown: ({ log }) => log !== undefined,
  run: async ({ state }) =>
    state.log && save(fileName(state, `-selected.${format}`), await state.log.call('writeLog', { format })),
});

export const exportEntries: ExportEntry[] = [
  pictureFile('png', pngOf),
  pictureFile('svg', String),
  ...(Object.keys(MODEL_FORMATS) as ModelFormat[]).filter((format) => format !== 'svg').map(modelFile),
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
