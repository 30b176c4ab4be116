// The time of day, wherever it stands in a text. The date library would drop its microseconds.
import { DAY, newMoment, SECOND, type Moment } from './iso.ts';

const CLOCK =
  /(?:(?<=\d)[T_:-]|(?<![\d:+]))(\d\d?):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?(?![\d:])(?:\s*([ap])\.? ?m\b\.?)?(\s*(?:Z\b|UTC|GMT))?(?:\s*([+-])(\d\d?)(?::?(\d\d))?(?![\d./-]))?(?:\[[\w/+-]+\])?/i;

/** Zone abbreviations that mean one thing only, unlike CST or IST. */
const ZONES: Record<string, string> = {
  ...{
    WET: '+00',
    WEST: '+01',
    CET: '+01',
    CEST: '+02',
    EET: '+02',
    EEST: '+03',
    JST: '+09',
    AEST: '+10',
    AEDT: '+11',
  },
  ...{ EST: '-05', EDT: '-04', MST: '-07', MDT: '-06', PST: '-08', PDT: '-07' },
};

/** Spells out a zone's abbreviation, and drops the name that JavaScript adds to an offset. */
function withOffset(text: string): string {
  const named = text.endsWith(')') || text.endsWith('Uhr');
  return (named ? text.replace(/(?<=[+-]\d{4}) \(.*\)$| Uhr$/, '') : text).replace(
    / ([A-Z]{2,3}T)\b/,
    (all, zone) => ZONES[zone] ?? all,
  );
}

/** Chinese, Japanese and Korean put the half of the day before the clock. */
const withHalfLast = (text: string): string =>
  text.replace(
    /(?:(上午|午前|오전)|下午|午後|오후) ?([\d:]+)/,
    (_, morning, clock) => ` ${clock} ${morning ? 'am' : 'pm'}`,
  );

/** Spellings without colons: `20240304T091500`, and `2024-03-04-09.15.00` as DB2 and Oracle write it. */
const respell = (text: string): string =>
  text
    .replace(/^(\d{14})(\d{3})$/, '$1.$2')
    .replace(/^(\d{8})[T _-]?(\d\d)(\d\d)(\d\d)(?!\d)/, '$1 $2:$3:$4')
    .replace(/^(\d{8})[T _-]?(\d\d)$/, '$1 $2:00')
    .replace(/^(\d{8})[T _-]?(\d\d)(\d\d)(?![\d:])/, '$1 $2:$3')
    .replace(/^(\S{6,11})[ T-](\d\d?)\.(\d\d)\.(\d\d)(?!\d)/, '$1 $2:$3:$4')
    .replace(/^(\S{6,11})[ T:](\d\d?)[.h](\d\d)$/, '$1 $2:$3');

/** Sets `moment` to the time of day in UTC, or to midnight, and returns the rest. Undefined for an impossible time. */
export function cutClock(text: string, moment: Moment): string | undefined {
  const match = CLOCK.exec(withOffset(/[午오]/.test(text) ? withHalfLast(text) : text)) ?? CLOCK.exec(respell(text));
  moment.micros = moment.nanos = moment.day = 0;
  moment.offset = undefined;
  moment.wholeDay = !match;
  if (!match) return text;
  const [clock, hours, minutes, seconds = '0', fraction = '', half, utc, sign, zoneHours = 0, zoneMinutes = 0] = match;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const time = hour * 3600 + +minutes * 60 + +seconds;
  if (time > 86_400 || +minutes > 59 || +seconds > 60 || (half && +hours > 12)) return undefined;
  if (+zoneHours > 23 || +zoneMinutes > 59) return undefined;
  const offset = (sign === '-' ? -60 : 60) * (+zoneHours * 60 + +zoneMinutes);
  const nanos = fraction ? +fraction.padEnd(9, '0').slice(0, 9) : 0;
  moment.micros = (time - offset) * SECOND + Math.floor(nanos / 1000);
  moment.nanos = nanos % 1000;
  moment.offset = (utc ?? sign) ? (offset / 60) | 0 : undefined;
  return match.input.slice(0, match.index) + match.input.slice(match.index + clock.length);
}

/** How a column of times of day is written. A `fraction` is of a day, and digits may lack their leading zeros. */
export type ClockLayout = 'text' | 'hhmmss' | 'hhmm' | 'fraction';

/** Databases put a time without a date on the first day of their calendar. */
const DAY_ZERO = /^(1899-12-3[01]|1900-01-01)[ T]/;

export function readClock(text: string, layout: ClockLayout, moment: Moment): boolean {
  if (layout === 'text') return text !== '' && cutClock(text.replace(DAY_ZERO, ''), moment) === '';
  let seconds;
  if (layout === 'fraction') seconds = /^0([.,]\d+)?$/.test(text) ? (+text.replace(',', '.') * DAY) / SECOND : NaN;
  else {
    const digits = /^\d+$/.test(text) ? +text * (layout === 'hhmm' ? 100 : 1) : NaN;
    const [hour, minute, second] = [Math.floor(digits / 1e4), Math.floor(digits / 100) % 100, digits % 100];
    seconds = minute < 60 && second < 60 ? hour * 3600 + minute * 60 + second : NaN;
  }
  moment.micros = Math.round(seconds * 1000) * 1000;
  return seconds <= 86_400;
}

/** Undefined if the cells are not times of day. */
export function clockLayout(cells: string[]): ClockLayout | undefined {
  const [values, moment] = [cells.filter((cell) => /\d/.test(cell)), newMoment()];
  const digits = values.some((value) => value.length > 4) ? 'hhmmss' : 'hhmm';
  const fits = (layout: ClockLayout): boolean =>
    values.filter((value) => readClock(value, layout, moment)).length >
    values.length * (layout === 'text' ? 0.5 : 0.98);
  return (['text', digits, 'fraction'] as const).find(fits);
}
