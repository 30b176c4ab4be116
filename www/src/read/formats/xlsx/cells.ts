// A workbook stores dates, times of day and durations as numbers, which only their format tells apart.
import { TIME_UNITS } from '../../../format.ts';
import { isoSeconds } from '../../time/iso.ts';
import { SERIAL_1970 } from '../../time/number.ts';

export type FormatKind = 'number' | 'day' | 'moment' | 'clock' | 'duration';

export interface Styles {
  /** For each cell style. */
  kinds: FormatKind[];
  from1904: boolean;
}

const DAY = TIME_UNITS.d;
const DAYS_TO_1904 = 1462;

/** Formats that have no `code` are built in. */
export function formatKind(id: number, code?: string): FormatKind {
  if (code === undefined) {
    const within = (...ranges: number[][]): boolean => ranges.some(([from, to]) => id >= from && id <= to);
    if (id === 22 || id === 46) return id === 22 ? 'moment' : 'duration';
    return within([18, 21], [32, 33], [45, 47]) ? 'clock' : within([14, 17], [27, 36], [50, 58]) ? 'day' : 'number';
  }
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'duration';
  const tokens = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|general/gi, '');
  if (/[hs]/i.test(tokens)) return /[dy]/i.test(tokens) ? 'moment' : 'clock';
  return /[dmy]/i.test(tokens) ? 'day' : 'number';
}

export function numberText(stored: string, kind: FormatKind, { from1904 }: Styles): string {
  if (kind === 'number' || stored === '') return stored.includes('E') && +stored < 1e21 ? `${+stored}` : stored;
  const millis = Math.round(+stored * DAY);
  const time = millis + ((from1904 ? DAYS_TO_1904 : 0) - SERIAL_1970) * DAY;
  const iso = isoSeconds(Math.floor(time / 1000));
  if (!iso) return '#NUM!';
  const decimals = time % 1000 ? `.${`${((time % 1000) + 1000) % 1000}`.padStart(3, '0')}` : '';
  const [day, clock] = [iso.slice(0, 10), iso.slice(11) + decimals];
  if (kind === 'duration' || (kind === 'clock' && millis < 366 * DAY)) {
    const rest = new Date(Math.abs(millis)).toISOString().slice(13, -1).replace('.000', '');
    return `${millis < 0 ? '-' : ''}${`${Math.floor(Math.abs(millis) / 3_600_000)}`.padStart(2, '0')}${rest}`;
  }
  if (millis >= 0 && millis < DAY) return clock;
  return kind === 'day' && millis % DAY === 0 ? day : `${day} ${clock}`;
}

/** A workbook writes the characters that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  text.includes('_x') ? text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16))) : text;
