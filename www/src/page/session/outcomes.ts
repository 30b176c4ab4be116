// What the jobs and the workers report, as changes of state.
import type { EventLog } from '../../engine/event-log.ts';
import type { Model } from '../../model.ts';
import type { Question } from '../../read/error.ts';
import type { ImportReport } from '../../read/report.ts';
import { type Filtering, hideTheSame, removesCases } from './filtering.ts';
import {
  type Arrival,
  begin,
  type Change,
  IDLE,
  type Job,
  type Mined,
  NO_LOG,
  outdate,
  type Request,
  type State,
  type Subject,
  usualOptions,
} from './state.ts';
import { hasUnsavedFilters, hasUnsavedWork, nameOf, subjectOf, type View } from './view.ts';

/** Why a file that could be read may still be no event log. */
function doubtAbout({ files, cases, events }: ImportReport): string | undefined {
  if (files.some(({ format }) => format === 'typed traces')) return 'is plain text, so each line was read as a case';
  return events <= cases ? 'has no case with more than one event' : undefined;
}

export const progressed = ({ job }: View, news: Partial<Job>): Change => ({ job: { ...job, ...news } as Job });

export function failed(state: View, { message, question }: Error & { question?: Question }): Change {
  const { job } = state;
  if (job.kind === 'reading' && question && state.asks)
    return begin(state, { kind: 'asking', request: job.request, message, question });
  const stalled = state.stalled || job.kind === 'mining' || job.kind === 'counting';
  return { ...begin(state, IDLE), stalled, error: { message, endedJob: true } };
}

/** A log has been read. It takes the open one's place at once, unless that could lose something. */
export function read(state: View, request: Request, log: EventLog): Change {
  const arrival = { request, log };
  const isOpen = request.files === state.source?.files;
  const doubt = isOpen || request.project ? undefined : doubtAbout(log.report);
  const losesWork = request.project ? hasUnsavedWork(state) : !isOpen && hasUnsavedFilters(state);
  return state.log && !request.outright && (doubt || losesWork)
    ? begin(state, { kind: 'confirming', arrival, doubt: doubt && `${nameOf(request.files)} ${doubt}.`, losesWork })
    : begin(state, { kind: 'opening', arrival, keepsFilters: isOpen && !request.project });
}

/** `restored` has a project's models, if they are this log's. */
export function opened(
  state: View,
  { request, log }: Arrival,
  filtering: Filtering,
  restored?: State['mined'],
): Change {
  const { files, options, project, miner, outright } = request;
  const carried = outright || state.held?.origin === 'project' ? undefined : state.held;
  const held = project ? (project.held ?? undefined) : carried && { ...carried, shown: undefined };
  const usual = usualOptions(state);
  const keepsFilters = state.job.kind === 'opening' && state.job.keepsFilters;
  const change: Change = {
    ...begin(state, IDLE),
    ...NO_LOG,
    ...(files === state.source?.files ? { details: state.details, mapView: state.mapView } : usual),
    ...(miner && { options: { ...state.options, miner }, usual: { miner: usual.options?.miner } }),
    ...(keepsFilters && { selections: state.selections, question: state.question, statistic: state.statistic }),
    log,
    source: { files, options },
    filtering,
    held,
    tab: held ? 'check' : 'model',
  };
  if (!project) return change;
  const { selections = [] } = project;
  return {
    ...change,
    selections,
    question: project.breakdown ?? undefined,
    statistic: project.statistic ?? undefined,
    options: project.options,
    usual: undefined,
    details: project.detail == null ? {} : { [project.options.miner ?? 'swarm']: project.detail },
    hiddenShare: project.hiddenShare ?? undefined,
    mapView: project.mapView ?? {},
    canvases: Object.fromEntries(
      Object.entries(state.canvases).map(([tab, canvas]) => [tab, canvas && (project.canvases?.[tab] ?? canvas)]),
    ),
    mined: restored ?? {},
    tab: project.tab ?? change.tab,
    saved: { filters: filtering.filters, setup: filtering.setup, selections, model: held?.model },
    notice: restored
      ? 'The project is as it was saved.'
      : "This is another log, so the project's filters and options were applied to it.",
  };
}

export function filtered(state: View, filtering: Filtering): Change {
  const [{ mined, held }, before] = [state, state.filtering.filters];
  const allCases = removesCases(before) ? mined.allCases : mined.selection;
  return {
    ...outdate(state),
    filtering,
    mined: hideTheSame(before, filtering.filters) ? { allCases } : {},
    held: held && { ...held, shown: undefined },
    charted: undefined,
  };
}

export const mined = (state: View, subject: Subject, found: Mined): Change => ({
  ...begin(state, IDLE),
  mined: { ...state.mined, [subject]: found },
});

/** A model of the front has been laid out. The slider may have left it by now. */
export const drew = (state: View, model: Model, shown: Model): Change =>
  state.current && state.model === model && state.current.shown !== shown
    ? { mined: { ...state.mined, [subjectOf(state)]: { ...state.current, shown } } }
    : {};

export const counted = (state: View, shown: Model): Change => ({
  ...begin(state, IDLE),
  held: state.held && { ...state.held, shown, layout: shown.layout },
});

export const charted = (_: View, charted: State['charted']): Change => ({ charted });

export const dropBegan = ({ drops }: View): Change => ({ drops: drops + 1, error: undefined });

export const dropEnded = ({ drops }: View): Change => ({ drops: drops - 1 });

export const waitBegan = ({ waiters }: View, subject: Subject): Change => ({ waiters: [...waiters, subject] });

export const waitEnded = ({ waiters }: View, subject: Subject): Change => ({
  waiters: waiters.toSpliced(waiters.indexOf(subject), 1),
});
