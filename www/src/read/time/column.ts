import type { TimeArrays } from '#core';
import { Codes, release } from '../column.ts';
import type { Moment } from './iso.ts';

export class TimeColumn {
  zoned = 0;
  unzoned = 0;
  private micros = new Float64Array(256);
  private length = 0;
  private readonly nanos = new Codes();
  private readonly days = new Codes();

  set(row: number, moment: Moment): void {
    if (row >= this.micros.length) {
      const micros = new Float64Array(row * 2);
      micros.set(this.micros);
      release(this.micros);
      this.micros = micros;
    }
    while (this.length <= row) this.micros[this.length++] = NaN;
    this.micros[row] = moment.micros;
    if (moment.nanos !== 0) this.nanos.set(row, moment.nanos);
    if (moment.day !== 0) this.days.set(row, moment.day);
    if (moment.zoned) this.zoned++;
    else this.unzoned++;
  }

  /** `midnights` are those of the days that waited. */
  finish(midnights: number[]): TimeArrays {
    this.days.view().forEach((day, row) => (this.micros[row] += midnights[day]));
    return { micros: this.micros.subarray(0, this.length), nanos: this.nanos.view() };
  }
}
