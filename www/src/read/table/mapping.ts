// Decides which columns are the case, the activity, the times and the lifecycle, from their first values and their
// names. Where one reading is left it is taken, and where several are the user is asked.
import { combine } from '../column.ts';
import { choose, quoted, quotedList, type Question } from '../error.ts';
import { columnList, type Mapping, type ReadOptions } from '../options.ts';
import { fixedOffset, isZone } from '../time/zones.ts';
import {
  activityNames,
  caseNames,
  COUNTER_NAME,
  OTHER_ID_NAME,
  plainName,
  PLANNED_NAME,
  rankOf,
  sideOf,
  SUBJECT_NAME,
} from './names.ts';
import { best, sampleColumns, shareOf, successions, type Sampled } from './sample.ts';
import { isBareNumber, timeSource, timeSources, type Evidence, type TimeSource } from './time-sources.ts';
import { answersFor, columnsOf, timings, timingsEndingAt } from './timing.ts';

export interface Guess {
  mapping: Mapping;
  /** The column that orders events of one time. */
  sorting: string[];
  /** In a table with a row for each case, the time column of each step. */
  steps: string[];
  /** What the user must settle, if anything. */
  doubt?: { message: string; question: Question };
}

type Role = keyof Mapping | 'sorting' | 'steps';

const ROLES: Role[] = ['case', 'activity', 'time', 'start', 'transition', 'sorting', 'steps'];

const isLabel = ({ shape }: Sampled): boolean => shape === 'other' || shape === 'number';
const isSubject = (c: Sampled): boolean => isLabel(c) && SUBJECT_NAME.test(c.plain) && !OTHER_ID_NAME.test(c.plain);
const namesOf = (columns: Sampled[]): string[] => columns.map(({ name }) => name);

export const ROW_QUESTION = 'Is each row a case, with a time for each step, or an event?';

export const askForSteps = (steps: string[]): Question =>
  choose('steps', [
    { label: 'A case', example: `with the steps ${quotedList(steps)}`, options: { steps } },
    { label: 'An event', options: { steps: [] } },
  ]);

export function guessMapping(names: string[], rows: string[][], options: ReadOptions): Guess {
  return new Guesser(names, rows, options).guess();
}

class Guesser {
  private readonly all: Sampled[];
  private readonly parts = Object.fromEntries(ROLES.map((role) => [role, [] as string[]])) as Record<Role, string[]>;
  /** The parts that the user left to us. */
  private readonly open = new Set<Role>();
  private doubt: Guess['doubt'];

  constructor(
    private readonly names: string[],
    private readonly rows: string[][],
    private readonly options: ReadOptions,
  ) {
    this.all = sampleColumns(names, rows);
  }

  guess(): Guess {
    this.takeChoices();
    if (this.open.has('steps') && this.open.has('activity') && this.open.has('time')) this.findSteps();
    const isWide = this.parts.steps.length > 0;
    if (this.open.has('transition') && !isWide)
      this.parts.transition = namesOf(best(this.free(), (column) => transitionRank(column, this.options)).slice(0, 1));
    this.findCase(isWide);
    if (!isWide) {
      this.findActivity();
      const end = this.findTimes();
      if (end && this.open.has('sorting')) this.findSorting(end);
      if (end && !this.options.timeZone) this.noticeZones(end);
    }
    const { sorting, steps, ...mapping } = this.parts;
    return { mapping, sorting, steps, doubt: this.doubt };
  }

  private free(): Sampled[] {
    const taken = Object.values(this.parts).flat();
    return this.all.filter(({ name }) => !taken.includes(name));
  }

  private columns(role: Role): Sampled[] {
    return this.parts[role].map((name) => this.all[this.names.indexOf(name)]);
  }

  private evidence(): Evidence {
    const labels = (columns: Sampled[]) => this.rows.map((_, row) => combine(columns.map(({ cells }) => cells[row])));
    const { rows, options } = this;
    return { rows, options, cases: labels(this.columns('case')), activities: labels(this.columns('activity')) };
  }

  private ask(message: string, question: Question): void {
    this.doubt ??= { message, question };
  }

  private repeats({ values }: Sampled): boolean {
    return values.length < this.rows.length && values.length > 1;
  }

  private takeChoices(): void {
    const { all, names, options } = this;
    for (const role of ROLES) {
      const chosen = options[role] === undefined ? undefined : columnList(options[role], names);
      if (!chosen || (chosen.length === 0 && (role === 'case' || role === 'activity'))) this.open.add(role);
      for (const wanted of chosen ?? []) {
        const column =
          all.find(({ name }) => name === wanted) ?? all.find(({ plain }) => plain && plain === plainName(wanted));
        const message = `There is no column ${quoted(wanted)}. The columns are ${quotedList(names)}.`;
        if (column) this.parts[role].push(column.name);
        else this.ask(message, { option: role, choices: names });
      }
    }
  }

  /** `fits` are equally good. Those that group the rows alike are one reading. */
  private settle(role: 'case' | 'activity', fits: Sampled[], fallback: Sampled[]): void {
    if (!this.open.has(role)) return;
    const reading = ({ cells }: Sampled): string =>
      (role === 'case' ? cells.map((cell) => cells.indexOf(cell)) : cells).join('\n');
    const differ = new Set(fits.map(reading)).size > 1;
    this.parts[role] = namesOf([...fits, ...fallback].slice(0, 1));
    if (fits.length > 0 && !differ) return;
    const answers = fits.map(({ name, values }) => ({
      label: name,
      example: `${values.length} in the first ${this.rows.length} rows: ${quotedList(values, 3)}`,
      options: { [role]: [name] },
    }));
    const among = differ ? `candidates are ${quotedList(namesOf(fits))}` : `columns are ${quotedList(this.names)}`;
    this.ask(`Which column is the ${role === 'case' ? 'case id' : role}? The ${among}.`, {
      option: role,
      choices: this.names,
      ...(differ && { answers }),
    });
  }

  private findCase(isWide: boolean): void {
    const suits = (column: Sampled): boolean => isLabel(column) && this.repeats(column) !== isWide;
    const named = best(this.free(), ({ plain }) => rankOf(caseNames, plain));
    const labels = this.free().filter(suits);
    const subjects = labels.filter(isSubject);
    const fits = [named, subjects, isWide && labels.length === 1 ? labels : []].find((some) => some.length > 0);
    this.settle('case', fits ?? [], labels);
  }

  private activityRank(column: Sampled): number {
    const rank = rankOf(activityNames, column.plain);
    const isId = column.values.length === this.rows.length && column.shape === 'number';
    return rank === activityNames.length - 1 && isId ? -1 : rank;
  }

  private findActivity(): void {
    const named = best(this.free(), (column) => this.activityRank(column));
    const steps = successions(this.evidence().cases);
    const changes = ({ cells }: Sampled): boolean =>
      steps.length === 0 || steps.some(([a, b]) => cells[a] !== cells[b]);
    const left = this.free().filter((column) => isLabel(column) && changes(column));
    const words = left.filter(({ shape }) => shape === 'other');
    const isOnly = left.length === 1 && words.length === 1 && !/resource|user|agent|employee/.test(left[0].plain);
    const likely = [...words.filter((column) => this.repeats(column)), ...this.free()];
    this.settle('activity', named.length > 0 ? named : isOnly ? words : [], likely);
  }

  /** A table whose ids never repeat, with several times and no activity, has a row for each case. */
  private findSteps(): void {
    const free = this.free();
    const dated = free.filter(({ shape }) => shape === 'moment' || shape === 'day');
    if (dated.length < 2 || free.some((column) => [0, 1, 2].includes(this.activityRank(column)))) return;
    const named = this.open.has('case') ? best(free, ({ plain }) => rankOf(caseNames, plain)) : this.columns('case');
    const ids = named.length > 0 ? named : free.filter(isSubject);
    const labels = ids.length > 0 ? ids : free.filter(isLabel).slice(0, 1);
    if (!labels.some(({ values }) => values.length === this.rows.length)) return;
    // "Scheduled" is a step, but "Scheduled delivery" has not happened.
    const isStep = ({ words }: Sampled): boolean =>
      !/updat|modif/.test(words) && (!PLANNED_NAME.test(words) || /^\w+ed( (at|on))?$/.test(words));
    const steps = namesOf(dated.filter(isStep));
    if (steps.length < 2) return;
    const isSpan = dated.length === 2 && dated.every(({ words }) => sideOf(words));
    const mayBeEvents = ids.some((id) => this.repeats(id)) || ids.length === 0 || isSpan;
    if (mayBeEvents && free.filter(isLabel).length > 1) this.ask(ROW_QUESTION, askForSteps(steps));
    else this.parts.steps = steps;
  }

  /** Returns the time that orders the events, if that is certain. */
  private findTimes(): TimeSource | undefined {
    const { open, parts } = this;
    const evidence = this.evidence();
    const chosen = parts.time.length > 0 ? timeSource(this.columns('time'), evidence) : undefined;
    if (!open.has('time') && !(chosen && open.has('start'))) return chosen;
    // A date may serve the start as well as the end.
    const shared = [...this.columns('time'), ...this.columns('start')].filter(({ shape }) => shape === 'day');
    const found = timeSources([...this.free(), ...shared], evidence);
    const given = [...parts.time, ...parts.start];
    found.sources = found.sources.filter(({ columns }) => !given.includes(columns.at(-1)!.name));
    let choices = chosen ? timingsEndingAt(chosen, found, evidence) : timings(found, evidence);
    if (!open.has('start')) choices = [...new Set(choices.map(({ end }) => end))].map((end) => ({ end }));
    if (choices.length === 0) {
      if (parts.start.length === 0 && parts.sorting.length === 0) parts.time = namesOf(this.counters().slice(0, 1));
      return undefined;
    }
    const { time, start } = columnsOf(choices[0]);
    Object.assign(parts, { time }, open.has('start') && { start });
    const { end } = choices[0];
    const mayBeNone = !chosen && !choices[0].start && (isBareNumber(end) || (end.planned && !end.ordersFile));
    if (choices.length === 1 && !mayBeNone) return choices[0].start ?? end;
    const answers = answersFor(choices, evidence);
    if (mayBeNone) answers.push({ label: 'None', example: 'the rows keep their order', options: { time: [] } });
    if (!open.has('start')) answers.forEach(({ options }) => delete options.start);
    const option = chosen ? 'start' : 'time';
    const question = choose(option, answers);
    const among = quotedList(
      question.choices.filter(Boolean).sort((a, b) => this.names.indexOf(a) - this.names.indexOf(b)),
    );
    this.ask(`Which column is the ${chosen ? 'start ' : ''}time? The candidates are ${among}.`, question);
  }

  private counters(): Sampled[] {
    return this.free().filter(({ plain, shape }) => shape === 'number' && COUNTER_NAME.test(plain));
  }

  /** A counter orders tied events if it agrees with the times where those differ. */
  private findSorting({ times }: TimeSource): void {
    const steps = successions(this.evidence().cases).filter(([a, b]) => Math.abs(times[a] - times[b]) > 0);
    const agrees = ({ cells }: Sampled): boolean =>
      !(shareOf(steps, ([a, b]) => (+cells[b] - +cells[a]) * (times[b] - times[a]) >= 0) < 0.7);
    this.parts.sorting = namesOf(this.counters().filter(agrees).slice(0, 1));
  }

  /** A column of several zones may say where each time was written, or only where the user lives. */
  private noticeZones({ columns }: TimeSource): void {
    const { words, values } = columns.at(-1)!;
    if (/\b(utc|gmt)\b/.test(words) || /:\d\d\S* ?(Z|UTC|[+-]\d\d(:?\d\d)?)$|^\d{10,}$/.test(values[0] ?? '')) return;
    const isPlace = (value: string): boolean =>
      (/^[A-Z]\w+\/[A-Z]|^(UTC|GMT|[CEMP][ES]T)$/.test(value) && isZone(value)) ||
      (/^(UTC|GMT|.\d\d:)/.test(value) && !Number.isNaN(fixedOffset(value)));
    const holdsZones = ({ values, words }: Sampled): boolean =>
      values.length > 1 && values.every(/\btz\b|time ?zone|(utc|gmt) offset/.test(words) ? isZone : isPlace);
    const zones = this.free().find(holdsZones);
    if (!zones) return;
    const answers = [
      { label: `Each in the zone of its row`, example: quotedList(zones.values, 3), options: { timeZone: zones.name } },
      { label: 'All by one clock', options: { timeZone: 'UTC' } },
    ];
    this.ask(`${quoted(zones.name)} holds time zones. Where were the times written?`, choose('timeZone', answers));
  }
}

function transitionRank({ plain, cells }: Sampled, { startWords = [], endWords = [] }: ReadOptions): number {
  const values = cells.filter(Boolean).map((cell) => cell.toLowerCase());
  const own = [startWords, endWords].flat().map((word) => word.toLowerCase());
  if (own.length > 0 && shareOf(values, (value) => own.includes(value)) >= 0.5) return 0;
  if (/^(event)?lifecycle(transition|status|state)?$/.test(plain)) return 1;
  if (rankOf(activityNames.slice(0, 2), plain) >= 0) return -1;
  const steps = values.filter((value) =>
    /^(start(ed)?|completed?|end|schedule|assign|suspend|resume|withdraw|(ate|pi)_abort|(auto|manual)skip)$/.test(
      value,
    ),
  );
  const paired = steps.includes('start') || (steps.includes('started') && new Set(values).size === 2);
  return paired && steps.length >= values.length * 0.8 ? 2 : -1;
}
