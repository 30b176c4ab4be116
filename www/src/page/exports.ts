// The entries of the Export menu.
import type { LogFormat } from '#core';
import { pictureOf } from '../draw/model-diagram.ts';
import { pngOf } from '../draw/png.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { exportModel, laidOut, MODEL_FORMATS, type ModelFormat } from '../engine/export.ts';
import type { Model } from '../model.ts';
import { rareArcsOverlay } from './automaton/rare-arcs.ts';
import { save } from './dom.ts';
import { embedCode } from './embed-code.ts';
import { fileName } from './file-name.ts';
import { leavesNothing } from './session/filtering.ts';
import type { Session } from './session/session.ts';
import type { View } from './session/view.ts';
import { saveProject } from './workbench/save-project.ts';

export interface ExportEntry {
  title: string;
  shown(state: View): boolean;
  run(session: Session): unknown;
}

const hasLog = ({ log }: View) => log !== undefined;
const canHaveModel = ({ log, held, filtering }: View) => Boolean(log ?? held) && !leavesNothing(filtering);
const drawsItsOwn = ({ pictures, tab }: View) => tab in pictures;

/** The current model. On a tab that shows none, it may have to be mined first. */
async function shownModel(session: Session): Promise<Model> {
  const { shown, modelName } = session.state;
  if (!shown) session.act('notify', `${modelName} will be exported as soon as it is ready.`);
  return shown ?? session.demand(session.state.held ? 'shown' : 'model').then(() => session.demand('shown'));
}

/** What the open tab draws, or else the current model. */
async function svgOf(session: Session): Promise<string> {
  const own = session.state.pictures[session.state.tab];
  const picture = own ?? pictureOf(await laidOut(await shownModel(session)), rareArcsOverlay(session.state));
  return picture ? standaloneSvg(picture.diagram, picture.layout, picture.overlay) : '';
}

const pictureFile = (format: 'png' | 'svg', write: (svg: string) => string | Promise<Blob>): ExportEntry => ({
  title: `Picture (${format.toUpperCase()})`,
  shown: (state) => (drawsItsOwn(state) ? Boolean(state.pictures[state.tab]) : canHaveModel(state)),
  run: async (session) => save(fileName(session.state, `-model.${format}`), await write(await svgOf(session))),
});

const modelFile = (format: ModelFormat): ExportEntry => ({
  title: MODEL_FORMATS[format].title,
  shown: canHaveModel,
  run: async (session) =>
    save(fileName(session.state, `-model.${format}`), await exportModel(await shownModel(session), format)),
});

const logFile = (format: LogFormat): ExportEntry => ({
  title: `Selected cases (${format.toUpperCase()})`,
  shown: hasLog,
  run: async ({ state }) =>
    state.log && save(fileName(state, `-selected.${format}`), await state.log.call('logFile', format)),
});

async function copyEmbedCode(session: Session): Promise<void> {
  if (!navigator.clipboard) throw new Error('This browser lets only https and local pages write to the clipboard.');
  await navigator.clipboard.writeText(embedCode(await shownModel(session)));
  session.act('notify', 'Copied. The code holds activity names and counts, and no cases. Put traceflock.js beside it.');
}

export const exportEntries: ExportEntry[] = [
  pictureFile('png', pngOf),
  pictureFile('svg', String),
  ...(Object.keys(MODEL_FORMATS) as ModelFormat[]).filter((format) => format !== 'svg').map(modelFile),
  logFile('csv'),
  logFile('xes'),
  { title: 'Project', shown: hasLog, run: (session) => saveProject(session, false) },
  { title: 'Project with its log', shown: hasLog, run: (session) => saveProject(session, true) },
  // Browsers let a page write to the clipboard only just after a click, so this cannot wait for a search.
  { title: 'Copy embed code', shown: (state) => Boolean(state.shown ?? state.held), run: copyEmbedCode },
];
