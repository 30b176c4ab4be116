// What every format's reader fills in: one row for each event, in the file's order, as columns.
import type { CodedArray, RowArrays } from '#core';
import { counted, formatCount } from '../format.ts';
import { Codes, Column, release } from './column.ts';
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
  rejected = 0;
  readonly rejections: Rejection[] = [];
  readonly warnings = new Set<string>();
  /** Of the first file, unless a later one has a question. */
  preview?: Preview;
  private readonly listed = new Codes();
  private readonly weights = new Codes();
  private weight = 0;
  private readonly attributes = new Map<string, Column>();
  private readonly caseAttributes = new Map<string, Column>();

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

  setWeight(caseCode: number, weight: number): void {
    checkLimit('The log', 'cases in a grouped log', (this.weight += weight));
    this.weights.set(caseCode - 1, weight);
  }

  reject(rejection: Rejection): void {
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

  finish(): RowArrays {
    this.checkChoiceOfColumns();
    const midnights = this.times.settle((warning) => this.warnings.add(warning));
    const [starts, ends] = [this.starts.finish(midnights), this.ends.finish(midnights)];
    this.mendReversedIntervals(starts.micros, ends.micros);
    const unzoned = this.starts.unzoned + this.ends.unzoned;
    if (unzoned > 0 && this.starts.zoned + this.ends.zoned > 0)
      this.warnings.add(`Some times have an offset from UTC; ${formatCount(unzoned)} without one counted as UTC.`);
    const used = (columns: Column[]): CodedArray[] =>
      columns.filter((column) => column.values.length > 0).map((column) => column.finish());
    return {
      release,
      count: this.count,
      cases: this.cases.finish(),
      listed: this.listed.view(),
      weights: this.weights.view(),
      activities: this.activities.finish(),
      starts,
      ends,
      transitions: this.pairs ? used([this.transitions])[0] : undefined,
      instances: this.instances.codes.view(),
      caseAttributes: used([...this.caseAttributes.values()]),
      attributes: used([...this.attributes.values(), this.transitions, this.instances]),
    };
  }

  private checkChoiceOfColumns(): void {
    const [activities, cases] = [this.activities.values.length, this.cases.values.length];
    if (cases > 1 && this.count >= 20 && activities > this.count * 0.9) {
      if (activities > 1000) throw this.askForActivity();
      this.warnings.add(this.askForActivity().message);
    }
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

  private mendReversedIntervals(starts: Float64Array, ends: Float64Array): void {
    let [count, first] = [0, 0];
    for (let row = 0; row < starts.length; row++) {
      if (!(ends[row] < starts[row])) continue;
      ends[row] = starts[row];
      if (count++ === 0) first = row;
    }
    if (count > 0)
      this.warnings.add(
        `${counted(count, 'event ends before it starts', 'events end before they start')}, first ` +
          `${quoted(this.activities.get(first))} in case ${quoted(this.cases.get(first))}. Only the start was used.`,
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
