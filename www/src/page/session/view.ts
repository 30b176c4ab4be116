// What follows from the state: the phase, and the one current model.
import type { Front } from '#core';
import type { LogFile } from '../../engine/event-log.ts';
import type { Model } from '../../model.ts';
import { removesCases } from './filtering.ts';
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
  modelName: string;
}

export const needOf = ({ needs, tab }: State): Need => needs[tab] ?? 'picture';

export const subjectOf = (state: State): Subject =>
  needOf(state) === 'comparison' && removesCases(state.filtering.filters) ? 'allCases' : 'selection';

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

export const hasUnsavedFilters = ({ filtering: { filters }, saved }: State): boolean =>
  filters.length > 0 && filters !== saved.filters;

export const hasUnsavedWork = (state: State): boolean =>
  hasUnsavedFilters(state) || (state.held?.origin === 'kept' && state.held.model !== state.saved.model);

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
  return {
    ...state,
    phase: phaseOf(state),
    name: logName ?? held?.name,
    current,
    model: held?.model ?? current?.front.models[pickIn(state, current.front)],
    shown: held ? held.shown : (current?.shown ?? running?.passing),
    modelName: modelNameOf(state, logName),
    progress: running?.progress ?? current?.progress,
    history: running?.history ?? current?.history,
  };
}
