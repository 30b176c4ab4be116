// What every format's reader fills in: one row for each event, in the file's order, as columns.
import { counted, formatCount } from '../format.ts';
import { Codes, Column } from './column.ts';
import { ReadError, quoted, quotedList } from './error.ts';
import { attributeBytes, checkLimit, limits } from './limits.ts';
import type { Preview, ReadOptions } from './options.ts';
import { TimeColumn } from './time/column.ts';
import { TimeReader } from './time/reader.ts';

export interface Rejection {
  file: string;
  /** As a spreadsheet numbers them; in JSON and Parquet, the record's number. */
  row: number;
  column: string;
  cause: string;
  /** It holds no event, or the user has agreed to lose it. */
  excused?: true;
}

export const describeRejection = ({ row, column, cause }: Rejection): string =>
  `row ${row}${column && `, column ${quoted(column)}`}: ${cause}`;

const MOST_LISTED_REJECTIONS = 100_000;

export class Rows {
  readonly options: ReadOptions;
  readonly times: TimeReader;
  count = 0;
  readonly cases = new Column('case');
  readonly activities = new Column('activity');
  readonly starts = new TimeColumn();
  readonly ends = new TimeColumn();
  readonly transitions = new Column('lifecycle:transition');
  readonly instances = new Column('concept:instance');
  /** False once the lifecycle is part of the activity's name. */
  pairs: boolean;
  /** The attribute that orders events of one time. */
  sorting?: Column;
  /** If we wrote the file: as a table, or as XES with two `steps` or one `event` for each event. */
  exported?: 'table' | 'steps' | 'events';
  /** Given by a format that has numbers of its own. */
  decimal?: 'point';
  /** The rows of each file. */
  readonly parts: { name: string; from: number; to: number }[] = [];
  rejected = 0;
  excused = 0;
  readonly rejections: Rejection[] = [];
  readonly warnings = new Set<string>();
  /** Of the first file, unless a later one has a question. */
  preview?: Preview;
  readonly listed = new Codes();
  readonly weights = new Codes();
  readonly attributes = new Map<string, Column>();
  readonly caseAttributes = new Map<string, Column>();
  private weight = 0;

  constructor(options: ReadOptions) {
    this.options = options;
    this.times = new TimeReader(options);
    this.pairs = options.lifecycle !== 'all';
  }

  attribute(name: string, of: 'event' | 'case' = 'event'): Column {
    const columns = of === 'case' ? this.caseAttributes : this.attributes;
    if (!columns.has(name)) {
      checkLimit('The log', 'columns', columns.size + 1);
      columns.set(name, new Column(name));
    }
    return columns.get(name)!;
  }

  /** Adds a case whose events the file lists in order, and returns its code. It may share its name with another. */
  addListedCase(name: string): number {
    const code = this.cases.values.push(name);
    this.listed.set(code - 1, 1);
    return code;
  }

  setWeight(caseCode: number, count: number | string): void {
    const weight = Number(count);
    if (!(Number.isInteger(weight) && weight > 0) && weight !== Infinity)
      throw new ReadError(`Case ${caseCode} has ${quoted(`${count}`)} as its numSimilarInstances.`);
    checkLimit('The log', 'cases in a grouped log', (this.weight += weight));
    this.weights.set(caseCode - 1, weight);
  }

  reject(rejection: Rejection): void {
    if (rejection.excused) this.excused++;
    if (this.rejected++ < MOST_LISTED_REJECTIONS) this.rejections.push(rejection);
  }

  /** Readers call this every so often. */
  checkLimits(file: string): void {
    if (this.activities.values.length > limits['distinct activities']) throw this.askForActivity();
    checkLimit(file, 'rows', this.count + this.rejected);
    checkLimit(file, 'cases', this.cases.values.length);
    checkLimit(file, 'cells (rows times columns)', this.count * this.attributes.size);
    const columns = [...this.attributes.values(), ...this.caseAttributes.values(), this.instances, this.transitions];
    if (columns.reduce((sum, column) => sum + column.bytes, 0) > attributeBytes) {
      const largest = columns.reduce((a, b) => (a.bytes >= b.bytes ? a : b));
      this.warnings.add(`The attribute ${quoted(largest.name)} has too many distinct values and was left out.`);
      largest.drop();
    }
  }

  checkChoiceOfColumns(): void {
    const [activities, cases] = [this.activities.values.length, this.cases.values.length];
    if (cases > 1 && activities > 1000 && activities > this.count / 4) throw this.askForActivity();
    if (cases > 1 && this.count >= 20 && activities > this.count * 0.9)
      this.warnings.add(this.askForActivity().message);
    if (this.preview?.kind === 'table' && cases >= 5 && cases === this.count)
      this.warnings.add(`Every case has just one event. Is ${quotedList(this.preview.mapping.case)} really the case?`);
  }

  private askForActivity(): ReadError {
    const { length } = this.activities.values;
    const limit = limits['distinct activities'];
    return new ReadError(
      `${counted(this.count, 'event')} have ${formatCount(length)} distinct activities` +
        `${length > limit ? `, past the limit of ${formatCount(limit)}` : ''}. ` +
        `${quotedList(this.preview?.mapping.activity ?? []) || 'The activity'} looks like a column of unique ids.`,
      { option: 'activity', choices: this.preview?.columns ?? [] },
    );
  }
}

/** What a format's reader is given beside its source. */
export interface Reading {
  rows: Rows;
  options: ReadOptions;
  /** Pass this to `Source.bytes`, or call it with the bytes done. */
  onBytes(count: number): void;
}
