import { compareNets } from '#core';
import type { NamedNet } from '../check-types.ts';

/** How a mined model compares with a reference. A figure is null only with a warning that says why. */
export interface ModelComparison {
  /** Of the activities that the mined model enables before an event, the share that the reference enables too. */
  behaviouralPrecision: number | null;
  /** The same share of those that the reference enables. */
  behaviouralRecall: number | null;
  /** The share of the mined model's arcs between activities that the reference has too. */
  structuralPrecision: number | null;
  /** The same share of the reference's arcs. */
  structuralRecall: number | null;
  /** The mean of the behavioural and the structural F-score. */
  fScore: number | null;
  /** Whether both can complete exactly the same traces. */
  sameLanguage: boolean | null;
  /** If not, a trace that only one of them can complete. It is a shortest one, unless a warning says otherwise. */
  difference: { trace: string[]; onlyIn: 'reference' | 'mined' } | null;
  warnings: string[];
}

export const compareCalls = {
  compareNets: (input: { reference: NamedNet; mined: NamedNet; variants?: Uint8Array }): ModelComparison =>
    compareNets(input.reference, input.mined, input.variants),
};
