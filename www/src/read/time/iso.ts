// The fixed-layout path for ISO 8601 times, which nearly all large logs have. It allocates nothing.

export const SECOND = 1e6;
export const DAY = 86_400 * SECOND;

/** A time that has been read. One object is filled in again and again. */
export interface Moment {
  /** Microseconds since 1970 in UTC, or since the start of `day`. Exact up to the year 2255. */
  micros: number;
  /** The nanoseconds beyond those. */
  nanos: number;
  /** The minutes by which its clock was ahead of UTC. Null for a count since 1970, and undefined if it does not say. */
  offset: number | null | undefined;
  /** Whether it is a date without a time of day. */
  wholeDay: boolean;
  /** For a date such as 03/04/2024, its number among those that wait for the order to be settled; else 0. */
  day: number;
}

export const newMoment = (): Moment => ({ micros: NaN, nanos: 0, offset: undefined, wholeDay: false, day: 0 });

const SPACE = 32;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const T = 84;
const Z = 90;

/** Two digits, or a large negative number. */
function pair(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1e6;
}

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_BEFORE_1970 = 719_162;

/** Days since 1970, or NaN if there is no such date. */
function daysOf(year: number, month: number, day: number): number {
  if (year < 1 || month < 1 || month > 12 || day < 1) return NaN;
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  const before = DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leap : 0);
  if (before + day > DAYS_BEFORE_MONTH[month] + (month > 1 ? leap : 0)) return NaN;
  const past = year - 1;
  return past * 365 + (past >> 2) - ((past / 100) | 0) + ((past / 400) | 0) + before + day - 1 - DAYS_BEFORE_1970;
}

/** Reads `2024-03-04T09:15:00`, with T or a space, any fraction, and Z, `+01:00` or no offset. */
export function readIsoBytes(bytes: Uint8Array, from: number, to: number, moment: Moment): boolean {
  if (to - from < 19 || bytes[from + 4] !== MINUS || bytes[from + 7] !== MINUS) return false;
  const joint = bytes[from + 10];
  if ((joint !== T && joint !== SPACE) || bytes[from + 13] !== COLON || bytes[from + 16] !== COLON) return false;
  const days = daysOf(pair(bytes, from) * 100 + pair(bytes, from + 2), pair(bytes, from + 5), pair(bytes, from + 8));
  const hour = pair(bytes, from + 11);
  const minute = pair(bytes, from + 14);
  const second = pair(bytes, from + 17);
  if (Number.isNaN(days) || (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return false;

  let at = from + 19;
  let nanos = 0;
  if (at < to && (bytes[at] === POINT || bytes[at] === COMMA)) {
    for (let scale = 1e8; ++at < to; scale = (scale / 10) | 0) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) break;
      nanos += digit * scale;
    }
    if (at === from + 20) return false;
  }

  let offset = 0;
  if (to - at === 6) {
    const sign = bytes[at];
    const hours = pair(bytes, at + 1);
    const minutes = pair(bytes, at + 4);
    if ((sign !== PLUS && sign !== MINUS) || bytes[at + 3] !== COLON) return false;
    if ((hours | minutes) < 0 || hours > 23 || minutes > 59) return false;
    offset = (sign === PLUS ? 60 : -60) * (hours * 60 + minutes);
  } else if (at !== to && !(to - at === 1 && bytes[at] === Z)) return false;

  moment.micros = (days * 86_400 + hour * 3600 + minute * 60 + second - offset) * SECOND + ((nanos / 1000) | 0);
  moment.nanos = nanos % 1000;
  moment.offset = at === to ? undefined : (offset / 60) | 0;
  moment.wholeDay = false;
  moment.day = 0;
  return true;
}

const scratch = new Uint8Array(48);

export function readIso(text: string, moment: Moment): boolean {
  const { length } = text;
  if (length > scratch.length) return false;
  for (let at = 0; at < length; at++) scratch[at] = Math.min(text.charCodeAt(at), 0xff);
  return readIsoBytes(scratch, 0, length, moment);
}

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => `${number}`.padStart(2, '0'));
const spelt = { day: NaN, text: '' };

/** `2024-03-04T09:15:00` from whole seconds since 1970, several times as fast as `Date`. Blank outside the years 1 to 9999. */
export function isoSeconds(seconds: number): string {
  const day = Math.floor(seconds / 86_400);
  if (!(day >= -DAYS_BEFORE_1970 && day <= 2_932_896)) return '';
  if (day !== spelt.day) Object.assign(spelt, { day, text: new Date(day * 86_400_000).toISOString().slice(0, 11) });
  const rest = seconds - day * 86_400;
  return `${spelt.text}${TWO_DIGITS[(rest / 3600) | 0]}:${TWO_DIGITS[((rest / 60) | 0) % 60]}:${TWO_DIGITS[rest % 60]}`;
}
