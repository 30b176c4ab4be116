// Everything that a worker can be asked. A call takes one input and returns one output, both plain data.
import { analysisCalls } from './analysis.ts';
import { checkCalls } from './check.ts';
import { automataCalls } from './automata.ts';
import { compareCalls } from './compare.ts';
import { drawCalls } from './draw.ts';
import { exportCalls } from './export.ts';
import { logCalls } from './log.ts';
import { mineCalls } from './mine.ts';
import { simulateCalls } from './simulate.ts';

export const calls = {
  ...analysisCalls,
  ...checkCalls,
  ...automataCalls,
  ...compareCalls,
  ...drawCalls,
  ...exportCalls,
  ...logCalls,
  ...mineCalls,
  ...simulateCalls,
};
