// What the page shows. Panels watch it, and the session changes it.
import type { Diagram, Layout, Overlay } from '../draw/diagram.ts';
import type { CaseQuery } from '../engine/analysis-types.ts';
import type { MineOptions, MineProgress } from '../engine/calls/mine.ts';
import type { NamedNet } from '../engine/check-types.ts';
import type { EventLog, LogFile } from '../engine/event-log.ts';
import type { Front, Model } from '../model.ts';
import type { ReadOptions } from '../read/options.ts';
import { type Filtering, UNFILTERED } from './workbench/filters.ts';
import type { Project } from './workbench/project-file.ts';

/** Mirrored in the element's `data-state`. */
export type Phase = 'empty' | 'reading' | 'mapping' | 'mining' | 'done' | 'error';

/** A part of a diagram, by its index there. */
export interface Selection {
  kind: 'node' | 'edge';
  index: number;
}

export interface Picture {
  diagram: Diagram;
  layout: Layout;
  overlay?: Overlay;
}

export interface State {
  phase: Phase;
  error?: string;
  /** A short confirmation. */
  notice?: string;
  /** The id of the open tab. */
  tab: string;

  /** The files being read, or waiting in the phase `mapping` for an answer to the `problem`. */
  opening?: { files: LogFile[]; options: ReadOptions; problem?: Error };
  /** The share of them that has been read. */
  readFraction: number;

  /** The open log, and what it was read from. */
  log?: EventLog;
  source?: { files: LogFile[]; options: ReadOptions };
  /** The name of the open log or saved model. */
  name?: string;
  /** Grows whenever the log's cases change: with a new log, or a filter. */
  revision: number;
  filtering: Filtering;
  /** A project that is to be applied to the next log. */
  project?: Project;
  /** Narrows the list of cases to those that pass a part of a model. */
  casesThrough?: { name: string } & CaseQuery;
  /** What the tabs with a picture of their own show, by their ids. */
  pictures?: Record<string, Picture | undefined>;

  /** The model that logs are checked against. It stays when another log is opened. */
  reference?: { name: string; net: NamedNet };

  options: MineOptions;
  progress?: MineProgress;
  /** The best score against the number of candidates tried. */
  history: [evaluations: number, score: number][];
  /** The models of the finished search, with the index of the chosen one. */
  front?: Front;
  /** The drawn model. It changes a few times a second while mining. */
  model?: Model & { layout: Layout };
  /** A part of the drawn model's diagram. It is cleared when that changes. */
  selection?: Selection;
  /** The most traffic that hiding an automaton's rare arcs may take from its picture. */
  hiddenShare?: number;
}

export class Store {
  state: State = {
    phase: 'empty',
    tab: 'model',
    readFraction: 0,
    revision: 0,
    filtering: UNFILTERED,
    options: {},
    history: [],
  };
  private readonly listeners = new Set<(changed: (keyof State)[]) => void>();

  update(patch: Partial<State>): void {
    const changed = (Object.keys(patch) as (keyof State)[]).filter((key) => patch[key] !== this.state[key]);
    this.state = { ...this.state, ...patch };
    if (changed.length > 0) [...this.listeners].forEach((listener) => listener(changed));
  }

  /** Calls `listener` now, and whenever one of `keys` changes. */
  watch(keys: (keyof State)[], listener: (state: State) => void): void {
    this.subscribe((changed) => changed.some((key) => keys.includes(key)) && listener(this.state));
    listener(this.state);
  }

  subscribe(listener: (changed: (keyof State)[]) => void): void {
    this.listeners.add(listener);
  }

  protected unsubscribeAll(): void {
    this.listeners.clear();
  }
}
