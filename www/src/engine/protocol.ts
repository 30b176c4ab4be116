// The messages between the engine and its workers.

/** The number by which an object is known that stays in its worker. */
export type Handle = number;

export interface Call {
  id: number;
  /** A method of `target`, or else one of calls/index.ts. */
  name: string;
  target?: Handle;
  args: unknown[];
  /** The places in `args` that hold a handle, and the one whose calls come back as `progress`. */
  handles: number[];
  callback: number;
  /** Keeps the result under this handle, in place of sending it. It is freed with `target` at the latest. */
  keep?: Handle;
}

export type Request = { core: WebAssembly.Module } | Call | { free: Handle };

export type Reply =
  | { id: number; value: unknown }
  | { id: number; progress: unknown[] }
  /** `fields` are the error's own, such as its name. After a fatal error the worker's memory cannot be trusted. */
  | { id: number; error: string; fields: object; fatal: boolean };

/** What can stay in a worker. */
export interface Freeable {
  free(): void;
}

/** A file for a worker to read. Only Node has paths. */
export type Source = { name: string; blob: Blob } | { path: string };

/** How a worker gets at a file. */
export type OpenSource = (source: Source) => Promise<File>;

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
