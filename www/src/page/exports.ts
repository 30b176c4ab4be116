// The entries of the Export menu.
import type { LogFormat } from '#core';
import { captionOf } from '../draw/caption.ts';
import type { Picture } from '../draw/diagram.ts';
import { pictureOf } from '../draw/model-diagram.ts';
import { pngOf } from '../draw/png.ts';
import { standaloneSvg } from '../draw/standalone.ts';
import { exportModel, forSlide, laidOut, MODEL_FORMATS, type ModelFormat } from '../engine/export.ts';
import { counted, formatCount } from '../format.ts';
import type { Model } from '../model.ts';
import { filtersText } from '../words/filters.ts';
import { rareArcsOverlay } from './automaton/rare-arcs.ts';
import { save } from './dom.ts';
import { embedCode } from './embed-code.ts';
import { fileName } from './file-name.ts';
import { leavesNothing } from './session/filtering.ts';
import type { Session } from './session/session.ts';
import { needOf, selectedCases, settledModel, subjectOf, type View } from './session/view.ts';
import { saveProject } from './workbench/save-project.ts';

export interface ExportEntry {
  title: string;
  shown(state: View): boolean;
  run(session: Session): unknown;
}

const hasLog = ({ log }: View) => log !== undefined;
const canHaveModel = ({ log, held, filtering }: View) => Boolean(log ?? held) && !leavesNothing(filtering);
const isOnMap = (state: View) => needOf(state) === 'map';
const drawsItsOwn = ({ pictures, tab }: View) => tab in pictures;

/** The current model as it is shown. On a tab that shows none, it may have to be mined first. */
async function currentModel(session: Session): Promise<Model> {
  const { state } = session;
  const known = isOnMap(state) ? settledModel(state, subjectOf(state)) : state.shown;
  if (!known) session.act('notify', `${state.modelName} will be exported as soon as it is ready.`);
  return known ?? session.demand();
}

/** The filters, and what they leave. */
function selectionInWords(state: View): string | undefined {
  const { filters, outcomes } = state.filtering;
  if (!state.log) return undefined;
  if (filters.length === 0) return `All ${counted(selectedCases(state), 'case')}`;
  return `${formatCount(selectedCases(state))} of ${counted(outcomes[0].size.cases, 'case')}. Filters: ${filtersText(filters, state)}`;
}

/** What the open tab draws, or else the current model. */
async function svgOf(session: Session, isSlide: boolean): Promise<string> {
  const { pictures, tab, shown, shownName, hiddenShare } = session.state;
  const model = pictures[tab] ? shown : await laidOut(shown ?? (await currentModel(session)));
  const { state } = session;
  const picture = pictures[tab] ?? (pictureOf(model, rareArcsOverlay({ shown: model, hiddenShare })) as Picture);
  const heading = [state.log && state.name, shownName].filter(Boolean).join(' · ');
  const { calendar } = state.filtering.setup;
  const caption = captionOf(
    model && { ...model, calendar: calendar ?? model.calendar },
    heading,
    selectionInWords(state),
  );
  return standaloneSvg(isSlide ? await forSlide(picture) : picture, { caption });
}

function pictureFile(format: 'png' | 'svg', isSlide: boolean): ExportEntry {
  return {
    title: `${isSlide ? 'Picture for a slide' : 'Picture'} (${format.toUpperCase()})`,
    shown: (state) =>
      drawsItsOwn(state)
        ? Boolean(state.pictures[state.tab])
        : isOnMap(state)
          ? Boolean(state.shown)
          : canHaveModel(state),
    async run(session) {
      const { state } = session;
      const parts = [isOnMap(state) ? 'map' : 'model', drawsItsOwn(state) && state.tab, isSlide && 'slide'].filter(
        Boolean,
      );
      const svg = await svgOf(session, isSlide);
      save(fileName(state, `-${parts.join('-')}.${format}`), format === 'png' ? await pngOf(svg) : svg);
    },
  };
}

const modelFile = (format: ModelFormat): ExportEntry => ({
  title: MODEL_FORMATS[format].title,
  shown: canHaveModel,
  run: async (session) =>
    save(fileName(session.state, `-model.${format}`), await exportModel(await currentModel(session), format)),
});

const logFile = (format: LogFormat): ExportEntry => ({
  title: `Selected cases (${format.toUpperCase()})`,
  shown: hasLog,
  run: async ({ state }) =>
    state.log && save(fileName(state, `-selected.${format}`), await state.log.call('logFile', format)),
});

async function copyEmbedCode(session: Session): Promise<void> {
  if (!navigator.clipboard) throw new Error('This browser lets only https and local pages write to the clipboard.');
  await navigator.clipboard.writeText(embedCode(session.state.shown ?? (await currentModel(session))));
  session.act(
    'notify',
    'Copied. The code holds activity names and figures, and no cases. Put traceflock.js beside it.',
  );
}

export const exportEntries: ExportEntry[] = [
  ...[false, true].flatMap((isSlide) => [pictureFile('png', isSlide), pictureFile('svg', isSlide)]),
  ...(Object.keys(MODEL_FORMATS) as ModelFormat[]).filter((format) => format !== 'svg').map(modelFile),
  {
    title: 'Process map (JSON)',
    shown: (state) => isOnMap(state) && Boolean(state.shown),
    run: async ({ state }) => state.shown && save(fileName(state, '-map.json'), await exportModel(state.shown, 'json')),
  },
  logFile('csv'),
  logFile('xes'),
  { title: 'Project', shown: hasLog, run: (session) => saveProject(session, false) },
  { title: 'Project with its log', shown: hasLog, run: (session) => saveProject(session, true) },
  // Browsers let a page write to the clipboard only just after a click, so this cannot wait for a search.
  {
    title: 'Copy embed code',
    shown: (state) => canHaveModel(state) && Boolean(state.shown ?? (!isOnMap(state) && state.held)),
    run: copyEmbedCode,
  },
];
