// A log that a worker holds, so that its events never burden the calling thread.
import { platform } from '#platform';
import type { ReadOptions } from '../read/options.ts';
import type { AboutLog, LogSummary, ReadProgress } from './calls/log.ts';
import type { CallName, InputOf, OutputOf, ProgressOf } from './engine-worker.ts';
import { abortable, type Lease, lease, newHandle } from './pool.ts';
import type { Source } from './protocol.ts';

/** A file's content, or its name: a path in Node and a URL in browsers. */
export type LogFile = Blob | string;

export interface Reading {
  onProgress?(progress: ReadProgress): void;
  signal?: AbortSignal;
}

type LogCallName = { [Name in CallName]: InputOf<Name> extends AboutLog ? Name : never }[CallName];

export function sourceOf(file: LogFile, signal?: AbortSignal): Source | Promise<Source> {
  if (typeof file === 'string') return platform.locate(file, signal);
  if (!(file instanceof Blob)) throw new TypeError('A log is a File or Blob, a path or URL, or { traces }.');
  return { name: (file as File).name ?? 'log', blob: file };
}

export class EventLog {
  /** What was read, and what the reader noticed. */
  declare report: OutputOf<'openLog'>;
  private readonly handle = newHandle();
  private readonly worker: Lease = lease('logs');

  private constructor() {}

  static async open(files: LogFile[], options: ReadOptions, { onProgress, signal }: Reading = {}): Promise<EventLog> {
    const log = new EventLog();
    try {
      const sources = await Promise.all(files.map((file) => sourceOf(file, signal)));
      log.report = await abortable(log.call('openLog', { sources, options }, onProgress), signal);
      return log;
    } catch (error) {
      log.close();
      throw error;
    }
  }

  /** Runs one of the worker's calls on this log. */
  call<Name extends LogCallName>(
    name: Name,
    input?: Omit<InputOf<Name>, 'log'>,
    onProgress?: (progress: ProgressOf<Name>) => void,
  ): Promise<OutputOf<Name>> {
    return this.worker.call(name, { ...input, log: this.handle } as InputOf<Name>, onProgress);
  }

  /** The counts, the activities and every variant. */
  async inspect(): Promise<LogSummary & { warnings: string[] }> {
    return { ...(await this.call('summary')), warnings: this.report.warnings };
  }

  /** Frees the log's memory. */
  close(): void {
    this.worker.release();
    this.call('closeLog').catch(() => 'A worker that is gone holds nothing.');
  }
}
