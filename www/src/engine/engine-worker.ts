// One worker, seen from outside: typed calls that either answer or fail, also when the worker dies.
import type { calls } from './calls/index.ts';
import type { CallContext, Platform, Reply, WorkerPort } from './protocol.ts';

type Calls = typeof calls;
export type CallName = keyof Calls;
export type InputOf<Name extends CallName> = Parameters<Calls[Name]>[0];
export type OutputOf<Name extends CallName> = Awaited<ReturnType<Calls[Name]>>;
export type ProgressOf<Name extends CallName> =
  Parameters<Calls[Name]> extends [unknown, CallContext<infer Progress>] ? Progress : never;

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: unknown): void;
}

export class EngineWorker {
  /** Why the worker is gone, once it is. */
  failure?: Error;
  private readonly port: Promise<WorkerPort | undefined>;
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;

  constructor(loading: ReturnType<Platform['load']>) {
    this.port = loading
      .then(({ core, spawn }) => {
        if (this.failure) return undefined;
        const port = spawn(
          (reply) => this.receive(reply),
          (cause) => this.end(new Error(`A background worker stopped: ${cause}`)),
        );
        port.post({ core });
        port.keepAlive?.(false);
        return port;
      })
      .catch((error: Error) => void this.end(new Error(`Traceflock could not start: ${error.message}`)));
  }

  get busy(): boolean {
    return this.pending.size > 0;
  }

  async call<Name extends CallName>(
    name: Name,
    input: InputOf<Name>,
    onProgress?: (progress: ProgressOf<Name>) => void,
  ): Promise<OutputOf<Name>> {
    const port = await this.port;
    if (this.failure || !port) throw this.failure;
    const id = this.nextId++;
    port.keepAlive?.(true);
    try {
      const value = await new Promise((resolve, reject) => {
        this.pending.set(id, { resolve, reject, onProgress });
        port.post({ id, name, input });
      });
      return value as OutputOf<Name>;
    } finally {
      this.pending.delete(id);
      port.keepAlive?.(this.busy);
    }
  }

  /** Terminates the worker. Its open calls, and all later ones, fail with `failure`. */
  end(failure: Error): void {
    if (this.failure) return;
    this.failure = failure;
    this.pending.forEach(({ reject }) => reject(failure));
    this.pending.clear();
    void this.port.then((port) => port?.terminate());
  }

  private receive(reply: Reply): void {
    const pending = this.pending.get(reply.id);
    if ('progress' in reply) return pending?.onProgress?.(reply.progress);
    if ('error' in reply && reply.fatal) {
      // Rust aborts without a message when an allocation fails.
      const cause = /^unreachable( executed)?$/.test(reply.error) ? 'it ran out of memory' : reply.error;
      return this.end(new Error(`Traceflock's core failed: ${cause}`));
    }
    if ('error' in reply) pending?.reject(Object.assign(new Error(reply.error), reply.fields));
    else pending?.resolve(reply.value);
  }
}
