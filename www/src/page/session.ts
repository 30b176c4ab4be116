// What a user can do on the page: open a log, mine it, choose a model.
import type { MineOptions } from '../engine/calls/mine.ts';
import { EventLog, type LogFile } from '../engine/event-log.ts';
import { renewWorkers, warmUp, warmUpLayout } from '../engine/pool.ts';
import { Search } from '../engine/search.ts';
import type { Front, Model } from '../model.ts';
import type { ReadOptions } from '../read/options.ts';
import { applicable } from './automaton/knowledge.ts';
import { Drawings } from './drawings.ts';
import { type State, Store } from './state.ts';
import { type Filtering, UNFILTERED } from './workbench/filters.ts';
import { restore } from './workbench/project.ts';

/** A search that has ended, kept so that its miner's models come back at once and it can be continued. */
interface Run extends Pick<State, 'options' | 'progress' | 'history' | 'front'> {
  search: Search;
}

const NO_RESULT = { progress: undefined, history: [], front: undefined };

export class Session extends Store {
  /** Aborts when the session is closed. */
  readonly lifetime = new AbortController();
  private detail?: number;
  private job = new AbortController();
  private cancelling = new AbortController();
  private search?: Search;
  /** Whether Stop has been pressed during this job, perhaps before its search began. */
  private stopped = false;
  /** Whether the open log's search has given way to the opening of another file. */
  private interrupted = false;
  /** The models that are being improved, to go back to if that search has to give way. */
  private improving?: Front;
  private readonly runs = new Map<MineOptions['miner'], Run>();
  private readonly drawings = new Drawings((model) => this.update({ model, selection: undefined }));

  /** Reads a log and mines it. Until the new log is understood, the old one stays open. */
  open(files: LogFile[], reading: ReadOptions = {}): Promise<void> {
    const { project } = this.state;
    const options = { ...project?.reading, ...reading };
    return this.begin({ phase: 'reading', opening: { files, options }, readFraction: 0 }, async (signal) => {
      if (this.state.log) renewWorkers();
      warmUp();
      warmUpLayout();
      const onProgress = ({ bytes, total }: { bytes: number; total: number }) => {
        if (!signal.aborted) this.update({ readFraction: bytes / total || 0 });
      };
      let log, restored;
      try {
        log = await EventLog.open(files, options, { signal, onProgress });
        restored = project && (await restore(log, project));
        signal.throwIfAborted();
        this.replace({ log, source: { files, options }, name: nameOf(files), phase: 'mining', ...restored?.patch });
      } catch (problem) {
        log?.close();
        if (!(problem as { question?: unknown }).question) throw problem;
        return this.update({ phase: 'mapping', opening: { files, options, problem: problem as Error } });
      }
      await (restored?.front ? this.present(restored.front, signal) : this.searchAnew(this.state.options, signal));
    });
  }

  /** Draws a saved model, in place of any log. */
  openModel(loading: Model | Promise<Model>, name?: string): Promise<void> {
    return this.begin({ phase: 'reading', readFraction: 0 }, async (signal) => {
      const model = await loading;
      signal.throwIfAborted();
      this.replace({ name });
      await this.present({ models: [model], pick: 0 }, signal);
    });
  }

  /** Mines the open log with some options changed. */
  mine(changes: MineOptions = {}): Promise<void> {
    const options = { ...this.state.options, ...changes };
    const run = this.runs.get(options.miner ?? 'swarm');
    this.improving = undefined;
    return this.begin({ phase: 'mining', options, ...NO_RESULT }, async (signal) => {
      if (!run?.front || !sameOptions(run.options, options)) return this.searchAnew(options, signal);
      this.search = run.search;
      this.update({ progress: run.progress, history: run.history });
      await this.present(run.front, signal);
    });
  }

  /** To be called after the filters have changed. Unless its models are known, mines again from the drawn one. */
  logChanged(filtering: Filtering, known?: Front): Promise<void> {
    const { options, model, revision, opening } = this.state;
    const changes = { revision: revision + 1, filtering, ...NO_RESULT };
    if (opening) {
      this.forgetRuns();
      this.interrupted = true;
      return Promise.resolve(this.update(changes));
    }
    return this.begin({ phase: 'mining', ...changes }, (signal) => {
      this.forgetRuns();
      if (known) return this.present(known, signal);
      const sameKind = (model?.kind === 'automaton') === (options.miner === 'skeletal');
      return this.searchAnew({ ...options, startFrom: sameKind ? model : undefined }, signal);
    });
  }

  /** Ends the search, and keeps the best so far. */
  stop(): void {
    this.stopped = this.state.phase === 'mining';
    this.search?.stop();
  }

  get canImprove(): boolean {
    return this.search !== undefined && this.state.phase === 'done';
  }

  keepImproving(): Promise<void> {
    const { search } = this;
    if (!search || !this.canImprove) return Promise.resolve();
    this.runs.delete(this.state.options.miner ?? 'swarm');
    this.search = undefined;
    this.improving = this.state.front;
    return this.begin({ phase: 'mining', front: undefined }, (signal) => this.run(search, signal));
  }

  /** Draws another model of the front. */
  choose(pick: number): void {
    const { front } = this.state;
    if (!front?.models[pick]) return;
    this.update({ front: { ...front, pick } });
    this.attempt(() => this.drawings.show(front.models[pick]));
  }

  /** Where to stand in this front and later ones, from 0 (simplest) to 1. By default the miner picks. */
  setDetail(detail?: number): void {
    this.detail = detail;
    if (this.state.front) this.choose(this.pickIn(this.state.front));
  }

  /** Aborts at the next `cancel`. */
  get cancelled(): AbortSignal {
    return this.cancelling.signal;
  }

  /** Abandons reading or mapping, or dismisses an error. A search that had to give way starts again. */
  cancel(): void {
    this.job.abort();
    this.cancelling.abort();
    this.cancelling = new AbortController();
    const { improving } = this;
    if (this.interrupted && improving)
      return void this.begin({ phase: 'mining' }, (signal) => this.present(improving, signal));
    if (this.interrupted) return void this.mine();
    const { model, log, reference } = this.state;
    this.update({ phase: model || log || reference ? 'done' : 'empty', opening: undefined, error: undefined });
  }

  /** Runs a panel's own work, and shows its failure to the user. */
  attempt(work: () => unknown): void {
    new Promise((resolve) => resolve(work())).catch((error: Error) => {
      if (error.name !== 'AbortError') this.update({ error: error.message });
    });
  }

  /** Frees everything that the workers hold for this session. */
  close(): void {
    this.unsubscribeAll();
    this.lifetime.abort();
    this.job.abort();
    this.dropSearch();
    this.forgetRuns();
    this.drawings.clear();
    this.state.log?.close();
  }

  /** Starts a job that takes the place of any other. */
  private async begin(patch: Partial<State>, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.lifetime.signal.aborted) return;
    this.stopped = false;
    this.interrupted = patch.phase === 'reading' && (this.interrupted || this.state.phase === 'mining');
    this.job.abort();
    const { signal } = (this.job = new AbortController());
    this.dropSearch();
    this.drawings.clear();
    this.update({ error: undefined, opening: undefined, ...patch });
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.dropSearch();
      this.update({ phase: 'error', error: (error as Error).message, opening: undefined });
    }
  }

  private replace(patch: Partial<State>): void {
    this.interrupted = false;
    this.forgetRuns();
    this.state.log?.close();
    const cleared = { log: undefined, source: undefined, opening: undefined, model: undefined };
    this.update({
      ...cleared,
      ...NO_RESULT,
      selection: undefined,
      filtering: UNFILTERED,
      casesThrough: undefined,
      pictures: undefined,
      tab: patch.log && this.state.reference ? 'check' : 'model',
      revision: this.state.revision + 1,
      ...patch,
    });
  }

  private async searchAnew(options: MineOptions, signal: AbortSignal): Promise<void> {
    const { filters, outcomes } = this.state.filtering;
    if (filters.length > 0 && outcomes.at(-1)?.size.events === 0)
      return this.update({ phase: 'done', model: undefined });
    const { log } = this.state;
    if (!log) return;
    const [variants, activities] = await Promise.all([log.call('variants'), log.call('activities')]);
    signal.throwIfAborted();
    await this.run(new Search(variants, applicable(options, activities)), signal);
  }

  private async run(search: Search, signal: AbortSignal): Promise<void> {
    this.search = search;
    let { progress, history } = this.state;
    let shownAt = 0;
    const running = search.run({
      signal,
      onProgress: (latest, model) => {
        progress = latest;
        if (latest.score !== history.at(-1)?.[1]) history = [...history, [latest.evaluations, latest.score]];
        if (model) this.attempt(() => this.drawings.offer(model));
        if (performance.now() - shownAt < 150) return;
        shownAt = performance.now();
        this.update({ progress, history });
      },
    });
    if (this.stopped) search.stop();
    const front = await running;
    const { options } = this.state;
    this.runs.get(options.miner ?? 'swarm')?.search.close();
    this.runs.set(options.miner ?? 'swarm', { search, options, progress, history, front });
    this.update({ progress, history });
    await this.present({ ...front, pick: this.pickIn(front) }, signal);
  }

  private pickIn({ models, pick }: Front): number {
    return this.detail === undefined ? pick : Math.round(this.detail * (models.length - 1));
  }

  private async present(front: Front, signal: AbortSignal): Promise<void> {
    await this.drawings.show(front.models[front.pick]);
    signal.throwIfAborted();
    this.update({ front, phase: 'done' });
    this.attempt(() => this.drawings.prepare(front));
  }

  private dropSearch(): void {
    if (![...this.runs.values()].some((run) => run.search === this.search)) this.search?.close();
    this.search = undefined;
  }

  private forgetRuns(): void {
    this.runs.forEach((run) => run.search.close());
    this.runs.clear();
    this.improving = undefined;
  }
}

function nameOf(files: LogFile[]): string {
  const [first] = files;
  const name =
    typeof first === 'string' ? first.replace(/[?#].*/, '').replace(/.*\//, '') : ((first as File).name ?? 'Log');
  return files.length > 1 ? `${name} and ${files.length - 1} more` : name;
}

function sameOptions(a: MineOptions, b: MineOptions): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof MineOptions)[];
  return keys.every((key) => key === 'miner' || a[key] === b[key]);
}
