// The work behind each kind of job. It reports through `tell`, which hears nothing once the job has been replaced.
import { isTooLarge } from '../../draw/model-diagram.ts';
import { EventLog, type LogFile } from '../../engine/event-log.ts';
import { laidOut } from '../../engine/export.ts';
import { recount, withOwnCounts } from '../../engine/models.ts';
import { renewWorkers, warmUp, warmUpLayout } from '../../engine/pool.ts';
import { Latest } from '../../latest.ts';
import type { Model } from '../../model.ts';
import type { Project } from '../../project.ts';
import type { Question } from '../../read/error.ts';
import { drawingNewest, type Drawings } from './drawings.ts';
import { type Filtering, hasSetup, UNFILTERED } from './filtering.ts';
import * as outcomes from './outcomes.ts';
import { recognise } from './recognise.ts';
import type { Runs } from './runs.ts';
import type { Arrival, Change, Job, MiningJob, Request, State } from './state.ts';
import { nameOf, needOf, pickIn, type View } from './view.ts';

const PROGRESS_MILLISECONDS = 150;

export interface Workplace {
  signal: AbortSignal;
  now(): View;
  until(test: (state: View) => boolean): Promise<View>;
  tell<Values extends unknown[]>(outcome: (state: View, ...values: Values) => Change, ...values: Values): void;
  runsOf(files: LogFile[]): Runs;
  drawings: Drawings;
}

export async function perform(job: Job, place: Workplace): Promise<void> {
  if (job.kind === 'reading') await read(job.request, place);
  if (job.kind === 'opening') await open(job.arrival, job.keepsFilters, place);
  if (job.kind === 'mining') await mine(job, place);
  if (job.kind === 'counting') await count(place);
}

async function read(request: Request, place: Workplace): Promise<void> {
  const { signal, now, tell } = place;
  const { files, options, encoding } = request;
  if (now().log) renewWorkers();
  warmUp();
  warmUpLayout();
  let log;
  try {
    log = await EventLog.open(files, options, {
      signal,
      onProgress: ({ bytes, total }) => tell(outcomes.progressed, { fraction: bytes / total || 0 }),
    });
  } catch (error) {
    const { question } = error as { question?: Question };
    if (question?.option === 'encoding' && encoding) {
      const encoded = { ...request, options: { ...options, encoding }, encoding: undefined };
      tell(outcomes.progressed, { request: encoded });
      return read(encoded, place);
    }
    const known = question && (await recognise(request, question, signal));
    if (!known) throw error;
    [log, request] = [known.log, { ...request, options: known.options }];
  }
  if (log.report.events > 0 && !signal.aborted) return tell(outcomes.read, request, log);
  log.close();
  throw new Error(`${nameOf(files)} has no events, so there is nothing to show.`);
}

async function open(arrival: Arrival, keepsFilters: boolean, place: Workplace): Promise<void> {
  const { log, request } = arrival;
  const { project } = request;
  const saved = { ...UNFILTERED, filters: project?.filters ?? [], setup: project?.setup ?? UNFILTERED.setup };
  const stack = keepsFilters ? place.now().filtering : saved;
  const isPlain = stack.filters.length === 0 && !hasSetup(stack);
  const filtering = { ...stack, outcomes: isPlain ? [] : await log.call('setFilters', stack.filters, stack.setup) };
  place.tell(outcomes.opened, arrival, filtering, project && (await restore(arrival, project, filtering, place)));
}

/** A project's models, which hold only for the log that they were mined from. */
async function restore({ log, request }: Arrival, project: Project, { outcomes }: Filtering, place: Workplace) {
  const { selected, front, wholeModel, options } = project;
  // The hash leaves attributes out, but filters can choose by them.
  const size = outcomes.at(-1)?.size;
  const sameSize =
    !selected || (['cases', 'events', 'variants'] as const).every((key) => selected[key] === size?.[key]);
  if (!sameSize || (await log.call('fingerprint')) !== project.log.hash) return undefined;
  const mined: State['mined'] = {};
  if (front) {
    const plan = await log.call('planSearch', options, false);
    const models = await Promise.all(front.models.map((model) => withOwnCounts(model, plan.variants)));
    const found = place.runsOf(request.files).adopt(plan, { ...front, models });
    mined.selection = { ...found, shown: await place.drawings.of(models[front.pick], place.signal) };
  }
  if (wholeModel) {
    const model = await withOwnCounts(wholeModel, (await log.call('planSearch', options, true)).variants);
    const shown = await place.drawings.of(model, place.signal);
    mined.allCases = { front: { models: [model], pick: 0 }, history: [], ending: 'saved', shown };
  }
  return mined;
}

async function mine(
  { subject, aim }: MiningJob,
  { signal, now, until, tell, runsOf, drawings }: Workplace,
): Promise<void> {
  const { log, source, options } = now();
  if (!log || !source) return;
  // The map takes a moment, and a search seconds.
  const giveWay = () =>
    until((state) => needOf(state) !== 'map' || Boolean(state.shown ?? state.error) || signal.aborted);
  await giveWay();
  const plan = await log.call('planSearch', options, subject === 'allCases');
  signal.throwIfAborted();
  const streaming = new Latest();
  const offer = drawingNewest((passing) => tell(outcomes.progressed, { passing }), streaming.signal);
  // Models that are being improved stay in view, and groups are compared on a finished model only.
  const streams = aim !== 'improve' && subject === 'selection';
  let toldAt = 0;
  let undrawn: Model | undefined;
  const found = await runsOf(source.files)
    .mine(plan, aim, {
      signal,
      giveWay,
      shouldStop: () => (now().job as MiningJob).stopping,
      onProgress(course, best) {
        undrawn = best ?? undrawn;
        if (undrawn && streams && needOf(now()) !== 'map') {
          offer(undrawn).catch(() => 'The final model will be drawn, or say why not.');
          undrawn = undefined;
        }
        if (!course.progress || performance.now() - toldAt < PROGRESS_MILLISECONDS) return;
        toldAt = performance.now();
        tell(outcomes.progressed, course);
      },
    })
    .finally(() => streaming.next());
  const shown = await drawings.of(found.front.models[pickIn(now(), found.front)], signal);
  tell(outcomes.mined, subject, { ...found, shown });
}

async function count({ signal, now, tell }: Workplace): Promise<void> {
  const { log, held } = now();
  if (!held) return;
  const model = { ...held.model, layout: held.layout ?? held.model.layout };
  const counted = log ? await recount(log, model, signal) : model;
  tell(outcomes.counted, isTooLarge(counted) ? { ...counted, layout: undefined } : await laidOut(counted, signal));
}
