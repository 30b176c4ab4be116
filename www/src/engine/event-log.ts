// A log that a worker holds, so that its events never burden the calling thread.
import type { LoadedModel } from '#core';
import { platform } from '#platform';
import { abortable } from '../latest.ts';
import { bare, type Model } from '../model.ts';
import type { ReadOptions } from '../read/options.ts';
import type { ReadProgress } from '../read/read-log.ts';
import type { ImportReport } from '../read/report.ts';
import type { ReadLog } from './calls/files.ts';
import { lease } from './pool.ts';
import type { Source } from './protocol.ts';
import type { Remote } from './remote.ts';

/** A file's content, or its name: a path in Node and a URL in browsers. */
export type LogFile = Blob | string;

export interface Reading {
  onProgress?(progress: ReadProgress): void;
  signal?: AbortSignal;
}

export function sourceOf(file: LogFile, signal?: AbortSignal): Source | Promise<Source> {
  if (typeof file === 'string') return platform.locate(file, signal);
  if (!(file instanceof Blob)) throw new TypeError('A log is a File or Blob, a path or URL, or { traces }.');
  return { name: (file as File).name ?? 'log', blob: file };
}

export class EventLog {
  /** What was read, and what the reader noticed. */
  declare report: ImportReport;
  /** Asks the core's `Log` a question, by the name that it has in src/wasm/. */
  readonly call: Remote<ReadLog>['call'];
  /** The same for an answer that stays in the worker. */
  readonly keep: Remote<ReadLog>['keep'];
  /** Frees the log's memory. */
  readonly close: () => void;
  private readonly models = new WeakMap<Model, Remote<LoadedModel>>();

  private constructor(log: Remote<ReadLog>, release: () => void) {
    this.call = log.call.bind(log);
    this.keep = log.keep.bind(log);
    this.close = () => {
      log.free();
      release();
    };
  }

  static async open(files: LogFile[], options: ReadOptions, { onProgress, signal }: Reading = {}): Promise<EventLog> {
    const { worker, release } = lease('logs');
    let log;
    try {
      const sources = await Promise.all(files.map((file) => sourceOf(file, signal)));
      const reading = worker.keep('openLog', sources, options, (progress) => onProgress?.(progress));
      log = new EventLog(reading, release);
      await abortable(reading.ready, signal);
      log.report = await abortable(log.call('report'), signal);
      return log;
    } catch (error) {
      (log?.close ?? release)();
      throw error;
    }
  }

  /** A model for the questions that take one. It goes to the worker once, so it must not be changed afterwards. */
  loaded(model: Model): Remote<LoadedModel> {
    const loaded = this.models.get(model) ?? this.keep('loadModel', bare(model));
    this.models.set(model, loaded);
    return loaded;
  }

  /** The counts, the activities every variant, and how the log was read. */
  async inspect() {
    const { summary, preview, zone, period, warnings } = this.report;
    const columns = preview && { ...preview.mapping, sorting: preview.sorting ?? [], steps: preview.steps ?? [] };
    const read = { summary, columns: columns ?? null, zone: zone.name, period };
    return { ...(await this.call('summary')), read, warnings };
  }
}

/** Asks about a model that its owner may change before the next question. */
export async function withModel<T>(log: EventLog, model: Model, ask: (loaded: Remote<LoadedModel>) => Promise<T>) {
  const loaded = log.keep('loadModel', bare(model));
  return ask(loaded).finally(() => loaded.free());
}
