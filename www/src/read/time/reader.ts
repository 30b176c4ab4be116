// Reads the times of one log. Whether 03/04/2024 is in March or April is a question about the whole log, so such
// dates wait, by number, until the last row has been seen.
import { detached, tidy } from '../column.ts';
import { ReadError, causeOf, quoted } from '../error.ts';
import { dateOrders, type DateOrder, type ReadOptions } from '../options.ts';
import { cutClock } from './clock.ts';
import { parseWithPattern, readDay, type Readings } from './day.ts';
import { DAY, newMoment, readIso, type Moment } from './iso.ts';
import { NUMBER, numberUnit, readNumber, type NumberUnit } from './number.ts';

/** What a column's first values say about how to read the rest. */
export interface TimeStyle {
  /** Present if bare numbers are times. */
  unit?: NumberUnit;
  /** Whether a time of day without a date will do. */
  clockOnly?: boolean;
}

interface Day {
  text: string;
  readings: Readings;
  /** Its number among the waiting days, or 0 if every order reads it alike. */
  waiting: number;
}

/** The years 1 to 9999, and a day to spare for offsets. */
const [EARLIEST, LATEST] = [-719_163 * DAY, 2_932_898 * DAY];
const MOST_UNREADABLE_DAYS = 10_000;

export class TimeReader {
  private readonly options: ReadOptions;
  /** Null for a text that is no date. */
  private readonly days = new Map<string, Day | null>();
  private readonly waiting: Day[] = [];

  constructor(options: ReadOptions) {
    this.options = options;
    try {
      if (options.timeFormat) parseWithPattern('', options.timeFormat);
    } catch (thrown) {
      throw this.badPattern(thrown);
    }
  }

  /** Fills in `moment`, or returns false. */
  read(text: string, moment: Moment, style: TimeStyle): boolean {
    if (this.options.timeFormat) return this.readPatterned(text, moment, this.options.timeFormat);
    return readIso(text, moment) || (text.length < 100 && this.readSpelt(tidy(text), moment, style));
  }

  /** The midnight of each waiting day, indexed by `Moment.day`. Throws a question if the log does not settle them. */
  settle(warn: (message: string) => void): number[] {
    const { waiting } = this;
    const against = (order: DateOrder): Day | undefined => waiting.find((day) => Number.isNaN(day.readings[order]));
    const under = (order: DateOrder): number[] => [0, ...waiting.map((day) => day.readings[order])];
    let orders = dateOrders.filter((order) => !against(order));
    if (orders.length === 0) {
      const [monthFirst, dayFirst] = [against('dmy')!.text, against('mdy')!.text].map(quoted);
      throw new ReadError(
        `The dates disagree: ${dayFirst} cannot have the month first, and ${monthFirst} cannot have the day first. ` +
          'Which order is right? Rows in the other will be rejected.',
        { option: 'dateOrder', choices: [...dateOrders] },
      );
    }
    // Most dates with two-digit years can be read backwards too, but that scatters a log over the decades.
    if (orders.length > 1 && orders.includes('ymd')) {
      const years = (order: DateOrder): number =>
        new Set(waiting.map((day) => new Date(day.readings[order] / 1000).getUTCFullYear())).size;
      if (years('ymd') > years(orders[0])) {
        orders = orders.filter((order) => order !== 'ymd');
        warn(`Dates such as ${quoted(waiting[0].text)} were read with the year last.`);
      }
    }
    const open = waiting.find((day) => orders.some((order) => day.readings[order] !== day.readings[orders[0]]));
    if (!open) return under(orders[0]);
    if (orders.join() === 'dmy,mdy' && waiting.every((day) => /^\d+\. ?\d+\./.test(day.text))) {
      warn(`Dates with points, such as ${quoted(open.text)}, were read with the day first.`);
      return under('dmy');
    }
    const meanings = orders.map((order) => `${spell(open.readings[order])} (${order})`);
    throw new ReadError(`No row settles whether ${quoted(open.text)} is ${meanings.join(' or ')}.`, {
      option: 'dateOrder',
      choices: orders,
    });
  }

  private readSpelt(text: string, moment: Moment, style: TimeStyle): boolean {
    const number = NUMBER.exec(text);
    if (number && style.unit !== 'digits') {
      if (style.unit) readNumber(number[1], number[2] ?? '', style.unit, moment);
      return style.unit !== undefined && moment.micros > EARLIEST && moment.micros < LATEST;
    }
    const date = cutClock(text, moment);
    if (date === '') return style.clockOnly === true && text !== '';
    const day = date !== undefined && this.day(date);
    if (!day) return false;
    moment.day = day.waiting;
    if (!day.waiting) moment.micros += day.readings[this.options.dateOrder ?? 'dmy'];
    return true;
  }

  private day(date: string): Day | null {
    let day = this.days.get(date);
    if (day !== undefined) return day;
    const readings = readDay(date);
    const orders = this.options.dateOrder ? [this.options.dateOrder] : dateOrders;
    day = null;
    if (orders.some((order) => !Number.isNaN(readings[order]))) {
      day = { text: detached(date.trim()), readings, waiting: 0 };
      if (orders.some((order) => readings[order] !== readings[orders[0]])) day.waiting = this.waiting.push(day);
    }
    if (day || this.days.size < MOST_UNREADABLE_DAYS) this.days.set(detached(date), day);
    return day;
  }

  private readPatterned(text: string, moment: Moment, pattern: string): boolean {
    try {
      Object.assign(moment, newMoment(), { micros: parseWithPattern(tidy(text), pattern) });
    } catch (thrown) {
      throw this.badPattern(thrown);
    }
    return moment.micros > EARLIEST && moment.micros < LATEST;
  }

  private badPattern(thrown: unknown): ReadError {
    return new ReadError(`The time format is not valid: ${causeOf(thrown)}`, { option: 'timeFormat', choices: [] });
  }
}

const spell = (micros: number): string =>
  new Date(micros / 1000).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** What one value looks like. A `day` has no time of day but midnight, and a `clock` has no date. */
export type TimeShape = 'moment' | 'day' | 'clock' | 'number' | 'other';

export function timeShape(text: string): TimeShape {
  const moment = newMoment();
  if (NUMBER.test(text)) return 'number';
  if (text.length >= 100 || !/\d/.test(text)) return 'other';
  if (readIso(text, moment)) return text.startsWith('00:00:00', 11) ? 'day' : 'moment';
  const date = cutClock(text, moment);
  if (date === '') return 'clock';
  if (date === undefined || Object.values(readDay(date)).every(Number.isNaN)) return 'other';
  return moment.micros === 0 ? 'day' : 'moment';
}

/** How databases and data frames write a missing time. */
export const isNoTime = (text: string): boolean =>
  text.length < 8 && /^\s*(null|none|na[nt]?|#?n\/a|\\N|-)\s*$/i.test(text);

export const isDate = (text: string): boolean => /^(moment|day)$/.test(timeShape(text));

/** The style of a column that begins with these values. */
export function timeStyle(values: string[]): TimeStyle {
  const filled = values.map(tidy).filter((value) => value !== '');
  const numbers = filled.filter((value) => NUMBER.test(value));
  const unit = numberUnit(numbers);
  const clocks = filled.filter((value) => cutClock(value, newMoment()) === '');
  return {
    unit: unit !== 'steps' || numbers.length * 2 > filled.length ? unit : undefined,
    clockOnly: clocks.length * 2 > filled.length,
  };
}
