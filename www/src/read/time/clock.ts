// The time of day, wherever it stands in a text. The date library would drop its microseconds.
import { SECOND, type Moment } from './iso.ts';

const CLOCK =
  /(?:(?<=\d)[T_:-]|(?<![\d:+]))(\d\d?):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?(?![\d:])(?:\s*([ap])\.?m\b\.?)?(\s*(?:Z\b|UTC|GMT))?(?:\s*([+-])(\d\d?)(?::?(\d\d))?(?![\d./-]))?(?:\[[\w/+-]+\])?/i;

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

const withOffset = (text: string): string => text.replace(/ ([A-Z]{2,3}T)\b/, (all, zone) => ZONES[zone] ?? all);

/** Spellings without colons: `20240304T091500`, and `2024-03-04-09.15.00` as DB2 and Oracle write it. */
const respell = (text: string): string =>
  text
    .replace(/^(\d{8})[T _-]?(\d\d)(\d\d)(\d\d)(?!\d)/, '$1 $2:$3:$4')
    .replace(/^(\d{8})[T _-]?(\d\d)(\d\d)(?![\d:])/, '$1 $2:$3')
    .replace(/^(\S{6,11})[ T-](\d\d?)\.(\d\d)\.(\d\d)(?!\d)/, '$1 $2:$3:$4');

/** Sets `moment` to the time of day in UTC, or to midnight, and returns the rest. Undefined for an impossible time. */
export function cutClock(text: string, moment: Moment): string | undefined {
  const match = CLOCK.exec(withOffset(text)) ?? CLOCK.exec(respell(text));
  moment.micros = moment.nanos = moment.day = 0;
  moment.zoned = false;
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
  moment.zoned = Boolean(utc ?? sign);
  return match.input.slice(0, match.index) + match.input.slice(match.index + clock.length);
}
