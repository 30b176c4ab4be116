// What can be asked of an automaton.
import type { After, Prediction, Relevance, Surprise } from '#core';
import { bare, type Model } from '../model.ts';
import { type EventLog, withModel } from './event-log.ts';
import { withModelWorker } from './pool.ts';

/** The likely next activities. Fails, naming the step, if the automaton cannot produce the prefix. */
export function predict(model: Model, after: After): Promise<Prediction> {
  return withModelWorker((worker) => worker.call('predict', bare(model), after));
}

/** The log's traces whose least likely step is least likely. */
export async function surprises(log: EventLog, model: Model, limit = 20): Promise<Surprise[]> {
  if (!(limit >= 0)) throw new Error('The limit must be a number from 0.');
  return withModel(log, model, (loaded) => log.call('surprises', loaded, Math.min(limit, 2 ** 31)));
}

/** The automaton's bits per trace on any log. */
export function relevance(log: EventLog, model: Model): Promise<Relevance> {
  return withModel(log, model, (loaded) => log.call('relevance', loaded));
}
