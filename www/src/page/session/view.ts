// What follows from the state: the phase, and the one current model.
import type { Front } from '#core';
import type { LogFile } from '../../engine/event-log.ts';
import { isAlignable, type Model } from '../../model.ts';
import { hasSetup, removesCases } from './filtering.ts';
import type { Course, Mined, Need, State, Subject } from './state.ts';

/** Mirrored in the element's `data-state`. */
export type Phase = 'empty' | 'reading' | 'mapping' | 'mining' | 'counting' | 'done' | 'error';

export interface View extends State, Partial<Course> {
  phase: Phase;
  /** Of the open log, or else of the held model. */
  name?: string;
  /** The result of the search that the open tab is about, unless a model is held. */
  current?: Mined;
  /** The current model. There is none until its search has ended. */
  model?: Model;
  /** What pictures show: that model with the selection's counts, or the best so far. Only a huge one lacks a layout. */
  shown?: Model;
  /** The same for questions about it. It stays the same object while only its counts or looks change. */
  asked?: Model;
  /** Of the current model, and of the shown one. */
  modelName: string;
  shownName: string;
  /** Whether the shown model is only the best so far. */
  isPassing: boolean;
  /** Whether durations count only working hours. */
  isWorking: boolean;
  /** A net of these cases, or of all, that can say which activities happen side by side. */
  net?: Model;
}

export const needOf = ({ needs, canvases, tab }: State): Need =>
  canvases[tab] === 'map' ? 'map' : (needs[tab] ?? 'picture');

export const subjectOf = (state: State): Subject =>
  state.needs[state.tab] === 'comparison' && removesCases(state.filtering.filters) ? 'allCases' : 'selection';

export const minerOf = ({ options }: State) => options.miner ?? 'swarm';

export const detailOf = (state: State): number | undefined =>
  minerOf(state) in state.details ? state.details[minerOf(state)] : state.defaultDetail;

/** The index of the model at which the Detail slider stands. */
export function pickIn(state: State, { models, pick }: Front): number {
  const detail = detailOf(state);
  return detail === undefined ? pick : Math.round(detail * (models.length - 1));
}

export const selectedCases = ({ log, filtering }: State): number =>
  filtering.outcomes.at(-1)?.size.cases ?? log?.report.cases ?? 0;

/** Filters, a setup or named selections. */
export const hasFilters = ({ filtering, selections }: State): boolean =>
  filtering.filters.length > 0 || hasSetup(filtering) || selections.length > 0;

export const hasUnsavedFilters = ({ filtering, selections, saved }: State): boolean =>
  (filtering.filters.length > 0 && filtering.filters !== saved.filters) ||
  (hasSetup(filtering) && filtering.setup !== saved.setup) ||
  (selections.length > 0 && selections !== saved.selections);

export const resourceOf = ({ filtering, log }: State): string | undefined =>
  filtering.setup.resource ?? log?.report.resource ?? undefined;

export function hasUnsavedWork(state: State): boolean {
  const { held, saved } = state;
  const kept = held?.origin === 'kept' ? held : held?.beneath;
  return hasUnsavedFilters(state) || (kept !== undefined && saved.model !== kept.model && saved.model !== held?.model);
}

/** The current model of some cases with its counts, once its search has ended. */
export const settledModel = ({ held, mined }: State, subject: Subject): Model | undefined =>
  (held ?? mined[subject])?.shown;

export function nameOf(files: LogFile[]): string {
  const [first] = files;
  const name =
    typeof first === 'string' ? first.replace(/[?#].*/, '').replace(/.*\//, '') : ((first as File).name ?? 'Log');
  return files.length > 1 ? `${name} and ${files.length - 1} more` : name;
}

function phaseOf({ job: { kind }, drops, error, log, held, project }: State): Phase {
  if (drops > 0 || kind === 'reading' || kind === 'opening') return 'reading';
  if (kind === 'asking' || kind === 'confirming') return 'mapping';
  if (error?.endedJob) return 'error';
  if (kind === 'counting' && !log) return 'reading';
  if (kind !== 'idle') return kind;
  return (log ?? held ?? project) ? 'done' : 'empty';
}

function modelNameOf(state: State, log?: string): string {
  const { held } = state;
  if (!held) return subjectOf(state) === 'allCases' ? 'The mined model of all cases' : 'The mined model';
  if (held.origin === 'opened') return held.name;
  return held.origin === 'kept' && held.name === log ? 'The kept model' : `The model of ${held.name}`;
}

export function viewOf(state: State): View {
  const { job, held, source } = state;
  const subject = subjectOf(state);
  const current = held ? undefined : state.mined[subject];
  const running = job.kind === 'mining' && job.subject === subject ? job : undefined;
  const logName = source && nameOf(source.files);
  const modelName = modelNameOf(state, logName);
  const onMap = needOf(state) === 'map';
  const charted = state.charted?.subject === subject ? state.charted : undefined;
  const ofModel = settledModel(state, subject) ?? (held ? undefined : running?.passing);
  const isPassing = !onMap && ofModel !== undefined && ofModel === running?.passing;
  const known = held?.model ?? (state.mined.selection ?? state.mined.allCases)?.shown;
  return {
    ...state,
    phase: phaseOf(state),
    name: logName ?? held?.name,
    current,
    model: held?.model ?? current?.front.models[pickIn(state, current.front)],
    shown: onMap ? charted?.shown : ofModel,
    asked: onMap ? charted?.map : ofModel && (held?.model ?? ofModel),
    modelName,
    shownName: onMap
      ? `The ${state.tab === 'people' ? 'map of people' : 'process map'}${subject === 'allCases' ? ' of all cases' : ''}`
      : isPassing
        ? 'The best model so far, still searching'
        : modelName,
    isPassing,
    isWorking: Boolean(state.filtering.setup.calendar),
    net: known && 'sound' in known && isAlignable(known) ? known : undefined,
    progress: running?.progress ?? current?.progress,
    history: running?.history ?? current?.history,
  };
}
