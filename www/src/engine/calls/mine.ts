// A worker's share of the searches that are going on.
import { Miner } from '#core';
import type { Front, Model } from '../../model.ts';
import type { CallContext } from '../protocol.ts';

/** The same log and options give the same models, on any machine and with any number of workers. */
export interface MineOptions {
  /** `skeletal` finds automata; the others find causal nets. The default is `swarm`. */
  miner?: 'swarm' | 'skeletal' | 'genetic' | 'heuristics';
  /** `paper` runs the algorithm as it was published. */
  preset?: 'paper';
  /** What the swarm's paper preset does when it is stuck. The default is `guided`. */
  mutation?: 'guided' | 'random' | 'none';
  /** The default is 1. */
  seed?: number;
  /** Scales the budget of work. The default is 1. */
  effort?: number;
  /** Mine two thirds of the cases, and measure on the rest too. */
  holdOut?: boolean;
  /** The weight of fitness against precision in the swarm's score, between 0 and 1. */
  fitnessWeight?: number;
  /** Parts of the default swarm to switch off, to measure what they are worth. */
  without?: ('copies' | 'concurrency' | 'guidance' | 'flocking' | 'screening' | 'brevity')[];
  /** A model to start from. */
  startFrom?: Model;
  /** The code with which the skeletal miner describes the choices at a state. The default is `bayes`. */
  code?: 'bayes' | 'mdl';
  /** Activities that have a single state in every automaton. */
  oneState?: string[];
  /** Where `activity` directly follows `after`, it has states of its own in every automaton. */
  keepApart?: { activity: string; after: string }[];
  /** The number of parts in which the skeletal miner mines the log before it mines the whole. The default is 1. */
  parts?: number;
}

export interface MineProgress {
  /** The share of the budget that is spent. */
  fraction: number;
  /** The number of candidates tried. */
  evaluations: number;
  /** The best model's figure: an F-score or the paper's fitness for a net, bits per trace for an automaton. */
  score: number;
  improved: boolean;
  done: boolean;
}

interface Share {
  miner: Miner;
  done: boolean;
  /** Whether the best model has changed since it was last told, and the time before which it is not told again. */
  untold: boolean;
  quietUntil: number;
}

const shares = new Map<number, Share>();

function shareOf(search: number): Share {
  const share = shares.get(search);
  if (!share) throw new DOMException('The search was cancelled.', 'AbortError');
  return share;
}

/** The best model, if it is new. Measuring it holds up all workers, so that gets a twentieth of the time at most. */
function freshBest(share: Share): Model | undefined {
  const started = performance.now();
  if (!share.untold || started < share.quietUntil) return undefined;
  const model: Model = share.miner.best();
  share.untold = false;
  share.quietUntil = started + Math.max(400, 20 * (performance.now() - started));
  return model;
}

export const mineCalls = {
  /** Returns the number of islands. */
  startSearch(input: { search: number; variants: Uint8Array; options: MineOptions; worker: number; workers: number }) {
    const miner = new Miner(input.variants, input.options, input.worker, input.workers);
    shares.set(input.search, { miner, done: false, untold: true, quietUntil: 0 });
    return miner.islands();
  },

  /** Runs a first round, and returns its report. */
  resumeSearch({ search }: { search: number }): Uint8Array {
    const share = shareOf(search);
    if (share.done) share.miner.keepImproving();
    return share.miner.step();
  },

  /** Ends a round and, unless it was the last, runs the next: one message each way for a round. */
  nextRound(
    input: { search: number; reports: Uint8Array[]; last: boolean; tell: boolean },
    context: CallContext<{ progress: MineProgress; model?: Model }>,
  ): Uint8Array | undefined {
    const share = shareOf(input.search);
    const progress: MineProgress = share.miner.exchange(input.reports);
    share.done = progress.done;
    share.untold ||= progress.improved;
    const last = progress.done || input.last;
    if (input.tell) context.progress({ progress, model: last ? undefined : freshBest(share) });
    return last ? undefined : share.miner.step();
  },

  searchFront: ({ search }: { search: number }): Front => shareOf(search).miner.front(),

  endSearch({ search }: { search: number }): void {
    shares.get(search)?.miner.free();
    shares.delete(search);
  },
};
