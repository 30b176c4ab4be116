import type { TimeArrays } from '#core';
import { Codes, release } from '../column.ts';
import type { Moment } from './iso.ts';

export class TimeColumn {
  /** The distinct values of `Moment.offset`. */
  readonly offsets: (number | null | undefined)[] = [undefined];
  /** Each row's index among those. */
  readonly offsetCodes = new Codes();
  /** The times that came without an offset. */
  unzoned = 0;
  private micros = new Float64Array(256);
  private length = 0;
  private readonly nanos = new Codes();
  private readonly days = new Codes();
  private readonly wholeDays = new Codes();
  private lastOffset = 0;

  set(row: number, moment: Moment): void {
    if (row >= this.micros.length) {
      const micros = new Float64Array(row * 2);
      micros.set(this.micros);
      release(this.micros);
      this.micros = micros;
    }
    while (this.length < row) this.micros[this.length++] = NaN;
    if (this.length === row) this.length++;
    this.micros[row] = moment.micros;
    if (moment.nanos !== 0) this.nanos.set(row, moment.nanos);
    if (moment.day !== 0) this.days.set(row, moment.day);
    if (moment.wholeDay) this.wholeDays.set(row, 1);
    if (moment.offset === undefined) this.unzoned++;
    else this.setOffset(row, moment.offset);
  }

  setOffset(row: number, offset: number | null): void {
    const { offsets } = this;
    if (offsets[this.lastOffset] !== offset)
      this.lastOffset = offsets.includes(offset) ? offsets.indexOf(offset) : offsets.push(offset) - 1;
    this.offsetCodes.set(row, this.lastOffset);
  }

  /** Adds the `midnights` of the days that waited. */
  settle(midnights: number[]): void {
    this.days.view().forEach((day, row) => (this.micros[row] += midnights[day]));
  }

  /** NaN where a row has none. */
  view(): Float64Array {
    return this.micros.subarray(0, this.length);
  }

  finish(): TimeArrays {
    return { micros: this.view(), nanos: this.nanos.view(), wholeDays: this.wholeDays.view() };
  }
}
