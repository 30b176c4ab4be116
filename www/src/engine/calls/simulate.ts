import { simulate } from '#core';
import type { NamedNet } from '../check-types.ts';
import { logFile, type LogFormat } from './analysis.ts';

/** The same model and options give the same log on any machine. */
export interface SimulateOptions {
  /** The default is 1,000. */
  cases?: number;
  /** The chance that a case gets one swap of neighbours, one inserted event or one removed event. The default is 0. */
  noise?: number;
  /** The default is 1. */
  seed?: number;
}

export const simulateCalls = {
  simulate({ net, options, format }: { net: NamedNet; options: SimulateOptions; format: LogFormat }) {
    const [cases, emptyCases] = simulate(net, options);
    try {
      return { file: logFile(cases, format), emptyCases };
    } finally {
      cases.free();
    }
  },
};
