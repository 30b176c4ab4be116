// Holds the page's state, tells its watchers of changes, and does the work that the state calls for.
import type { EventLog, LogFile } from '../../engine/event-log.ts';
import { renewWorkers } from '../../engine/pool.ts';
import { abortable, Latest, Queue } from '../../latest.ts';
import type { Model } from '../../model.ts';
import { actions } from './actions.ts';
import { advance } from './advance.ts';
import { Charts } from './charts.ts';
import { Drawings } from './drawings.ts';
import { leavesNothing, type Move } from './filtering.ts';
import { perform, type Workplace } from './jobs.ts';
import * as outcomes from './outcomes.ts';
import { Runs } from './runs.ts';
import { type Change, INITIAL, type State } from './state.ts';
import { needOf, pickIn, settledModel, subjectOf, type View, viewOf } from './view.ts';

type Actions = typeof actions;
type Given<Name extends keyof Actions> = Actions[Name] extends (state: View, ...given: infer Values) => Change
  ? Values
  : never;
type Listener = (changed: (keyof View)[], state: View) => void;

const arrivalIn = ({ job }: State) => ('arrival' in job ? job.arrival : undefined);
const logsIn = (state: State) => [state.log, arrivalIn(state)?.log];

export class Session {
  state: View;
  /** Aborts when the session is closed. */
  readonly lifetime = new AbortController();
  private readonly working = new Latest();
  private readonly drawing = new Latest();
  private readonly charting = new Latest();
  private readonly dropping = new Latest();
  private readonly moves = new Queue();
  private readonly questions = new Queue();
  /** By the log's files, so that they outlast reading those again. */
  private readonly runs = new Map<LogFile[], Runs>();
  private readonly charts = new WeakMap<EventLog, Charts>();
  private readonly drawings = new Drawings();
  private readonly listeners = new Set<Listener>();
  /** The last state that was acted on. A change that a listener makes waits until the others have heard. */
  private settled: View;
  private isSettling = false;

  constructor(initial: Change = {}) {
    this.state = this.settled = viewOf({ ...INITIAL, ...initial });
  }

  act<Name extends keyof Actions>(name: Name, ...given: Given<Name>): void {
    if (name === 'cancel') this.dropping.next();
    this.apply((actions[name] as (state: View, ...given: Given<Name>) => Change)(this.state, ...given));
  }

  /** Plans each move only once the one before has taken effect, so that none overwrites another. */
  moveFilters(move: Move): void {
    const { log } = this.state;
    const moved = this.moves.add(async () => {
      const changes = this.state.log === log && move(this.state.filtering);
      if (!log || !changes) return;
      const filtering = { ...this.state.filtering, ...changes };
      filtering.outcomes = await log.call('setFilters', filtering.filters, filtering.setup);
      if (this.state.log === log) this.apply(outcomes.filtered(this.state, filtering));
    });
    this.attempt(() => moved);
  }

  /** Looks at files that the user gave. The page says that it is reading, and Cancel aborts the signal. */
  async receive(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.dropping;
    this.apply(outcomes.dropBegan(this.state));
    await work(signal).catch((error: Error) => signal.aborted || this.act('refuse', error.message));
    if (!signal.aborted) this.apply(outcomes.dropEnded(this.state));
  }

  /** Models stream in faster than a large log aligns, so questions wait here, where they can still be dropped. */
  inTurn<T>(signal: AbortSignal, ask: () => Promise<T>): Promise<T> {
    return abortable(
      this.questions.add(() => (signal.throwIfAborted(), ask())),
      signal,
    );
  }

  /** The open tab's model with its counts, once its search has ended. It is mined even if no tab needs it. */
  async demand(signal?: AbortSignal): Promise<Model> {
    const [{ log }, subject] = [this.state, subjectOf(this.state)];
    this.apply(outcomes.waitBegan(this.state, subject));
    try {
      const isOver = (state: View) =>
        Boolean(settledModel(state, subject)) || state.job.kind === 'idle' || state.log !== log;
      const state = await abortable(this.until(isOver), signal);
      if (state.log !== log) throw new DOMException('The log has been closed.', 'AbortError');
      return settledModel(state, subject) ?? (await Promise.reject(new Error('There is no model of these cases.')));
    } finally {
      this.apply(outcomes.waitEnded(this.state, subject));
    }
  }

  /** The first state that passes `test`, or the last one of this session. */
  until(test: (state: View) => boolean): Promise<View> {
    return new Promise((resolve) => {
      const listener = () => {
        if (!test(this.state) && !this.lifetime.signal.aborted) return;
        this.listeners.delete(listener);
        resolve(this.state);
      };
      this.listeners.add(listener);
      listener();
    });
  }

  /** Runs a panel's own work, and shows its failure to the user. */
  attempt(work: () => unknown): void {
    new Promise((resolve) => resolve(work())).catch((error: Error) => {
      if (error.name !== 'AbortError') this.act('complain', error.message);
    });
  }

  /** Calls `listener` now, and whenever one of `keys` changes. */
  watch(keys: (keyof View)[], listener: (state: View) => void): void {
    this.subscribe((changed, state) => changed.some((key) => keys.includes(key)) && listener(state));
    listener(this.state);
  }

  subscribe(listener: Listener): void {
    this.listeners.add(listener);
  }

  /** Frees everything that the workers hold for this session. */
  close(): void {
    this.lifetime.abort();
    for (const work of [this.working, this.drawing, this.charting, this.dropping]) work.next();
    for (const log of logsIn(this.state)) log?.close();
    for (const runs of this.runs.values()) runs.close();
    for (const listener of [...this.listeners]) listener([], this.state);
    this.listeners.clear();
  }

  private apply(change: Change): void {
    if (this.lifetime.signal.aborted) return;
    const before = this.state;
    this.state = advance(before, change);
    if (this.state.jobs !== before.jobs) this.working.next();
    if (this.isSettling) return;
    this.isSettling = true;
    try {
      while (this.settled !== this.state) this.settle(this.settled, (this.settled = this.state));
    } finally {
      this.isSettling = false;
    }
  }

  private settle(before: View, after: View): void {
    for (const log of logsIn(before)) if (!logsIn(after).includes(log)) log?.close();
    for (const [files, runs] of this.runs) {
      if (files === after.source?.files || files === arrivalIn(after)?.request.files) continue;
      runs.close();
      this.runs.delete(files);
    }
    if (before.log && !after.log) renewWorkers();
    if (after.jobs !== before.jobs) this.start();
    this.draw(before, after);
    this.chart(before, after);
    const changed = (Object.keys(after) as (keyof View)[]).filter((key) => after[key] !== before[key]);
    for (const listener of [...this.listeners]) listener(changed, after);
  }

  private start(): void {
    const { signal } = this.working;
    const tell: Workplace['tell'] = (outcome, ...values) => {
      if (!signal.aborted) this.apply(outcome(this.state, ...values));
    };
    const runsOf = (files: LogFile[]) => this.runs.get(files) ?? (this.runs.set(files, new Runs()).get(files) as Runs);
    const place = {
      signal,
      tell,
      runsOf,
      now: () => this.state,
      until: this.until.bind(this),
      drawings: this.drawings,
    };
    perform(this.state.job, place).catch((error: Error) => tell(outcomes.failed, error));
  }

  /** Keeps the picture up with the Detail slider, and the layouts ahead of it. */
  private draw(before: View, after: View): void {
    const [front, { model }] = [after.current?.front, after];
    const isNew = front !== before.current?.front;
    const signal = isNew ? this.drawing.next() : this.drawing.signal;
    if (!front || !model || model === before.model) return;
    this.attempt(async () => {
      const shown = await this.drawings.of(model, signal);
      this.apply(outcomes.drew(this.state, model, shown));
      if (isNew) await this.drawings.prepare(front.models, pickIn(after, front), signal);
    });
  }

  /** Keeps the map up with the filters and its own controls, while a tab shows it. */
  private chart(before: View, after: View): void {
    const inputs = (state: View) => [
      needOf(state) === 'map',
      state.log,
      state.filtering,
      state.mapView,
      state.net,
      subjectOf(state),
    ];
    const [[wanted, ...now], [wasWanted, ...earlier]] = [inputs(after), inputs(before)];
    if (wanted === wasWanted && now.every((value, index) => value === earlier[index])) return;
    const [signal, { log }] = [this.charting.next(), after];
    if (!wanted || !log || leavesNothing(after.filtering)) return;
    const charts = this.charts.get(log) ?? new Charts(log);
    this.charts.set(log, charts);
    this.attempt(() => charts.draw(after, signal, (charted) => this.apply(outcomes.charted(this.state, charted))));
  }
}
