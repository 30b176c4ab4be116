// The workers that every log, search and element shares. Each has a role, so that a long layout never delays a
// filter or a round of mining. A worker starts when first leased, is replaced if it dies, and ends when left idle.
import { platform } from '#platform';
import { abortable } from '../latest.ts';
import type { Calls } from './calls/index.ts';
import { EngineWorker } from './engine-worker.ts';
import { Remote } from './remote.ts';

/** The holder of logs, the maker of layouts and files, or the number of a worker for parallel work. */
type Role = 'logs' | 'models' | number;

export interface Lease {
  worker: Remote<Calls>;
  /** Gives the worker back. If it is still at work and nobody else holds it, that work is cut off. */
  release(): void;
}

interface Slot {
  worker: EngineWorker;
  holders: number;
  idle?: ReturnType<typeof setTimeout>;
}

const IDLE_MILLISECONDS = 5000;
/** No search has more islands than this. */
const MOST_WORKERS = 16;

const slots = new Map<Role, Slot>();
let loading: ReturnType<typeof platform.load> | undefined;

/** Fetches and compiles what workers need: once, unless that fails. */
export function loadEngine(): NonNullable<typeof loading> {
  if (!loading) (loading = platform.load()).catch(() => (loading = undefined));
  return loading;
}

const end = ({ worker }: Slot) => worker.end(new DOMException('The work was cancelled.', 'AbortError'));

export function lease(role: Role): Lease {
  let slot = slots.get(role) as Slot;
  if (!slot || slot.worker.failure) {
    slots.set(role, (slot = { worker: new EngineWorker(loadEngine()), holders: 0 }));
  }
  clearTimeout(slot.idle);
  slot.holders++;
  let released = false;
  return {
    worker: new Remote(slot.worker),
    release() {
      if (released) return;
      released = true;
      if (--slot.holders > 0) return;
      if (slot.worker.busy || slots.get(role) !== slot) return end(slot);
      slot.idle = setTimeout(end, IDLE_MILLISECONDS, slot);
      slot.idle.unref?.();
    },
  };
}

/**
 * Gives all later work new workers, and ends each present one as soon as nobody holds it. A wasm memory never
 * shrinks, so only this frees what a large log took. It also keeps an open log safe from a file that kills its reader.
 */
export function renewWorkers(): void {
  for (const [role, slot] of slots) {
    slots.delete(role);
    if (slot.holders === 0) end(slot);
  }
}

/** How many workers parallel work gets: by default one for each core. */
export function workerCount(count = Math.min(platform.cores(), 8)): number {
  if (!Number.isInteger(count) || count < 1) throw new Error('The number of workers must be a whole number from 1.');
  return Math.min(count, MOST_WORKERS);
}

/** Leases workers for parallel work. */
export const leaseMany = (count?: number): Lease[] =>
  Array.from({ length: workerCount(count) }, (_, index) => lease(index));

/** Starts the workers that mining will need, while the log is still being read. */
export function warmUp(count?: number): void {
  leaseMany(count).forEach((worker) => worker.release());
}

/** Starts the worker that will lay the first model out, before mining takes every core. */
export const warmUpLayout = (): void => lease('models').release();

type Work<T> = (worker: Remote<Calls>) => Promise<T>;

export async function withWorker<T>(role: Role, work: Work<T>, signal?: AbortSignal): Promise<T> {
  const { worker, release } = lease(role);
  try {
    return await abortable(work(worker), signal);
  } finally {
    release();
  }
}

/** Lends out the worker that lays models out, and reads and writes their files. */
export const withModelWorker = <T>(work: Work<T>, signal?: AbortSignal): Promise<T> =>
  withWorker('models', work, signal);
