// Times written as one number. The column's typical size says what the unit is.
import { DAY, type Moment } from './iso.ts';

export const NUMBER = /^(-?\d+)(?:[.,](\d+))?$/;

/** `steps` are small numbers, such as 1, 2, 3. They order events, and are taken as seconds. */
export type NumberUnit = 'steps' | 'serial' | 'digits' | 's' | 'ms' | 'µs' | 'ns';

export function numberUnit(numbers: string[]): NumberUnit {
  const sizes = numbers.map((text) => Math.abs(parseFloat(text))).filter((size) => size > 0);
  const typical = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
  if (/^(19|20|21)\d\d(0[1-9]|1[0-2])[0-3]\d([0-2]\d[0-5]\d(\d\d)?)?$/.test(String(typical))) return 'digits';
  // Serial dates from 1954 to 2201.
  if (typical >= 20_000 && typical < 110_000) return 'serial';
  if (typical < 1e8) return 'steps';
  return typical < 1e11 ? 's' : typical < 1e14 ? 'ms' : typical < 1e17 ? 'µs' : 'ns';
}

/** The serial number of 1 January 1970 in a spreadsheet. */
const SERIAL_1970 = 25_569;
const MICRO_DIGITS = { steps: 6, s: 6, ms: 3, µs: 0, ns: -3 };

export function readNumber(whole: string, fraction: string, unit: Exclude<NumberUnit, 'digits'>, moment: Moment): void {
  moment.day = moment.nanos = 0;
  moment.zoned = false;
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
