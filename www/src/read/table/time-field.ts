// One time of a table's rows: a column, or a date beside a time of day.
import { isBlankCell, tidy } from '../column.ts';
import { clockLayout, readClock, type ClockLayout } from '../time/clock.ts';
import { DAY, newMoment, SECOND } from '../time/iso.ts';
import { isNoTime, timeStyle, type TimeReader, type TimeStyle } from '../time/reader.ts';

export class TimeField {
  readonly indexes: number[];
  readonly style: TimeStyle;
  /** That of the row which was read last. Its `micros` are NaN if it had none. */
  readonly moment = newMoment();
  private readonly times: TimeReader;
  /** The columns that are read as one text, and the time of day if it stands apart from them. */
  private readonly dates: number[];
  private readonly clock?: { index: number; layout: ClockLayout };
  private readonly timeOfDay = newMoment();

  constructor(indexes: number[], sample: string[][], times: TimeReader) {
    this.indexes = indexes;
    this.times = times;
    const cells = (index: number): string[] => sample.map((row) => tidy(row[index] ?? ''));
    if (indexes.length === 2 && !times.options.timeFormat)
      for (const index of indexes) {
        const layout = clockLayout(cells(index));
        if (layout) this.clock = { index, layout };
      }
    this.dates = indexes.filter((index) => index !== this.clock?.index);
    this.style = timeStyle(
      sample.map((row) => this.text(row, this.dates)),
      times.options,
    );
  }

  text(row: string[], indexes = this.indexes): string {
    return indexes.length === 1 ? (row[indexes[0]] ?? '') : indexes.map((index) => tidy(row[index] ?? '')).join(' ');
  }

  /** False if the row has something there that is no time. */
  read(row: string[]): boolean {
    const { moment, style } = this;
    const text = this.text(row, this.dates);
    const blank = isBlankCell(text) || (isNoTime(text) && !(style.counts && text.trim() !== '' && +text === 0));
    if (!blank && this.times.read(text, moment, style) && this.addClock(row)) return true;
    moment.micros = NaN;
    return blank;
  }

  /** Where a start and an end have one date between them, the end is the first such time after the start. */
  shareDay(start: TimeField): void {
    const [from, to] = [start.moment, this.moment];
    const [startIsBare, endIsBare] = [start.style.clockOnly, this.style.clockOnly];
    if (!startIsBare && !endIsBare && !(this.clock && this.dates[0] === start.dates[0])) return;
    if (startIsBare !== endIsBare) {
      const [bare, dated] = endIsBare ? [to, from] : [from, to];
      const shift = (dated.offset ?? 0) * 60 * SECOND;
      bare.micros += Math.floor((dated.micros + shift) / DAY) * DAY - shift;
      [bare.day, bare.offset] = [dated.day, dated.offset];
    }
    if (to.wholeDay || to.micros >= from.micros) return;
    if (startIsBare && !endIsBare) from.micros -= DAY;
    else to.micros += DAY;
  }

  private addClock(row: string[]): boolean {
    const { clock, moment, timeOfDay } = this;
    if (!clock) return true;
    // A spreadsheet or a database may give the date a time of its own.
    const offset = moment.offset || undefined;
    const local = moment.micros + (offset ?? 0) * 60 * SECOND;
    const text = tidy(row[clock.index] ?? '');
    moment.wholeDay = !readClock(text, clock.layout, timeOfDay);
    if (moment.wholeDay) return text === '' || isNoTime(text);
    const shift = timeOfDay.offset === undefined ? (offset ?? 0) * 60 * SECOND : 0;
    moment.micros = Math.floor(local / DAY) * DAY + timeOfDay.micros - shift;
    moment.nanos = timeOfDay.nanos;
    moment.offset = timeOfDay.offset ?? offset;
    return true;
  }
}
