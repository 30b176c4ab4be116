// Reads the times of one log. Whether 03/04/2024 is in March or April is a question about the whole log, so such
// dates wait, by number, until the last row has been seen.
import { detached, isNothing, tidy } from '../column.ts';
import { ReadError, causeOf, quoted } from '../error.ts';
import { dateOrders, type DateOrder, type ReadOptions } from '../options.ts';
import { cutClock } from './clock.ts';
import { parseWithPattern, readDay, type Readings } from './day.ts';
import { DAY, newMoment, readIso, SECOND, type Moment } from './iso.ts';
import { isLikelyUnit, NUMBER, numberUnit, readNumber, type NumberUnit } from './number.ts';

/** What a column's first values say about how to read the rest. */
export interface TimeStyle {
  /** Present if bare numbers are times. */
  unit?: NumberUnit;
  /** Whether that unit puts them in unlikely years. */
  unlikely?: boolean;
  /** Whether they count from the log's own beginning, so that 0 is a time and not a blank. */
  counts?: boolean;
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
const PLAIN_CLOCK = /^([\d./-]+ )([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;

export class TimeReader {
  readonly options: ReadOptions;
  /** The order of the log's dates, once it is settled. */
  order?: DateOrder;
  /** The one that a column's name spells out. */
  private named?: DateOrder;
  /** Null for a text that is no date. */
  private readonly days = new Map<string, Day | null>();
  private readonly waiting: Day[] = [];

  constructor(options: ReadOptions) {
    this.options = options;
    this.order = options.dateOrder;
    try {
      if (options.timeFormat) parseWithPattern('', options.timeFormat);
    } catch (thrown) {
      throw this.badPattern(thrown);
    }
  }

  /** Fills in `moment`, or returns false. */
  read(text: string, moment: Moment, style: TimeStyle): boolean {
    if (this.options.timeFormat) return this.readPatterned(text, moment, this.options.timeFormat);
    if (text.length >= 100) return false;
    return readIso(text, moment) || this.readPlainClock(text, moment) || this.readSpelt(tidy(text), moment, style);
  }

  /** Takes note of a name such as `dd-MM-yyyy HH:mm`. */
  hearName(name: string): void {
    const [, ...parts] = /\b(dd|tt|mm|yy)(?:yy)?\W(dd|tt|mm)\W(dd|yy|jj|aa)/i.exec(name) ?? [];
    const order = parts.map((part) => ({ t: 'd', j: 'y', a: 'y' })[part[0].toLowerCase()] ?? part[0].toLowerCase());
    this.named ??= dateOrders.find((known) => known === order.join(''));
  }

  /** Like `settle`, but where that would ask, `order` decides if it can. */
  midnightsIfSettled(order?: DateOrder): number[] | undefined {
    this.named = order;
    try {
      return this.settle(() => {});
    } catch {
      return undefined;
    }
  }

  /** Good enough to compare columns by: under the order that keeps the days closest together. */
  likelyMidnights(): number[] {
    const under = dateOrders.map((order) => this.waiting.map((day) => day.readings[order]));
    const spread = (days: number[]): number =>
      days.reduce((sum, day) => sum + (Number.isNaN(day) ? 1e18 : Math.abs(day - days[0]) || 0), 0);
    return [0, ...under.reduce((a, b) => (spread(b) < spread(a) ? b : a))];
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
    if (this.named && orders.includes(this.named)) orders = [this.named];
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
    if (orders.length === 1 && waiting.length > 0) this.order = orders[0];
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

  /** The fast path for any date, a space, and a time of day with nothing after it. */
  private readPlainClock(text: string, moment: Moment): boolean {
    const match = PLAIN_CLOCK.exec(text);
    const day = match && this.day(match[1]);
    if (!day) return false;
    moment.micros = (+match[2] * 3600 + +match[3] * 60 + +(match[4] ?? 0)) * SECOND;
    moment.nanos = 0;
    moment.offset = undefined;
    moment.wholeDay = false;
    return this.addDay(day, moment);
  }

  private readSpelt(text: string, moment: Moment, style: TimeStyle): boolean {
    const odata = text.includes('Date(') && /^\\?\/Date\((-?\d+)([+-]\d{4})?\)\\?\/$/.exec(text);
    if (odata) return this.readSpelt(odata[1], moment, { unit: 'ms' });
    const number = NUMBER.exec(text);
    if (number && style.unit !== 'digits') {
      if (style.unit) readNumber(number[1], number[2] ?? '', style.unit, moment);
      return style.unit !== undefined && moment.micros > EARLIEST && moment.micros < LATEST;
    }
    const date = cutClock(text, moment);
    if (date === '') return style.clockOnly === true && text !== '';
    const day = date !== undefined && this.day(date);
    return day ? this.addDay(day, moment) : false;
  }

  private addDay(day: Day, moment: Moment): true {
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
      day = { text: detached(date.trim().replace(/,$/, '')), readings, waiting: 0 };
      if (orders.some((order) => readings[order] !== readings[orders[0]])) day.waiting = this.waiting.push(day);
    }
    if (day || this.days.size < MOST_UNREADABLE_DAYS) this.days.set(detached(date), day);
    return day;
  }

  private readPatterned(text: string, moment: Moment, pattern: string): boolean {
    try {
      Object.assign(moment, newMoment(), { micros: parseWithPattern(tidy(text), pattern) });
      if (/[xXtT]/.test(pattern.replace(/'.*?'/g, ''))) moment.offset = null;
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
  if (text.includes('/Date(')) return 'moment';
  if (readIso(text, moment)) return text.startsWith('00:00:00', 11) ? 'day' : 'moment';
  const date = cutClock(text, moment);
  if (date === '') return 'clock';
  if (date === undefined || Object.values(readDay(date)).every(Number.isNaN)) return 'other';
  if (/^\d+$/.test(date.trim()) && moment.wholeDay) return 'other';
  return moment.micros === 0 ? 'day' : 'moment';
}

/** How systems write a missing time: as a word for nothing, or a date of zeros. */
export const isNoTime = (text: string): boolean =>
  isNothing(text) || /^\s*(0+|0+[./-]0+[./-]0+[ T0:.]*)\s*$/.test(text);

export const isDate = (text: string): boolean => /^(moment|day)$/.test(timeShape(text));

/** The style of a column that begins with these values. */
export function timeStyle(values: string[], { timeUnit }: ReadOptions): TimeStyle {
  const filled = values.map(tidy).filter((value) => value !== '');
  const numbers = filled.filter((value) => NUMBER.test(value));
  const unit = timeUnit
    ? ({ days: 'serial', seconds: 's', milliseconds: 'ms' } as const)[timeUnit]
    : numberUnit(numbers);
  const mostly = numbers.length * 2 > filled.length;
  const clocks = filled.filter((value) => cutClock(value, newMoment()) === '');
  return {
    unit: unit !== 'steps' || mostly ? unit : undefined,
    unlikely: !timeUnit && mostly && !isLikelyUnit(numbers, unit),
    counts: mostly && (unit === 'steps' || (timeUnit !== undefined && unit !== 'serial')),
    clockOnly: clocks.length * 2 > filled.length,
  };
}
