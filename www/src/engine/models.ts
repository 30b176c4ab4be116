// Models from files, and models on other logs than their own.
import { bare, fitOf, type Model } from '../model.ts';
import { type EventLog, type LogFile, sourceOf } from './event-log.ts';
import { withModelWorker } from './pool.ts';

/** Reads a file that holds PNML or a saved model. */
export async function readModel(file: LogFile, { signal }: { signal?: AbortSignal } = {}): Promise<Model> {
  const source = await sourceOf(file, signal);
  return withModelWorker((worker) => worker.call('readModel', source), signal);
}

/** A model or its file, as the core takes it. */
export async function modelOf(given: Model | LogFile, signal?: AbortSignal): Promise<Model> {
  return bare(typeof given === 'string' || given instanceof Blob ? await readModel(given, { signal }) : given);
}

/** The same model in the same layout, with the counts and scores of the log's selected cases. */
export async function recount(log: EventLog, model: Model, signal?: AbortSignal): Promise<Model> {
  const variants = await log.call('variantsToCount');
  signal?.throwIfAborted();
  const counted = await withModelWorker((worker) => worker.call('recount', bare(model), variants), signal);
  return { ...counted, layout: model.layout, view: model.view };
}

/** Gives a model from before counts were the log's own those of the `variants` that it was mined from. */
export async function withOwnCounts(model: Model, variants: Uint8Array): Promise<Model> {
  return fitOf(model) ? model : withModelWorker((worker) => worker.call('count', bare(model), variants));
}
