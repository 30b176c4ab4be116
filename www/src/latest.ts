// Work that goes out of date, and work that must wait its turn.

/** The one guard against stale work: whatever holds an earlier signal finds it aborted. */
export class Latest {
  private controller = new AbortController();

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Outdates all work so far, and gives the signal for what comes next. */
  next(): AbortSignal {
    const outdated = this.controller;
    this.controller = new AbortController();
    outdated.abort();
    return this.signal;
  }
}

/** Runs one piece of work at a time. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => 'The caller hears of it.');
    return result;
  }
}

/** Fails with the signal's reason as soon as that aborts. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
