// The fast path for the bulk of a large CSV file: lines without quotes, whose times are in ISO form. Fields are looked
// up where they stand in the text, since cutting them out and hashing them is most of what the ordinary path costs.
// Any line with something unusual about it is handed back.
import type { Column } from '../column.ts';
import type { Rows } from '../rows.ts';
import { newMoment, readIso } from '../time/iso.ts';

/** Whole lines of `text`, each ended by \n, in which `separator` is the only special character. */
export interface Lines {
  text: string;
  from: number;
  count: number;
  separator: string;
}

/** The indexes of the columns; `start` may be -1. */
export interface Places {
  case: number;
  activity: number;
  start: number;
  end: number;
}

const SLOTS = 1024;

export class PlainLines {
  private readonly rows: Rows;
  private readonly places: Places;
  private readonly targets: (Column | undefined)[];
  /** Where each field of the current line begins, and where one more would. */
  private readonly bounds: Int32Array;
  /** For each column, the codes that were seen last, by a hash of their text. */
  private readonly recent: Int32Array;
  private readonly start = newMoment();
  private readonly end = newMoment();

  constructor(rows: Rows, places: Places, attributes: (Column | undefined)[]) {
    this.rows = rows;
    this.places = places;
    this.targets = attributes.with(places.case, rows.cases).with(places.activity, rows.activities);
    this.bounds = new Int32Array(attributes.length + 1);
    this.recent = new Int32Array(attributes.length * SLOTS);
  }

  /** Adds the line from `at` to `lineEnd` and returns true, or changes nothing. */
  add(text: string, at: number, lineEnd: number, separator: string): boolean {
    const { rows, places, targets, bounds, start, end } = this;
    const width = targets.length;
    for (let index = 0; index < width; index++) {
      bounds[index] = at;
      at = text.indexOf(separator, at) + 1;
      if ((at === 0 || at > lineEnd) !== (index === width - 1)) return false;
    }
    bounds[width] = lineEnd + 1;
    if (!this.isFilled(text, places.case) || !this.isFilled(text, places.activity)) return false;
    if (!readIso(text, end, bounds[places.end], bounds[places.end + 1] - 1)) return false;
    if (places.start >= 0 && !readIso(text, start, bounds[places.start], bounds[places.start + 1] - 1)) return false;

    const row = rows.count++;
    rows.ends.set(row, end);
    if (places.start >= 0) rows.starts.set(row, start);
    for (let index = 0; index < width; index++) {
      const column = targets[index];
      if (column !== undefined && bounds[index + 1] - bounds[index] > 1)
        column.codes.set(row, this.code(column, index, text, bounds[index], bounds[index + 1] - 1));
    }
    return true;
  }

  private isFilled(text: string, index: number): boolean {
    const first = text.charCodeAt(this.bounds[index]);
    return this.bounds[index + 1] - this.bounds[index] > 1 && first > 32 && first < 127;
  }

  private code(column: Column, index: number, text: string, from: number, to: number): number {
    const length = to - from;
    let hash = length * 31 + text.charCodeAt(from + (length >> 1));
    for (let at = length > 3 ? to - 3 : from; at < to; at++) hash = hash * 31 + text.charCodeAt(at);
    const slot = index * SLOTS + ((hash + text.charCodeAt(from)) & (SLOTS - 1));
    const code = this.recent[slot];
    if (code > 0 && code <= column.values.length) {
      const value = column.values[code - 1];
      let same = value.length === length ? 0 : length + 1;
      while (same < length && value.charCodeAt(same) === text.charCodeAt(from + same)) same++;
      if (same === length) return code;
    }
    return (this.recent[slot] = column.tidyCode(text.slice(from, to)));
  }
}
