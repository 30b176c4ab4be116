// A worker's side of the engine: it answers the calls in calls/index.ts.
import { initSync } from '#core';
import { calls } from './calls/index.ts';
import type { CallContext, Reply, Request } from './protocol.ts';

type AnyCall = (input: unknown, context: CallContext<unknown>) => unknown;

/** A trap or a stack overflow, which Firefox calls an InternalError, leaves the core halfway through its work. */
const isFatal = (error: Error): boolean =>
  error instanceof WebAssembly.RuntimeError ||
  error.name === 'InternalError' ||
  (error instanceof RangeError && error.message.includes('call stack'));

export function serve(post: (reply: Reply) => void, open: CallContext['open']): (request: Request) => void {
  async function answer(id: number, name: string, input: unknown): Promise<void> {
    try {
      const call = calls[name as keyof typeof calls] as AnyCall;
      post({ id, value: await call(input, { open, progress: (progress) => post({ id, progress }) }) });
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      post({ id, error: error.message, fields: { ...error, name: error.name }, fatal: isFatal(error) });
    }
  }
  return (request) =>
    'core' in request ? initSync({ module: request.core }) : answer(request.id, request.name, request.input);
}
