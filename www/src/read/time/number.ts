// Times written as one number. The column's values say what the unit is.
import { cutClock } from './clock.ts';
import { readDay } from './day.ts';
import { DAY, newMoment, type Moment } from './iso.ts';

export const NUMBER = /^(-?\d+)(?:[.,](\d+))?$/;

/** `steps` are small numbers, such as 1, 2, 3. They order events, and are taken as seconds. `digits` spell a date. */
export type NumberUnit = 'steps' | 'serial' | 'digits' | 's' | 'ms' | 'µs' | 'ns';

const year = (number: number): number => Date.UTC(number, 0) * 1000;

const sizesOf = (numbers: string[]): number[] =>
  numbers
    .map((text) => Math.abs(parseFloat(text)))
    .filter((size) => size > 0)
    .sort((a, b) => a - b);

function spellsDate(text: string): boolean {
  const date = /^\d{6,17}$/.test(text) && cutClock(text, newMoment());
  return !!date && Object.values(readDay(date)).some((day) => day >= year(1899) && day < year(2200));
}

export function numberUnit(numbers: string[]): NumberUnit {
  const distinct = [...new Set(numbers)].filter((text) => !/^(0+|9999\d+)$/.test(text));
  const some = distinct.filter((_, index) => index % Math.ceil(distinct.length / 20) === 0);
  if (some.filter(spellsDate).length > some.length * 0.85) return 'digits';
  const sizes = sizesOf(numbers);
  const typical = sizes[sizes.length >> 1] ?? 0;
  // Serial dates from 1954 to 2201.
  if (typical >= 20_000 && typical < 110_000) return 'serial';
  if (typical < 1e8) return 'steps';
  return typical < 1e11 ? 's' : typical < 1e14 ? 'ms' : typical < 1e17 ? 'µs' : 'ns';
}

/** Whether the unit puts nearly all the numbers in the years that logs come from. Else they may count from anywhen. */
export function isLikelyUnit(numbers: string[], unit: NumberUnit): boolean {
  if (unit === 'steps' || unit === 'digits') return true;
  const [sizes, moment] = [sizesOf(numbers), newMoment()];
  return [0.05, 0.95].every((share) => {
    readNumber(BigInt(Math.floor(sizes[Math.floor(share * sizes.length)] ?? 0)).toString(), '', unit, moment);
    return moment.micros >= year(1990) && moment.micros < year(2040);
  });
}

/** The serial number of 1 January 1970 in a spreadsheet. */
export const SERIAL_1970 = 25_569;
const MICRO_DIGITS = { steps: 6, s: 6, ms: 3, µs: 0, ns: -3 };

export function readNumber(whole: string, fraction: string, unit: Exclude<NumberUnit, 'digits'>, moment: Moment): void {
  moment.day = moment.nanos = 0;
  moment.offset = unit === 'serial' ? undefined : null;
  moment.wholeDay = unit === 'serial' && fraction === '';
  if (unit === 'serial') {
    // Spreadsheets count to the millisecond; what lies beyond is rounding.
    moment.micros = Math.round((+`${whole}.${fraction}` - SERIAL_1970) * (DAY / 1000)) * 1000;
    return;
  }
  // The point is moved in the text, since nanoseconds since 1970 do not fit in a number.
  const places = MICRO_DIGITS[unit] + 3;
  const digits = whole.replace('-', '').padStart(4, '0') + fraction.padEnd(places, '0').slice(0, places);
  moment.micros = (whole.startsWith('-') ? -1 : 1) * +digits.slice(0, -3);
  if (!whole.startsWith('-')) moment.nanos = +digits.slice(-3);
}
