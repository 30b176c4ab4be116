// Questions to an automaton: see src/analysis/prediction.rs.
import { predict } from '#core';
import type { Model } from '../../model.ts';
import { type AboutLog, workbenchOf } from './log.ts';

/** Where a case stands: in one of the automaton's states, or after some activities. */
export type After = { state: number } | { prefix: string[] };

export interface Prediction {
  /** The states that the case may be in, the likeliest first. */
  states: number[];
  /** The likeliest first. No activity means that the case ends. */
  next: { activity: string | null; probability: number }[];
}

/** A trace, with the step at which it goes astray. */
export interface Surprise {
  activities: string[];
  cases: number;
  /** The first few. */
  caseIds: string[];
  /** Null if the automaton cannot produce it. */
  bits: number | null;
  /** The index of its least likely step. One past the activities means that it ends there. */
  step: number;
  /** The chance of that step, after those before it. */
  probability: number;
  expected: Prediction;
}

export interface Relevance {
  bitsPerTrace: number;
  /** The cases that the automaton cannot produce. */
  casesLeftOut: number;
}

export const automataCalls = {
  predict: ({ model, after }: { model: Model; after: After }): Prediction => predict(model, after),

  surprises: ({ log, model, limit }: AboutLog & { model: Model; limit: number }): Surprise[] =>
    workbenchOf(log).surprises(model, limit),

  relevance: ({ log, model }: AboutLog & { model: Model }): Relevance => workbenchOf(log).relevance(model),
};
