// The loop over a table's rows: each is either added to the columns or rejected with its cause.
import { combine, tidy, type Column } from '../column.ts';
import { quoted } from '../error.ts';
import type { Mapping, Preview, ReadOptions } from '../options.ts';
import type { Rejection, Rows } from '../rows.ts';
import { newMoment, type Moment } from '../time/iso.ts';
import { isNoTime, timeStyle, type TimeStyle } from '../time/reader.ts';
import { plainName } from './mapping.ts';
import { PlainLines, type Lines } from './plain-lines.ts';
import type { Batch } from './table.ts';

export interface Layout {
  file: string;
  columns: string[];
  mapping: Mapping;
  /** The first rows of data. */
  sample: string[][];
  header?: string[];
  /** How many rows come before the data. */
  skip: number;
}

interface TimePart {
  indexes: number[];
  style: TimeStyle;
  moment: Moment;
}

const isBlankCell = (cell: string): boolean => {
  const first = cell.charCodeAt(0);
  return !(first > 32 && first < 127) && tidy(cell) === '';
};

export const isBlank = (row: string[]): boolean => row.every(isBlankCell);

const label = (row: string[], indexes: number[]): string =>
  indexes.length === 1 ? (row[indexes[0]] ?? '') : combine(indexes.map((index) => tidy(row[index] ?? '')));

/** A spreadsheet may give a date its midnight even though the time of day has a column of its own. */
const timeText = (row: string[], indexes: number[]): string =>
  indexes.length === 1
    ? (row[indexes[0]] ?? '')
    : indexes.map((index) => tidy(row[index] ?? '').replace(/[ T]00?:00(:00(\.0+)?)?Z?$/, '')).join(' ');

export class RowWriter {
  rejected = 0;
  firstRejection?: { rejection: Rejection; option?: keyof ReadOptions };
  readonly preview: Preview;
  private readonly rows: Rows;
  private readonly layout: Layout;
  private readonly firstRow: number;
  private readonly caseIndexes: number[];
  private readonly activityIndexes: number[];
  private readonly end: TimePart;
  private readonly start: TimePart;
  /** For each column, where its values go; undefined for one that has a part to play. */
  private readonly targets: (Column | undefined)[] = [];
  /** The times that were found blank beside another. */
  private readonly halfTimed = new Set<TimePart>();
  private plain?: PlainLines | false;
  private number = 0;

  constructor(rows: Rows, layout: Layout, preview: Preview) {
    this.rows = rows;
    this.layout = layout;
    this.firstRow = rows.count;
    this.preview = preview;
    const { mapping, columns, sample } = layout;
    const indexes = (names: string[]): number[] => names.map((name) => columns.indexOf(name));
    const timePart = (names: string[]): TimePart => {
      const style = timeStyle(names.length > 0 ? sample.map((row) => timeText(row, indexes(names))) : []);
      if (style.unit === 'steps') rows.warnings.add(`The small numbers in ${quoted(names[0])} were read as seconds.`);
      if (style.clockOnly) rows.warnings.add(`${quoted(names[0])} has no dates, so its times were put on one day.`);
      return { indexes: indexes(names), style, moment: newMoment() };
    };
    this.caseIndexes = indexes(mapping.case);
    this.activityIndexes = indexes(mapping.activity);
    this.end = timePart(mapping.time);
    this.start = timePart(mapping.start);
    if (mapping.activity.includes(mapping.transition[0])) rows.pairs = false;
  }

  get kept(): number {
    return this.rows.count - this.firstRow;
  }

  add({ rows, lines, unterminated }: Batch): void {
    const { columns, skip, header, sample } = this.layout;
    while (this.targets.length < columns.length) this.targets.push(this.targetOf(columns[this.targets.length]));
    for (const row of rows) {
      if (++this.number <= skip) continue;
      // Short rows are otherwise normal, since some programs leave out the empty fields at the end.
      const cutOff = unterminated && header && row.length < columns.length && !isBlank(row);
      if (cutOff && sample.every((other) => other === row || other.length >= columns.length))
        this.reject([], `the last row has only ${row.length} of ${columns.length} fields; is the file cut off?`);
      else this.addRow(row);
    }
    if (lines) this.addLines(lines);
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
    return (
      simple && apart && start.indexes.length < 2 && !rows.options.timeFormat && new PlainLines(rows, places, targets)
    );
  }

  private targetOf(name: string): Column | undefined {
    const { mapping } = this.layout;
    if (name === mapping.transition[0]) return this.rows.transitions;
    const alone = [mapping.case, mapping.activity].filter((names) => names.length === 1);
    if ([...alone, mapping.time, mapping.start].flat().includes(name)) return undefined;
    return /^(concept|activity)instance(id)?$/.test(plainName(name)) ? this.rows.instances : this.rows.attribute(name);
  }

  private addRow(row: string[]): void {
    const { rows, targets, start, end } = this;
    const caseName = label(row, this.caseIndexes);
    const activity = label(row, this.activityIndexes);
    if (isBlankCell(caseName)) return isBlank(row) ? undefined : this.reject(this.caseIndexes, 'blank', 'case');
    if (row.length > targets.length && !isBlank(row.slice(targets.length)))
      return this.reject([], `${row.length} fields where the header has ${targets.length}; is a separator unquoted?`);
    if (isBlankCell(activity)) return this.reject(this.activityIndexes, 'blank', 'activity');
    const { header } = this.layout;
    if (header && caseName === header[this.caseIndexes[0]] && activity === label(header, this.activityIndexes))
      return this.reject([], 'the header again');
    if (!this.readTime(row, end) || !this.readTime(row, start)) return;
    const hasEnd = !Number.isNaN(end.moment.micros);
    const hasStart = !Number.isNaN(start.moment.micros);
    if (!hasEnd && !hasStart && end.indexes.length + start.indexes.length > 0)
      return this.reject(end.indexes.length > 0 ? end.indexes : start.indexes, 'blank', 'time');

    const at = rows.count++;
    rows.cases.codes.set(at, rows.cases.tidyCode(caseName));
    rows.activities.codes.set(at, rows.activities.tidyCode(activity));
    if (hasEnd) rows.ends.set(at, end.moment);
    if (hasStart) rows.starts.set(at, start.moment);
    if (hasEnd !== hasStart && end.indexes.length > 0 && start.indexes.length > 0)
      this.noteHalfTimed(hasEnd ? start : end);
    for (let index = 0; index < targets.length; index++) {
      const target = targets[index];
      const cell = row[index];
      if (target !== undefined && cell) target.codes.set(at, target.tidyCode(cell));
    }
  }

  /** Leaves NaN in the part's moment if the cell is blank. Rejects the row and returns false if it is unreadable. */
  private readTime(row: string[], { indexes, style, moment }: TimePart): boolean {
    const text = indexes.length > 0 ? timeText(row, indexes) : '';
    if (isBlankCell(text) || isNoTime(text)) moment.micros = NaN;
    else if (indexes.length > 1 && indexes.some((index) => isBlankCell(row[index] ?? ''))) {
      this.reject(
        indexes.filter((index) => isBlankCell(row[index] ?? '')),
        'blank',
        'time',
      );
      return false;
    } else if (!this.rows.times.read(text, moment, style)) {
      this.reject(indexes, `${quoted(text)} is not a readable time`, 'timeFormat');
      return false;
    }
    return true;
  }

  private noteHalfTimed(blank: TimePart): void {
    if (this.halfTimed.has(blank)) return;
    this.halfTimed.add(blank);
    this.rows.warnings.add(
      `Where ${quoted(this.layout.columns[blank.indexes[0]])} is blank, first in row ${this.number}, ` +
        'the event was kept with its other time.',
    );
  }

  private reject(indexes: number[], cause: string, option?: keyof ReadOptions): void {
    const { file, columns } = this.layout;
    const rejection = { file, row: this.number, column: indexes.map((index) => columns[index]).join(' + '), cause };
    this.rejected++;
    this.firstRejection ??= { rejection, option };
    this.rows.reject(rejection);
  }
}
