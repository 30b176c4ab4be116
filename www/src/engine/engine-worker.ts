// One worker, seen from outside: calls that either answer or fail, also when the worker dies.
import type { Handle, Platform, Reply, WorkerPort } from './protocol.ts';
import { type Line, Remote } from './remote.ts';

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onProgress?(...progress: unknown[]): void;
}

export class EngineWorker implements Line {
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

  newHandle(): Handle {
    return this.nextId++;
  }

  async free(handle: Handle): Promise<void> {
    const port = await this.port;
    if (!this.failure) port?.post({ free: handle });
  }

  async send(name: string, given: unknown[], to: { target?: Handle; keep?: Handle }): Promise<unknown> {
    const handles = [...given.keys()].filter((at) => given[at] instanceof Remote);
    const callback = given.findIndex((value) => typeof value === 'function');
    const args = given.map((value, at) => (value instanceof Remote ? value.handle : at === callback ? null : value));
    const onProgress = given[callback] as Pending['onProgress'];
    const port = await this.port;
    if (this.failure || !port) throw this.failure;
    const id = this.nextId++;
    port.keepAlive?.(true);
    try {
      return await new Promise((resolve, reject) => {
        this.pending.set(id, { resolve, reject, onProgress });
        port.post({ id, name, args, handles, callback, ...to });
      });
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
    if ('progress' in reply) return pending?.onProgress?.(...reply.progress);
    if ('error' in reply && reply.fatal) {
      // Rust aborts without a message when an allocation fails.
      const cause = /^unreachable( executed)?$/.test(reply.error) ? 'it ran out of memory' : reply.error;
      return this.end(new Error(`Traceflock's core failed: ${cause}`));
    }
    if ('error' in reply) pending?.reject(Object.assign(new Error(reply.error), reply.fields));
    else pending?.resolve(reply.value);
  }
}
