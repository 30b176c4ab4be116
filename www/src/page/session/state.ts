// All that the page knows. Only actions.ts and outcomes.ts change it, and view.ts derives the rest from it.
import type {
  BreakdownQuery,
  Canvas,
  Filter,
  Front,
  MineOptions,
  MinerKind,
  NamedSelection,
  Origin,
  Part,
  Progress,
  Setup,
  Statistic,
} from '#core';
import type { DiagramPart, Picture } from '../../draw/diagram.ts';
import type { EventLog, LogFile } from '../../engine/event-log.ts';
import type { MapView, Model, ProcessMap } from '../../model.ts';
import type { Project } from '../../project.ts';
import type { Question } from '../../read/error.ts';
import type { ReadOptions } from '../../read/options.ts';
import { type Filtering, UNFILTERED } from './filtering.ts';

/** A log to open. */
export interface Request {
  files: LogFile[];
  options: ReadOptions;
  /** The encoding to try if the files turn out to need one. */
  encoding?: string;
  project?: Project;
  /** The miner for this log alone. */
  miner?: MinerKind;
  /** It comes from a program, so it replaces whatever is open without asking. */
  outright?: boolean;
}

/** A log that has been read, and is not open yet. */
export interface Arrival {
  request: Request;
  log: EventLog;
}

/** The cases that a model is mined from. Groups are compared on a model of all, which knows the ways of both. */
export type Subject = 'selection' | 'allCases';

/** How far a search has come. */
export interface Course {
  progress?: Progress;
  /** The best score against the number of candidates tried. */
  history: [evaluations: number, score: number][];
}

/** What a search has found. `saved` models come from a project, and their search cannot be continued. */
export interface Found extends Course {
  front: Front;
  ending: 'finished' | 'stopped' | 'saved';
}

export interface Mined extends Found {
  /** The chosen model, laid out. It follows the Detail slider once its layout is there. */
  shown: Model;
}

/** A model that stands in place of the mined one. That of a `project` stands there until the project has a log. */
export interface Held {
  origin: Origin | 'project';
  /** Its file, or the log that it was mined from. */
  name: string;
  model: Model;
  /** With the counts of the selected cases. */
  shown?: Model;
  /** Its layout, which outlasts recounts. */
  layout?: Model['layout'];
  /** The kept model whose place it took, which is back once this is closed. */
  beneath?: Held;
}

export interface MiningJob extends Partial<Course> {
  kind: 'mining';
  subject: Subject;
  /** `find` takes what an earlier search found, `improve` goes on from that, and `redo` forgets it. */
  aim: 'find' | 'improve' | 'redo';
  /** The best model so far, laid out. */
  passing?: Model;
  stopping?: boolean;
}

/** The one thing that the page is doing. */
export type Job =
  | { kind: 'idle' }
  | { kind: 'reading'; request: Request; fraction: number }
  | { kind: 'asking'; request: Request; message: string; question: Question }
  /** Before what is open gives way to the `arrival` or, without one, is closed. */
  | { kind: 'confirming'; arrival?: Arrival; doubt?: string; losesWork: boolean }
  | { kind: 'opening'; arrival: Arrival; keepsFilters: boolean }
  | MiningJob
  | { kind: 'counting' };

/** What a tab needs: a model to draw, one of all cases to compare on, just the model itself, the map, or none. */
export type Need = 'picture' | 'comparison' | 'model' | 'map' | 'none';

export interface State {
  job: Job;
  /** The number of jobs so far. It tells a new job from the progress of one. */
  jobs: number;
  /** The drops whose files are still being told apart, or read as models and projects. */
  drops: number;
  /** What the exports and filters that wait for a model want it of. */
  waiters: Subject[];
  /** Whether mining or counting has failed. It is not tried again until something changes. */
  stalled: boolean;
  /** Only the full interface can put a question to the user. */
  asks: boolean;
  /** `endedJob` if a file was refused or a search failed, and not merely a panel's own work. */
  error?: { message: string; endedJob: boolean };
  /** A short confirmation. */
  notice?: string;

  /** The id of the open tab, or of the view that is open in it. */
  tab: string;
  /** By the ids of the tabs. The default is `picture`. */
  needs: Record<string, Need | undefined>;
  /** Only the tabs that can paint either have an entry. */
  canvases: Record<string, Canvas | undefined>;
  /** What the tabs with a picture of their own show. */
  pictures: Record<string, Picture | undefined>;

  /** The open log, and what it was read from. */
  log?: EventLog;
  source?: Pick<Request, 'files' | 'options'>;
  /** Whether the log's import report has been opened. */
  reportSeen: boolean;
  filtering: Filtering;
  selections: NamedSelection[];
  /** What is measured on every tab, and what Breakdown groups by. None until the user chooses. */
  question?: BreakdownQuery;
  /** The figure that Breakdown draws, if the user has chosen one for this measure. */
  statistic?: Statistic;
  /** Narrows the list of cases to those that pass a part of a model, or have a trace with an odd step. */
  listed?: { which: string; through?: { model: Model; part: Part }; trace?: string[]; oddStep?: number };
  /** A project that waits for its log. */
  project?: Project;
  /** The work that a project file has. */
  saved: { filters?: Filter[]; setup?: Setup; selections?: NamedSelection[]; model?: Model };

  /** The settings of all miners. Each takes those that apply to it. */
  options: MineOptions;
  /** What to go back to after a log that came with a miner of its own. */
  usual?: Pick<MineOptions, 'miner'>;
  /** Where the user chose to stand in each miner's front, from 0 to 1. Undefined is the miner's own pick. */
  details: Partial<Record<MinerKind, number | undefined>>;
  /** The same for the miners that have no entry there. */
  defaultDetail?: number;
  /** The most traffic that hiding an automaton's rare arcs may take from its picture. */
  hiddenShare?: number;

  /** For the present filters and options. */
  mined: Partial<Record<Subject, Mined>>;
  /** It stays when another log is opened. */
  held?: Held;
  mapView: MapView;
  /** The map, and the same as it is drawn. */
  charted?: { subject: Subject; map: ProcessMap; shown: Model };
  /** A part of the shown model's diagram. */
  chosen?: DiagramPart;
}

export type Change = Partial<State>;

export const IDLE: Job = { kind: 'idle' };

/** What belongs to one log. */
export const NO_LOG = {
  log: undefined,
  source: undefined,
  reportSeen: false,
  filtering: UNFILTERED,
  selections: [],
  question: undefined,
  statistic: undefined,
  listed: undefined,
  mapView: {},
  charted: undefined,
  project: undefined,
  pictures: {},
  details: {},
  mined: {},
  stalled: false,
  tab: 'model',
} satisfies Change;

export const INITIAL: State = {
  ...NO_LOG,
  job: IDLE,
  jobs: 0,
  drops: 0,
  waiters: [],
  asks: true,
  needs: {},
  canvases: {},
  saved: {},
  options: {},
};

/** Starts a job in place of any other. */
export const begin = ({ jobs }: State, job: Job): Change => ({ job, jobs: jobs + 1 });

/** Ends the search or the count that is under way, since what it is for has changed. */
export const outdate = (state: State): Change => ({
  ...((state.job.kind === 'mining' || state.job.kind === 'counting') && begin(state, IDLE)),
  stalled: false,
  error: undefined,
});

/** The options, without a miner that was for one log alone. */
export const usualOptions = ({ options, usual }: State): Change => ({
  options: { ...options, ...usual },
  usual: undefined,
});
