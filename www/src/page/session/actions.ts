// What a user, or the element's host, can do. Each action gives the change of state, and starts no work itself.
import type { BreakdownQuery, Canvas, MineOptions, Statistic } from '#core';
import type { DiagramPart, Picture } from '../../draw/diagram.ts';
import type { MapView } from '../../model.ts';
import type { Project } from '../../project.ts';
import type { ReadOptions } from '../../read/options.ts';
import {
  begin,
  type Change,
  type Held,
  IDLE,
  NO_LOG,
  outdate,
  type Request,
  type State,
  usualOptions,
} from './state.ts';
import { hasUnsavedWork, minerOf, needOf, subjectOf, type View } from './view.ts';

const closed = (state: State): Change => ({
  ...begin(state, IDLE),
  ...NO_LOG,
  ...usualOptions(state),
  held: undefined,
  error: undefined,
});

const mining = (state: State, aim: 'improve' | 'redo'): Change => ({
  ...outdate(state),
  ...begin(state, { kind: 'mining', subject: subjectOf(state), aim }),
});

/** A model of all cases that is out of view is chosen anew when it is next needed. */
const withDetail = ({ mined: { selection } }: State, change: Change): Change => ({ ...change, mined: { selection } });

/** The request for a log, with the project that waits for one. A saved encoding, or a yes to losing rows, was about another file. */
function withProject(request: Request, project?: Project): Request {
  if (!project) return request;
  const { encoding, ...reading } = { ...project.reading, badRows: undefined };
  return { ...request, project, encoding: request.encoding ?? encoding, options: { ...reading, ...request.options } };
}

export const actions = {
  /** Reads a log. Until it is understood, what is open stays so. */
  open: (state: View, request: Request): Change => ({
    ...begin(state, { kind: 'reading', request: withProject(request, request.project ?? state.project), fraction: 0 }),
    error: undefined,
  }),

  /** Reads again the files that raised a question. */
  answer: (state: View, options: ReadOptions): Change =>
    state.job.kind === 'asking'
      ? begin(state, { kind: 'reading', request: { ...state.job.request, options }, fraction: 0 })
      : {},

  /** Lets what is open give way. */
  confirm(state: View, keepsFilters: boolean): Change {
    if (state.job.kind !== 'confirming') return {};
    const { arrival } = state.job;
    return arrival ? begin(state, { kind: 'opening', arrival, keepsFilters }) : closed(state);
  },

  /** Gives up on the files that are being opened. */
  cancel: (state: View): Change => ({
    ...(state.job.kind !== 'mining' && begin(state, IDLE)),
    ...(state.job.kind === 'counting' && !state.log && { held: undefined }),
    drops: 0,
  }),

  /** Goes back to the first screen. */
  close: (state: View): Change =>
    state.log && hasUnsavedWork(state) ? begin(state, { kind: 'confirming', losesWork: true }) : closed(state),

  /** Shows a project that has no log yet. */
  awaitLog(state: View, project: Project): Change {
    const model = project.held?.model ?? project.front?.models[project.front.pick];
    const held = model ? { origin: 'project' as const, name: project.log.name, model } : undefined;
    return { ...outdate(state), project, held, tab: 'model' };
  },

  closeProject: (state: View): Change => ({
    project: undefined,
    ...(state.held?.origin === 'project' && { ...outdate(state), held: undefined }),
  }),

  markSaved: (_: View, saved: State['saved']): Change => ({ saved }),

  /** Makes a model from a file the current one. */
  openModel(state: View, name: string, model: Held['model'], tab: string): Change {
    const held = { origin: 'opened' as const, name, model };
    const beneath = state.held?.origin === 'kept' ? { ...state.held, shown: undefined } : state.held?.beneath;
    return {
      ...outdate(state),
      error: state.error,
      held: { ...held, beneath },
      tab,
      project: state.project && { ...state.project, held },
    };
  },

  keepModel(state: View): Change {
    const { shown, held, name = 'Log' } = state;
    if (!shown || held || needOf(state) === 'map') return {};
    // A model of all cases has yet to be counted on the selection.
    const isCounted = subjectOf(state) === 'selection';
    return { ...outdate(state), held: { origin: 'kept', name, model: shown, shown: isCounted ? shown : undefined } };
  },

  closeModel: (state: View): Change => ({
    ...outdate(state),
    held: state.held?.beneath,
    project: state.project && { ...state.project, held: undefined },
    tab: state.log ? state.tab : 'model',
  }),

  configure: (state: View, changes: MineOptions): Change => ({
    ...outdate(state),
    options: { ...state.options, ...changes },
    usual: 'miner' in changes ? undefined : state.usual,
    mined: {},
  }),

  /** Ends the search, and keeps the best so far. */
  stop: ({ job }: View): Change => (job.kind === 'mining' ? { job: { ...job, stopping: true } } : {}),

  keepImproving: (state: View): Change => (state.current ? mining(state, 'improve') : {}),

  mineAgain: (state: View): Change => (state.log ? { ...mining(state, 'redo'), mined: {} } : {}),

  /** Stands at another model of the front, in this and later searches of the same miner. */
  chooseModel(state: View, index: number): Change {
    const front = state.current?.front;
    if (!front?.models[index]) return {};
    const detail = index === front.pick ? undefined : index / (front.models.length - 1);
    return withDetail(state, { details: { ...state.details, [minerOf(state)]: detail } });
  },

  setDefaultDetail: (state: View, defaultDetail?: number): Change => withDetail(state, { defaultDetail, details: {} }),

  hideRareArcs: (_: View, hiddenShare: number): Change => ({ hiddenShare }),

  choosePart: (_: View, chosen?: DiagramPart): Change => ({ chosen }),

  showPart: (_: View, chosen: DiagramPart): Change => ({ tab: 'model', chosen }),

  showTab: (state: View, tab: string, canvas?: Canvas): Change => ({
    tab,
    reportSeen: state.reportSeen || tab === 'import',
    ...(canvas && { canvases: { ...state.canvases, [tab]: canvas } }),
  }),

  ask: (_: View, question: BreakdownQuery, statistic?: Statistic): Change => ({ question, statistic }),

  nameSelection: ({ selections, filtering: { filters } }: View, name: string): Change => ({
    selections: [...selections, { name, filters }],
  }),

  forgetSelection: ({ selections }: View, name: string): Change => ({
    selections: selections.filter((other) => other.name !== name),
  }),

  listCases: (_: View, listed?: State['listed']): Change => ({ tab: 'cases', listed }),

  offerTabs: (_: View, needs: State['needs'], canvases: State['canvases']): Change => ({ needs, canvases }),

  paintOn: ({ canvases, tab }: View, canvas: Canvas): Change => ({ canvases: { ...canvases, [tab]: canvas } }),

  viewMap: ({ mapView }: View, changes: MapView): Change => ({ mapView: { ...mapView, ...changes } }),

  showPicture: ({ pictures }: View, tab: string, picture?: Picture): Change => ({
    pictures: { ...pictures, [tab]: picture },
  }),

  notify: (_: View, notice?: string): Change => ({ notice }),

  /** Tells of input that cannot be used. Whatever was going on goes on. */
  refuse: (_: View, message: string): Change => ({ error: { message, endedJob: true } }),

  /** Tells of the failure of a panel's own work. */
  complain: (_: View, message: string): Change => ({ error: { message, endedJob: false } }),

  dismiss: (): Change => ({ error: undefined }),
};
