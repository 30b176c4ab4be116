// A worker's side of the engine: it answers calls, and keeps the objects that stay here.
import { initSync } from '#core';
import { callsFor } from './calls/index.ts';
import type { Call, Freeable, Handle, OpenSource, Reply, Request } from './protocol.ts';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** It has no object while that is being made. If that failed, all later calls fail alike. */
interface Kept {
  owner?: Handle;
  object?: Freeable;
  failure?: Error;
}

/** A trap or a stack overflow, which Firefox calls an InternalError, leaves the core halfway through its work. */
const isFatal = (error: Error): boolean =>
  error instanceof WebAssembly.RuntimeError ||
  error.name === 'InternalError' ||
  (error instanceof RangeError && error.message.includes('call stack'));

const gone = () => new DOMException('The log has been closed, or the work was cancelled.', 'AbortError');

export function serve(post: (reply: Reply) => void, open: OpenSource): (request: Request) => void {
  const calls = callsFor(open);
  const kept = new Map<Handle, Kept>();

  function objectOf(handle: Handle): Freeable {
    const { object, failure } = kept.get(handle) ?? {};
    if (!object) throw failure ?? gone();
    return object;
  }

  function free(handle: Handle): void {
    kept.get(handle)?.object?.free();
    kept.delete(handle);
    for (const [other, { owner }] of kept) if (owner === handle) free(other);
  }

  async function answer({ id, name, target, args, handles, callback, keep }: Call): Promise<void> {
    const slot: Kept = { owner: target };
    const isFreed = () => keep !== undefined && !kept.has(keep);
    if (keep !== undefined) kept.set(keep, slot);
    try {
      for (const at of handles) args[at] = objectOf(args[at] as Handle);
      if (callback >= 0) {
        args[callback] = (...progress: unknown[]) => {
          if (isFreed()) throw gone();
          post({ id, progress });
        };
      }
      const result = ((target === undefined ? calls : objectOf(target)) as unknown as Methods)[name](...args);
      // The next message may already use what is kept, so nothing waits that need not.
      const value = result instanceof Promise ? await result : result;
      if (isFreed()) (value as Freeable).free();
      else if (keep !== undefined) slot.object = value as Freeable;
      post({ id, value: keep === undefined ? value : undefined });
    } catch (thrown) {
      const error = (slot.failure = thrown instanceof Error ? thrown : new Error(String(thrown)));
      post({ id, error: error.message, fields: { ...error, name: error.name }, fatal: isFatal(error) });
    }
  }

  return (request) => {
    if ('core' in request) initSync({ module: request.core });
    else if ('free' in request) free(request.free);
    else void answer(request);
  };
}
