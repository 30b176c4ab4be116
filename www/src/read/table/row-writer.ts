// The loop over a table's rows: each is either added to the columns or rejected with its cause.
import { combine, isBlankCell, isNothing, isRounded, tidy, type Column } from '../column.ts';
import { quoted } from '../error.ts';
import { unguarded } from '../exported.ts';
import type { Preview, ReadOptions } from '../options.ts';
import type { Rejection, Rows } from '../rows.ts';
import { plainName } from './names.ts';
import { PlainLines, type Lines } from './plain-lines.ts';
import type { Batch } from './table.ts';
import { TimeField } from './time-field.ts';

export interface Layout {
  file: string;
  columns: string[];
  /** The first rows of data. */
  sample: string[][];
  header?: string[];
  /** How many rows come before the data. */
  skip: number;
  /** Whether we wrote the table. Its texts are then exact, and its blanks are meant. */
  exported: boolean;
}

export const isBlank = (row: string[]): boolean => row.every(isBlankCell);

const label = (row: string[], indexes: number[]): string =>
  indexes.length === 1 ? (row[indexes[0]] ?? '') : combine(indexes.map((index) => tidy(row[index] ?? '')));

const layoutOf = (text = ''): string => text.trim().replace(/\d/g, '0');

export class RowWriter {
  rejected = 0;
  firstRejection?: { rejection: Rejection; option?: keyof ReadOptions };
  /** In a table with a row for each case, the rows whose case had come before. */
  repeatedCases = 0;
  readonly preview: Preview;
  /** The end, the start, and each step's time, where they have columns. */
  readonly times: TimeField[];
  /** For each of those that was unreadable in a row that was kept, how often, and where first. */
  readonly unreadable = new Map<TimeField, { count: number; first: string }>();
  private readonly rows: Rows;
  private readonly layout: Layout;
  private readonly firstRow: number;
  private readonly caseIndexes: number[];
  private readonly activityIndexes: number[];
  private readonly end: TimeField;
  private readonly start: TimeField;
  private readonly steps: TimeField[];
  /** For each column, where its values go; undefined for one that has a part to play. */
  private readonly targets: (Column | undefined)[] = [];
  private plain?: PlainLines | false;
  private number = 0;

  constructor(rows: Rows, layout: Layout, preview: Preview) {
    this.rows = rows;
    this.layout = layout;
    this.firstRow = rows.count;
    this.preview = preview;
    const { mapping, steps = [] } = preview;
    const indexes = (names: string[]): number[] => names.map((name) => layout.columns.indexOf(name));
    const field = (names: string[]): TimeField => new TimeField(indexes(names), layout.sample, rows.times);
    this.caseIndexes = indexes(mapping.case);
    this.activityIndexes = indexes(mapping.activity);
    this.end = field(mapping.time);
    this.start = field(mapping.start);
    this.steps = steps.map((name) => field([name]));
    this.times = [this.end, this.start, ...this.steps].filter(({ indexes }) => indexes.length > 0);
    rows.cases.exact = rows.activities.exact = layout.exported;
    if (mapping.activity.includes(mapping.transition[0])) rows.pairs = false;
  }

  get kept(): number {
    return this.rows.count - this.firstRow;
  }

  add({ rows, lines, unterminated }: Batch): void {
    const { columns, skip } = this.layout;
    while (this.targets.length < columns.length) this.targets.push(this.targetOf(columns[this.targets.length]));
    for (const row of rows) {
      if (++this.number <= skip) continue;
      const cut = unterminated && !isBlank(row) && this.signOfCut(row);
      if (cut) this.reject([], `the last row ${cut}; is the file cut off?`);
      else this.addRow(row);
    }
    if (lines) this.addLines(lines);
  }

  /** Short rows and short times are normal, unless every other row has its full length. */
  private signOfCut(row: string[]): string | false {
    const { columns, header, sample } = this.layout;
    const others = sample.filter((other) => other !== row);
    if (header && row.length < columns.length && others.every((other) => other.length >= columns.length))
      return `has only ${row.length} of ${columns.length} fields`;
    const last = row.length - 1;
    if (others.length < 3 || !this.times.some(({ indexes }) => indexes.includes(last))) return false;
    const [own, usual] = [layoutOf(row[last]), others.map((other) => layoutOf(other[last])).filter(Boolean)];
    const isCut = own !== '' && usual.length > 0 && usual.every((whole) => whole !== own && whole.startsWith(own));
    return isCut && `ends in the middle of a time, ${quoted(row[last])}`;
  }

  private addLines(lines: Lines): void {
    const before = this.number;
    const plain = (this.plain ??= this.plainLines());
    const addLine = (line: string, index: number): void => {
      this.number = before + index + 1;
      if (this.number > this.layout.skip) this.addRow(lines.split(line));
    };
    if (plain && before >= this.layout.skip) plain.add(lines, addLine);
    else lines.text.split('\n', lines.count).forEach(addLine);
    this.number = before + lines.count;
  }

  /** The fast path needs each part to have one column to itself. */
  private plainLines(): PlainLines | false {
    const { caseIndexes, activityIndexes, start, end, rows, targets } = this;
    const simple = [caseIndexes, activityIndexes, end.indexes].every((part) => part.length === 1);
    const places = {
      case: caseIndexes[0],
      activity: activityIndexes[0],
      start: start.indexes[0] ?? -1,
      end: end.indexes[0],
    };
    const apart = places.case !== places.activity && !targets[places.case] && !targets[places.activity];
    const usual = !rows.options.timeFormat && rows.options.oddIds !== 'skip' && this.steps.length === 0;
    return simple && apart && usual && start.indexes.length < 2 && new PlainLines(rows, places, targets);
  }

  private targetOf(name: string): Column | undefined {
    const { rows, preview, layout } = this;
    const { mapping, sorting = [], steps = [] } = preview;
    const alone = [mapping.case, mapping.activity].filter((names) => names.length === 1);
    let column;
    if (name === mapping.transition[0]) column = rows.transitions;
    else if ([...alone, mapping.time, mapping.start, steps].flat().includes(name)) return undefined;
    else if (!layout.exported && /^(concept|activity)instance(id)?$/.test(plainName(name))) column = rows.instances;
    else column = rows.attribute(layout.exported ? unguarded(name) : name);
    if (name === sorting[0]) rows.sorting = column;
    column.exact = layout.exported;
    return column;
  }

  private addRow(row: string[]): void {
    const { rows, targets, start, end } = this;
    const { header, exported } = this.layout;
    const caseName = label(row, this.caseIndexes);
    const activity = label(row, this.activityIndexes);
    if (isBlankCell(caseName)) return isBlank(row) ? undefined : this.reject(this.caseIndexes, 'blank', 'case');
    if (rows.options.oddIds === 'skip' && (isNothing(caseName) || isRounded(caseName.trim())))
      return this.reject(this.caseIndexes, `${quoted(caseName)} is no id`, 'case', true);
    if (row.length > targets.length && !isBlank(row.slice(targets.length)))
      return this.reject([], `${row.length} fields where the header has ${targets.length}; is a separator unquoted?`);
    if (header && caseName === header[this.caseIndexes[0]] && activity === label(header, this.activityIndexes))
      return this.reject([], 'the header again', undefined, true);
    if (this.steps.length > 0) return this.addSteps(row, caseName);
    if (isBlankCell(activity) && !exported) return this.reject(this.activityIndexes, 'blank', 'activity');
    const endIsReadable = end.indexes.length === 0 || end.read(row);
    const startIsReadable = start.indexes.length === 0 || start.read(row);
    const faulty = !endIsReadable ? end : !startIsReadable ? start : undefined;
    const hasEnd = !Number.isNaN(end.moment.micros);
    const hasStart = !Number.isNaN(start.moment.micros);
    if (!hasEnd && !hasStart && this.times.length > 0) {
      if (faulty) return this.rejectTime(row, faulty);
      if (!exported) return this.reject(this.times[0].indexes, 'blank', 'time');
    }
    if (faulty) this.noteUnreadable(row, faulty);
    if (hasEnd && hasStart) end.shareDay(start);
    const at = this.addEvent(row, caseName, activity);
    if (hasEnd) rows.ends.set(at, end.moment);
    if (hasStart) rows.starts.set(at, start.moment);
  }

  /** A row that is a whole case gives an event for each step that has a time. */
  private addSteps(row: string[], caseName: string): void {
    const faulty = this.steps.filter((step) => !step.read(row));
    const done = this.steps.filter(({ moment }) => !Number.isNaN(moment.micros));
    if (done.length + faulty.length === 0) return this.reject(this.steps[0].indexes, 'no step has a time', 'steps');
    const { cases } = this.rows;
    if (cases.values.length >= (done.length > 0 ? cases.tidyCode(caseName) : Infinity)) this.repeatedCases++;
    for (const step of faulty) this.rejectTime(row, step);
    for (const { indexes, moment } of done)
      this.rows.ends.set(this.addEvent(row, caseName, this.layout.columns[indexes[0]]), moment);
  }

  private addEvent(row: string[], caseName: string, activity: string): number {
    const { rows, targets } = this;
    const at = rows.count++;
    rows.cases.codes.set(at, rows.cases.tidyCode(caseName));
    rows.activities.codes.set(at, rows.activities.tidyCode(activity));
    for (let index = 0; index < targets.length; index++) {
      const target = targets[index];
      const cell = row[index];
      if (target !== undefined && cell) target.codes.set(at, target.tidyCode(cell));
    }
    return at;
  }

  private noteUnreadable(row: string[], field: TimeField): void {
    const noted = this.unreadable.get(field);
    if (noted) noted.count++;
    else this.unreadable.set(field, { count: 1, first: `${quoted(field.text(row))} in row ${this.number}` });
  }

  private rejectTime(row: string[], field: TimeField): void {
    this.reject(field.indexes, `${quoted(field.text(row))} is not a readable time`, 'timeFormat');
  }

  /** An `excused` row holds no event, or is one that the user has agreed to lose. */
  private reject(indexes: number[], cause: string, option?: keyof ReadOptions, excused?: true): void {
    const { file, columns } = this.layout;
    const rejection = { file, row: this.number, column: indexes.map((index) => columns[index]).join(' + '), cause };
    this.rows.reject(excused ? { ...rejection, excused } : rejection);
    if (excused) return;
    this.rejected++;
    this.firstRejection ??= { rejection, option };
  }
}
