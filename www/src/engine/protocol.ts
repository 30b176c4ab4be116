// The messages between the engine and its workers.

export type Request = { core: WebAssembly.Module } | { id: number; name: string; input: unknown };

export type Reply =
  | { id: number; value: unknown }
  | { id: number; progress: unknown }
  /** `fields` are the error's own, such as its name. After a fatal error the worker's memory cannot be trusted. */
  | { id: number; error: string; fields: object; fatal: boolean };

/** A file for a worker to read. Only Node has paths. */
export type Source = { name: string; blob: Blob } | { path: string };

/** What a call is given beside its input. */
export interface CallContext<Progress = never> {
  progress(value: Progress): void;
  open(source: Source): Promise<File>;
}

/** A started worker, as browsers and Node both offer it. */
export interface WorkerPort {
  post(request: Request): void;
  terminate(): void;
  /** Whether the worker keeps the process from ending. */
  keepAlive?(busy: boolean): void;
}

/** What differs between the builds: each has its own `#platform`. */
export interface Platform {
  cores(): number;
  /** Fetches and compiles what workers need. */
  load(): Promise<{
    core: WebAssembly.Module;
    spawn(onReply: (reply: Reply) => void, onDeath: (cause: string) => void): WorkerPort;
  }>;
  /** What a string that names a file means: a path in Node, a URL in browsers. */
  locate(name: string, signal?: AbortSignal): Promise<Source>;
}
