// The searches of one log. Each is known by its cases and options, so no model depends on what was mined before it.
import type { Front, SearchPlan } from '#core';
import { Search } from '../../engine/search.ts';
import type { Model } from '../../model.ts';
import type { Course, Found, MiningJob } from './state.ts';

/** A search takes memory in every worker, and its models only on the page. */
const MOST_SEARCHES = 4;
const MOST_RUNS = 64;

interface Run extends Course {
  /** It is paused while another runs. One that had to go is repeated, to the same models, when it is to go on. */
  search?: Search;
  /** The budgets that it has used up. */
  spent: number;
  best?: Model;
  found?: Found;
}

interface Following {
  signal: AbortSignal;
  shouldStop(): boolean | undefined;
  giveWay(): Promise<unknown>;
  onProgress(course: Course, best?: Model): void;
}

export class Runs {
  /** The latest last. */
  private readonly runs = new Map<string, Run>();

  /** Takes a project's models as those of `plan`. */
  adopt({ key }: SearchPlan, front: Front): Found {
    const found: Found = { front, history: [], ending: 'saved' };
    this.runs.set(key, { spent: 0, history: [], found });
    return found;
  }

  async mine(plan: SearchPlan, aim: MiningJob['aim'], { onProgress, ...running }: Following): Promise<Found> {
    if (aim === 'redo') this.forget(plan.key);
    const run = this.runs.get(plan.key) ?? { spent: 0, history: [] };
    this.runs.delete(plan.key);
    this.runs.set(plan.key, run);
    if (run.found && aim === 'find') return run.found;

    const search = (run.search ??= new Search(plan.variants, plan.options));
    this.trim();
    /** False while a search that is being repeated has not come as far as before. */
    const advanced = (): boolean => {
      const { progress } = search;
      if (!progress || progress.evaluations < (run.progress?.evaluations ?? 0)) return false;
      run.progress = progress;
      if (progress.score !== run.history.at(-1)?.[1])
        run.history = [...run.history, [progress.evaluations, progress.score]];
      return true;
    };
    const tell = (best?: Model) => onProgress({ progress: run.progress, history: run.history }, best);
    const budgets = run.spent + 1;
    tell(run.best);
    try {
      const front = await search.run({
        ...running,
        budgets,
        onProgress(_, best) {
          run.best = best ?? run.best;
          if (advanced()) tell(best);
        },
      });
      if (!advanced() && run.found) return run.found;
      run.spent = Math.max(run.spent, search.spent);
      const { progress, history } = run;
      return (run.found = { front, progress, history, ending: search.spent < budgets ? 'stopped' : 'finished' });
    } catch (error) {
      if (!running.signal.aborted) this.endSearch(run);
      throw error;
    }
  }

  close(): void {
    for (const key of this.runs.keys()) this.forget(key);
  }

  private trim(): void {
    for (const key of [...this.runs.keys()].slice(0, -MOST_RUNS)) this.forget(key);
    const searching = [...this.runs.values()].filter(({ search }) => search);
    for (const run of searching.slice(0, -MOST_SEARCHES)) this.endSearch(run);
  }

  private endSearch(run: Run): void {
    run.search?.close();
    run.search = undefined;
    if (!run.found) Object.assign(run, { progress: undefined, history: [], best: undefined });
  }

  private forget(key: string): void {
    this.runs.get(key)?.search?.close();
    this.runs.delete(key);
  }
}
