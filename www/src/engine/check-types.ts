// What a conformance check takes and gives, as src/conform/audit/ writes it.

/** A Petri net. A list of places has a place once for each token; labels index `activities`, and null is silent. */
export interface NamedNet {
  net: {
    places: number;
    transitions: { label: number | null; inputs: number[]; outputs: number[] }[];
    initialMarking: number[];
    finalMarking: number[];
  };
  activities: string[];
  places: string[];
  /** For each transition, how likely it is to fire against its rivals. Empty unless the net is stochastic. */
  weights: number[];
  warnings: string[];
}

/** One kind of deviation with one activity. */
export interface Pattern {
  /** `moved` is skipped at one point and unexpected at another; `repeated` is unexpected beside an expected one. */
  kind: 'skipped' | 'unexpected' | 'moved' | 'repeated';
  activity: string;
  cases: number;
  times: number;
}

/** Every figure is exact. One that is null has its reason among the warnings, unless there are no cases. */
export interface CheckReport {
  fitness: number | null;
  precision: number | null;
  fScore: number | null;
  sound: boolean | null;
  /** Why the model is not sound: the transitions that lead there, and the parts at fault. */
  flaw: { reason: string; run: number[]; places: number[]; transitions: number[] } | null;
  /** The skipped and unexpected steps of all cases. */
  cost: number | null;
  cases: number;
  deviatingCases: number | null;
  /** With the most cases first. */
  patterns: Pattern[];
  onlyInLog: string[];
  onlyInModel: string[];
  warnings: string[];
  engine: 'kernel' | 'search';
  /** The net that the indices of places and transitions refer to. */
  model: NamedNet;
  /** For each transition, its firings in the aligned cases, and those among them that have no event. */
  usage: { fired: number; skipped: number }[];
  /** The unexpected events, by the place that the step before them marked. */
  strays: { place: number; activity: string; times: number }[];
}

export interface AlignmentQuery extends Partial<Pick<Pattern, 'kind' | 'activity'>> {
  /** A part of the case id. */
  search?: string;
  from?: number;
  /** By default all. */
  count?: number;
}

/** The optimal alignment that the cases of one variant share. */
export interface Alignment {
  ids: string[];
  cases: number;
  /** These two are for each of the cases. */
  cost: number;
  fitness: number;
  moves: {
    kind: 'matched' | 'skipped' | 'unexpected' | 'silent';
    activity: string | null;
    transition: number | null;
  }[];
}

export interface AlignmentList {
  /** How many match the query. */
  total: number;
  /** The deviating ones first, and then the commonest. */
  alignments: Alignment[];
}
