// Decides which columns are the case, the activity, the times and the lifecycle, from their names and first values.
// A guess is certain when one column fits a part better than every other.
import { tidy } from '../column.ts';
import { quoted, quotedList } from '../error.ts';
import { columnList, type Mapping, type ReadOptions } from '../options.ts';
import { numberUnit } from '../time/number.ts';
import { isNoTime, timeShape, type TimeShape } from '../time/reader.ts';

type Role = keyof Mapping;

/** A name without the case, accents, spaces and punctuation that vary between exports. */
export const plainName = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const ID = '(id|no|nr|num|number|nummer|key|name|identifier|code|ref)';

/** For each part, patterns for plain names, the most telling first. */
const caseNames = [
  /^caseconceptname$/,
  new RegExp(`^(case|trace|processinstance|fall|caso|zaak|dossier)${ID}$|^id(case|caso)$`),
  /^(case|trace|processinstance|fall|caso|zaak|dossier)$|(case|trace)id$/,
];
const activityNames = [
  /^conceptname$/,
  /^(activity|aktivitat|activiteit|activite|actividad|atividade|attivita)(name|label|en)?$/,
  /^(event|task|action|operation|step|processstep)(name|label)?$|activity(name)?$/,
  /^(event|task|action|activity)(type|code|id)$|^(status|state)$/,
];
const timeNames = [
  /^timetimestamp$/,
  /^(event)?(timestamp|datetime|time|date|ts|zeit|zeitstempel|datum|fecha)(utc)?$/,
  /timestamp|(^|[^a])end|complet|finish|stop/,
  /time|date|zeit|datum/,
];
const START_NAME = /start|begin|anfang|debut|inicio/;
const END_NAME = /^end|end(e|ed|time|date|timestamp|at|edat)?$|complet|finish|stop/;
const COUNTER_NAME = /^(seq(uence)?(no|nr|number)?|(step|event)(no|nr|number|order|index)|sorting)$/;
const SUBJECT_NAME = new RegExp(`.${ID}$|^(id|order|ticket|patient|incident|claim|invoice|request|session|instance)$`);
const OTHER_ID_NAME = /^(event|row|line|step|seq|activity|task|user|resource|org|agent|employee|staff)|name$|code$/;

const rankOf = (patterns: RegExp[], name: string): number => patterns.findIndex((pattern) => pattern.test(name));

/** How many of case, activity and time these cells name, were they a header. */
export const namedRoles = (cells: string[]): number => {
  const names = cells.filter((cell) => cell.length < 60).map(plainName);
  return [caseNames, activityNames, timeNames.slice(0, 3)].filter((patterns) =>
    names.some((name) => rankOf(patterns, name) >= 0),
  ).length;
};

interface Candidate {
  name: string;
  plain: string;
  /** One for each sampled row. */
  cells: string[];
  distinct: number;
  /** What most of its values look like. */
  shape: TimeShape | 'empty';
}

/** A date in a spelling that cannot be read must lead to a message, not to a log without times. */
function likelyShape(value: string): TimeShape {
  const shape = timeShape(value);
  const datelike =
    value.length < 40 && /\b(19|20)\d\d\b/.test(value) && /\d[:h]\d\d|^\d\d?\.? \p{L}+\.? \d+$/u.test(value);
  return shape === 'other' && datelike ? 'moment' : shape;
}

function candidate(name: string, cells: string[]): Candidate {
  const values = [...new Set(cells)].filter((cell) => cell !== '' && !isNoTime(cell));
  const step = Math.ceil(values.length / 16);
  const shapes = values.filter((_, index) => index % step === 0).map(likelyShape);
  const most = (...wanted: TimeShape[]): boolean => shapes.filter((s) => wanted.includes(s)).length * 2 > shapes.length;
  const dated = most('moment', 'day') && (shapes.includes('moment') ? 'moment' : 'day');
  const shape = dated || (['clock', 'number'] as const).find((shape) => most(shape)) || 'other';
  return { name, plain: plainName(name), cells, distinct: values.length, shape: values.length ? shape : 'empty' };
}

/** The candidates that share the best rank; a negative rank rules one out. */
function best<T>(candidates: T[], rank: (candidate: T) => number): T[] {
  const least = Math.min(...candidates.map(rank).filter((value) => value >= 0));
  return candidates.filter((candidate) => rank(candidate) === least);
}

export interface Guess {
  mapping: Mapping;
  /** What the user must settle, if anything. */
  doubt?: { option: Role; message: string };
}

const partNames = { case: 'the case id', activity: 'the activity', time: 'the time', start: 'the start time' };

export function guessMapping(names: string[], rows: string[][], options: ReadOptions): Guess {
  const cellsOf = (index: number): string[] => rows.map((row) => tidy(row[index] ?? ''));
  const all = names.map((name, index) => candidate(name, cellsOf(index)));
  const guess: Guess = { mapping: { case: [], activity: [], time: [], start: [], transition: [] } };
  const doubt = (option: Role, message: string): void => void (guess.doubt ??= { option, message });
  const free = (): Candidate[] => all.filter(({ name }) => !Object.values(guess.mapping).flat().includes(name));

  const open = new Set<Role>();
  for (const role of Object.keys(guess.mapping) as Role[]) {
    const chosen = options[role] === undefined ? undefined : columnList(options[role], names);
    if (!chosen || (chosen.length === 0 && (role === 'case' || role === 'activity'))) open.add(role);
    for (const wanted of chosen ?? []) {
      const column =
        all.find(({ name }) => name === wanted) ?? all.find(({ plain }) => plain && plain === plainName(wanted));
      if (column) guess.mapping[role].push(column.name);
      else doubt(role, `There is no column ${quoted(wanted)}. The columns are ${quotedList(names)}.`);
    }
  }

  /** `fits` are the equally good choices, each of one or more columns. */
  const settle = (role: keyof typeof partNames, fits: Candidate[][], fallback?: Candidate[]): void => {
    if (!open.has(role)) return;
    const differ = fits.some((fit) => fit[0].cells.join('\n') !== fits[0][0].cells.join('\n'));
    guess.mapping[role] = (fits[0] ?? fallback?.slice(0, 1) ?? []).map(({ name }) => name);
    const choices = differ ? fits.map((fit) => fit[0].name) : names;
    if (differ || (fallback && fits.length === 0))
      doubt(
        role,
        `Which column is ${partNames[role]}? ${differ ? 'The candidates are' : 'The columns are'} ${quotedList(choices)}.`,
      );
  };
  const singly = (columns: Candidate[]): Candidate[][] => columns.map((column) => [column]);
  const isLabel = ({ shape }: Candidate): boolean => shape === 'other' || shape === 'number';
  const repeats = (column: Candidate): boolean => column.distinct < rows.length && column.distinct > 1;

  if (open.has('transition'))
    guess.mapping.transition = best(free(), transitionRank)
      .slice(0, 1)
      .map(({ name }) => name);

  const named = best(free(), ({ plain }) => rankOf(caseNames, plain));
  const subjects = free().filter((c) => isLabel(c) && SUBJECT_NAME.test(c.plain) && !OTHER_ID_NAME.test(c.plain));
  const labels = (): Candidate[] => free().filter(isLabel).filter(repeats);
  settle('case', singly(named.length > 0 ? named : subjects.filter(repeats)), labels());

  const activities = best(free(), (column) => {
    const rank = rankOf(activityNames, column.plain);
    return rank === activityNames.length - 1 && column.distinct === rows.length && column.shape === 'number'
      ? -1
      : rank;
  });
  settle('activity', singly(activities), [...labels().filter(({ shape }) => shape === 'other'), ...free()]);

  const cases = all.find(({ name }) => name === guess.mapping.case[0])?.cells ?? [];
  const times = timeCandidates(free(), options);
  const varying = times.filter((columns) => columns.some((column) => variesWithinCases(column.cells, cases)));
  const usable = varying.length > 0 ? varying : times;
  const isStart = ([{ plain }]: Candidate[]): boolean => START_NAME.test(plain);
  const rank = ([{ plain, shape }]: Candidate[]): number =>
    2 * (rankOf(timeNames, plain) + 1 || timeNames.length + 1) + Number(shape !== 'moment');
  const ends = best(usable, (columns) => (isStart(columns) ? -1 : rank(columns)));
  const starts = best(usable, (columns) => (isStart(columns) ? Number(columns[0].shape !== 'moment') : -1));
  const endsAreNamed = ends.some(([{ plain }]) => END_NAME.test(plain) || rankOf(timeNames.slice(0, 3), plain) >= 0);
  if (starts.length > 0 && open.has('time') && !endsAreNamed) {
    settle('time', [...starts, ...ends]);
  } else {
    settle('time', ends);
    // A user who names the time column has named the one to order by.
    const timeIsEnd = open.has('time') || guess.mapping.time.some((name) => END_NAME.test(plainName(name)));
    if (timeIsEnd) settle('start', starts);
  }
  return guess;
}

function transitionRank({ plain, cells }: Candidate): number {
  if (/^(event)?lifecycle(transition|status|state)?$/.test(plain)) return 0;
  if (rankOf(activityNames.slice(0, 2), plain) >= 0) return -1;
  const values = cells.filter(Boolean).map((cell) => cell.toLowerCase());
  const steps = values.filter((value) => /^(start(ed)?|completed?|end|schedule|assign|suspend|resume)$/.test(value));
  const paired = steps.includes('start') || (steps.includes('started') && new Set(values).size === 2);
  return paired && steps.length >= values.length * 0.8 ? 1 : -1;
}

/** Each way to get a time: one column, or a date and a time of day. */
function timeCandidates(columns: Candidate[], options: ReadOptions): Candidate[][] {
  const side = ({ plain }: Candidate): string => (START_NAME.test(plain) ? 'start' : END_NAME.test(plain) ? 'end' : '');
  const usable = columns.filter(({ name }) => !name.startsWith('case:'));
  const days = usable.filter(({ shape }) => shape === 'day');
  const clocks = usable.filter(({ shape, plain }) => shape === 'clock' && !/duration|elapsed|spent|wait/.test(plain));
  const joined = clocks.flatMap((clock) => {
    const partners = best(days, (day) => (side(day) === side(clock) ? 0 : side(day) === '' ? 1 : -1));
    // The pair goes by the clock's name, which is the one to say "start" or "end".
    const asMoment = (day: Candidate): Candidate => ({ ...day, plain: clock.plain, shape: 'moment' });
    return partners.map((day) => [asMoment(day), clock]);
  });
  const single = usable.filter(({ name, plain, shape, cells }) => {
    if (joined.some((pair) => pair.some((column) => column.name === name))) return false;
    if (shape === 'moment' || shape === 'day') return true;
    const rank = rankOf(timeNames, plain);
    // A column that is plainly named as the time counts even if unreadable, so that it is never passed over in silence.
    if (rank === 0 || rank === 1 || /timestamp$|^(start|end|complet(e|ion))(time|date)$/.test(plain))
      return shape !== 'empty' || rank <= 1;
    if (rank < 0 && !START_NAME.test(plain) && !/(ed(at|on)|when)$/.test(plain)) return false;
    if (shape === 'number') return numberUnit(cells.filter(Boolean)) !== 'steps';
    return options.timeFormat !== undefined && shape === 'other';
  });
  const counters = usable.filter(({ plain, shape }) => shape === 'number' && COUNTER_NAME.test(plain));
  return [...joined, ...(joined.length + single.length > 0 ? single : counters).map((column) => [column])];
}

function variesWithinCases(cells: string[], cases: string[]): boolean {
  const first = new Map<string, string>();
  return cases.some((name, row) => (first.has(name) ? first.get(name) !== cells[row] : !first.set(name, cells[row])));
}
